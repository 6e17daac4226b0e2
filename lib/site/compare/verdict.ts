// Names what has happened to one page.
import { readablePath } from '@/lib/formats/urls';
import { SITE_CHANGES, type ComparedPage, type PageFindings, type SiteChange } from '@/lib/schemas';
import type { Located } from '../captures';
import { byGravity } from '../check/causes';
import type { Page } from '../check/site';
import { keyOf } from '../facts/words';
import type { ContentDifference } from './content';
import type { Pair } from './pairs';

const LEAST_SCORE = 0.01;

/** What is kept of two good captures' differences. */
interface Differences extends Pick<ContentDifference, 'score' | 'lost' | 'added'> {
  design: number;
  /** Its title or its description is another. */
  renamed: boolean;
}

export function isRenamed(old: Page, now: Page): boolean {
  // A count of unread messages comes and goes.
  const [was, is] = [old, now].map(({ title, facts }) =>
    keyOf(`${title.replace(/^\(\d+\)/, '')} ${facts.head.description}`),
  );
  return was !== is;
}

function isRedirected({ before, after }: Pair): boolean {
  return !!before && !!after && after.finalAddress !== before.finalAddress && after.finalAddress !== after.address;
}

/** Why an address that gave a page no longer does. `score` is that of the content, where both captures are good. */
export function whyGone(pair: Pair, score: number = 0): string | null {
  const { before, after } = pair;
  if (!before) return null;
  if (!after) return 'The newer corpus has no page at this path.';
  if ((after.outcome === 'not-followed' && isRedirected(pair)) || after.outcome === 'blank') return null;
  // One site was visited with access and the other without, and both show the same sign-in page.
  if (after.outcome === 'sign-in' && before.pageType === 'login') return null;
  if (after.outcome !== 'ok')
    return (after.httpStatus ?? 0) >= 400
      ? `It answers with HTTP status ${after.httpStatus}.`
      : `It could not be rendered. ${after.message}`;
  return mayBeErrorPage(pair) && score > 1 / 2 ? 'It now shows an error page.' : null;
}

/** An emptied page may look like an error too, but it keeps its title. */
export function mayBeErrorPage({ before, after }: Pair): boolean {
  return after?.pageType === 'error' && before?.pageType !== 'error' && after.title !== before?.title;
}

export interface Judged {
  pair: Pair;
  gone: string | null;
  moved?: Located;
  differences?: Differences;
}

export function comparedPageOf(
  { pair, gone, moved, differences }: Judged,
  { findings, notChecked }: PageFindings,
): ComparedPage {
  const { path, before, after } = pair;
  const loss = findings.find(({ rule }) => rule === 'content-lost');
  const holds: Record<SiteChange, unknown> = {
    gone,
    redirected: isRedirected(pair),
    'content-lost': loss,
    new: !before,
    edited: differences && !loss && (differences.score > 0 || differences.renamed),
    restyled: differences?.design,
    same: false,
  };
  // A page with a finding is never the same, though the fault be in its head or in what it loads.
  if (findings.length > 0 && !Object.values(holds).some(Boolean)) holds.edited = true;
  const changes = SITE_CHANGES.filter((change) => holds[change]);
  const reasons = [holds.redirected && `It redirects to ${readablePath(after!.finalAddress)}.`, gone, loss?.message];
  return {
    path,
    change: changes[0] ?? 'same',
    contentScore: differences ? rounded(differences.score) : null,
    designScore: differences ? rounded(differences.design) : null,
    changes: changes.length > 0 ? changes : ['same'],
    reason: reasons.filter(Boolean).join(' ') || null,
    before: sideOf(before),
    after: sideOf(moved ?? after),
    lost: differences?.lost ?? [],
    added: differences?.added ?? [],
    findings,
    notChecked,
    movedTo: moved?.finalAddress ?? null,
  };
}

function sideOf(capture: Located | undefined): ComparedPage['before'] {
  if (!capture) return null;
  const { id, url, finalUrl, title, picture } = capture;
  return { captureId: id, url, finalUrl, title, picture };
}

/** No change is rounded down to none. */
function rounded(score: number): number {
  return score > 0 ? Math.max(LEAST_SCORE, Math.round(100 * score) / 100) : 0;
}

/** Pages with findings come first. */
export function gravestFirst(a: ComparedPage, b: ComparedPage): number {
  const [first, second] = [a.findings.at(0), b.findings.at(0)];
  return (
    (first && second ? byGravity(first, second) : Number(!first) - Number(!second)) ||
    SITE_CHANGES.indexOf(a.change) - SITE_CHANGES.indexOf(b.change) ||
    (b.contentScore ?? 0) - (a.contentScore ?? 0) ||
    Number(a.path > b.path) - Number(a.path < b.path)
  );
}
