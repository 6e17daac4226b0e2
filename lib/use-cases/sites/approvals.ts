// Accepting changes to a site, so that they are no longer reported.
import { need, type Actor } from '@/lib/auth/actor';
import { chunks, newId, storable, type Db, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { readablePath } from '@/lib/formats/urls';
import { digestOf } from '@/lib/jobs/analyses/site-comparison';
import { counted, listed } from '@/lib/quantities';
import { pageOf, type Approval, type ComparedPage, type NewApproval, type Paged, type Paging } from '@/lib/schemas';
import { addressIn, located, mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import { beginRevision } from '@/lib/store/revision';
import { pairStates } from '@/lib/store/site-states';
import { readyResult } from '../analyses/ask';
import { corpusSeenBy } from '../visibility';
import { askComparison } from './comparison';

const WAIT_SECS = 60;
const NAMED = 3;

/**
 * The chosen findings are waived. A page that has none left gets its newest capture for a baseline, unless two corpora
 * are compared. Without `paths` or `causes`, that is every page.
 */
export async function approveChanges(db: Db, actor: Actor, corpus: string, input: NewApproval): Promise<Approval> {
  need(actor, 'curator');
  const { paths, causes } = input;
  const { question, answer } = await askComparison(db, actor, corpus, input, WAIT_SECS);
  const { pages, keys, digest, device, causes: known } = readyResult(answer);
  if (pages.length === 0)
    throw new UserError('invalid', 'No page has been captured twice, so there is nothing to approve.');
  const stale = new UserError(
    'conflict',
    'The site was captured again after you looked, so nothing was approved. Look at it again first.',
  );
  if ((input.digest ?? digest) !== digest) throw stale;
  const titles = causes?.map((cause) => known.find((one) => one.cause === cause)?.title ?? refuseCause(cause));

  const isChosen = (cause: string): boolean => causes?.includes(cause) ?? true;
  const named = paths ? linesAt(pages, paths) : pages;
  const lines = causes ? named.filter(({ findings }) => findings.some(({ cause }) => isChosen(cause))) : named;
  const waived = lines.flatMap(({ path }) =>
    Object.entries(keys[path] ?? {}).flatMap(([cause, own]) => (isChosen(cause) ? own : [])),
  );
  const settled = lines.filter(({ findings }) => findings.every(({ cause }) => isChosen(cause)));
  const where =
    paths &&
    (paths.length > NAMED ? counted(lines.length, 'page') : listed(lines.map(({ path }) => readablePath(path))));
  const row = {
    id: newId(),
    corpusId: question.corpusId,
    withId: question.withId,
    device,
    actor: actor.name,
    subject: storable(
      titles
        ? `${titles.join(' ')}${where ? ` Only on ${where}.` : ''}`
        : where
          ? `The changes to ${where}.`
          : 'All changes.',
    ),
    pages: lines.filter(({ change }) => change !== 'same').length,
    findings: lines.flatMap(({ findings }) => findings.filter(({ cause }) => isChosen(cause))).length,
    waived,
  };

  // Captures never change, so what was seen can be approved even if newer ones arrive from here on.
  const states = await pairStates(db, { ...question, device });
  if (digestOf(states) !== digest) throw stale;
  const baselines = question.withId ? [] : capturesOf(states.after, paths || causes ? settled : null);
  return db.$transaction(async (tx) => {
    await beginRevision(tx, question.corpusId);
    for (const ids of chunks(baselines, 5000))
      await tx.capture.updateMany({ where: { id: { in: ids } }, data: { approved: true } });
    return toApproval(await tx.approval.create({ data: row }));
  });
}

/** Newest first. */
export async function listApprovals(
  db: Db,
  actor: Actor,
  corpus: string,
  { cursor, limit }: Paging,
): Promise<Paged<Approval>> {
  const { id: corpusId } = await corpusSeenBy(db, actor, corpus);
  const rows = await db.approval.findMany({
    where: { corpusId, id: { lt: cursor } },
    omit: { waived: true },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  return pageOf(rows.map(toApproval), limit, ({ id }) => id);
}

function refuseCause(cause: string): never {
  throw new UserError('not-found', `No finding has the cause “${cause}”. Someone may have approved it already.`);
}

/** A page may be named by its path, as that is printed, or by its URL. */
function linesAt(pages: ComparedPage[], paths: string[]): ComparedPage[] {
  const byPath = new Map(pages.flatMap((page) => [page.path, readablePath(page.path)].map((path) => [path, page])));
  const lines = paths.map((given) => {
    const line = byPath.get(given) ?? byPath.get(addressIn(URL.parse(given)?.origin ?? null, given));
    if (!line) throw new UserError('not-found', `The comparison has no page ${given}, so nothing was approved.`);
    return line;
  });
  return [...new Set(lines)];
}

/** The captures that these lines stand for, or all. A passing fault makes no baseline, or the page would go unwatched. */
function capturesOf(after: SiteCapture[], lines: ComparedPage[] | null): string[] {
  const origin = mainOriginOf(after);
  const addresses = new Set(
    lines?.flatMap((line) => [line.path, addressIn(origin, line.after?.finalUrl ?? line.path)]),
  );
  return located(after, origin)
    .filter(({ address }) => !lines || addresses.has(address))
    .filter(
      ({ outcome, httpStatus }) =>
        outcome === 'ok' || outcome === 'not-followed' || httpStatus === 404 || httpStatus === 410,
    )
    .map(({ id }) => id);
}

function toApproval({ id, actor, at, subject, pages, findings }: Omit<Rows.Approval, 'waived'>): Approval {
  return { id, actor, at: at.toISOString(), subject, pages, findings };
}
