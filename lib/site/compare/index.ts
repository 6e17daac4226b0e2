// Compares two states of a site: finds the pages that have moved, runs the rules on each pair, and names the causes.
import { groupBy } from '@/lib/learn';
import type { ComparedPage, Summary } from '@/lib/schemas';
import type { Located } from '../captures';
import { batchesOf, pagesOf, Selectors } from '../check/batches';
import { explain } from '../check/causes';
import { check, type Checked } from '../check/problems';
import type { Site } from '../check/site';
import { leadsHome } from '../rules/redirects';
import { compareContent } from './content';
import { compareDesign } from './design';
import { findMoves } from './moves';
import type { Pair } from './pairs';
import { comparedPageOf, gravestFirst, isRenamed, mayBeErrorPage, whyGone, type Judged } from './verdict';

export interface Sites {
  oldSite: Site;
  site: Site;
  pairs: Pair[];
  ignore: string[];
  /** The keys of the problems that someone has approved. */
  waived: Set<string>;
}

export interface Compared extends Summary {
  pages: ComparedPage[];
  /** By path and then by cause, the keys of the problems. */
  keys: Record<string, Record<string, string[]>>;
}

export async function compareStates({ oldSite, site, pairs, ignore, waived }: Sites): Promise<Compared> {
  const isLost = (pair: Pair): boolean =>
    !!whyGone(pair) || mayBeErrorPage(pair) || leadsHome({ ...pair, site, oldSite });
  const moves = await findMoves(
    oldSite,
    pairs.flatMap((pair) => (pair.before && isLost(pair) && pair.after?.outcome !== 'robots' ? pair.before : [])),
    site,
    pairs.flatMap(({ before, after }) => (before || after.pageType === 'error' ? [] : after)),
  );
  const follow = (address: string): string =>
    moves.get(address)?.finalAddress ?? site.targetOf(address)?.finalAddress ?? address;
  const [aliases, moved] = [aliasesAmong(pairs), new Set([...moves.values()].map(({ id }) => id))];
  const selectors = new Selectors(ignore);

  const results: { judged: Judged; checked: Checked }[] = [];
  for (const batch of batchesOf(pairs)) {
    // Each page is judged once, on the line of its oldest address.
    const shownAt = (pair: Pair): Located | undefined =>
      aliases.has(pair) || (!pair.before && moved.has(pair.after.id))
        ? undefined
        : (moves.get(pair.path) ?? (leadsHome({ ...pair, site, oldSite }) ? undefined : pair.after));
    const news = await pagesOf(site, batch.map(shownAt));
    const olds = await pagesOf(
      oldSite,
      batch.map((pair) => (news.has(shownAt(pair)?.id) ? pair.before : undefined)),
    );
    selectors.note([...olds.values(), ...news.values()]);
    for (const pair of batch) {
      const [old, now, target] = [olds.get(pair.before?.id), news.get(shownAt(pair)?.id), moves.get(pair.path)];
      const design = old?.rendered && now?.rendered ? compareDesign(old.facts, now.facts) : 0;
      const content = old && now && compareContent(old, now, design > 0);
      const gone =
        !pair.after && site.forbids?.(pair.path)
          ? 'The site’s robots.txt forbids it.'
          : whyGone(pair, target ? 1 : content?.score);
      const visit = { ...pair, site, oldSite, gone, movedTo: target?.finalAddress ?? null, follow };
      const checked = gone && !target ? check(visit) : check(visit, now, old, content);
      const isComparable =
        content && (old.rendered === now.rendered || checked.problems.some(({ rule }) => rule === 'content-lost'));
      const differences = !isComparable
        ? undefined
        : {
            score: content.score,
            lost: content.lost,
            added: content.added,
            design,
            renamed: isRenamed(old, now),
          };
      if (!aliases.has(pair) || checked.problems.length > 0)
        results.push({ judged: { pair, gone, moved: target, differences }, checked });
    }
  }
  dropInherited(
    results.filter(({ judged }) => !judged.pair.before).map(({ checked }) => checked),
    oldSite,
  );

  const { pages: lines, ...summary } = explain(
    results.map(({ checked }) => checked),
    site.working,
    waived,
  );
  return {
    ...summary,
    idleSelectors: selectors.unmatched(),
    pages: results.map(({ judged }, at) => comparedPageOf(judged, lines[at])).sort(gravestFirst),
    keys: Object.fromEntries(
      lines.flatMap(({ findings, keys }, at) => (findings.length > 0 ? [[results[at].checked.path, keys]] : [])),
    ),
  };
}

/** The addresses that lead, in both states, to a page that another pair compares. */
function aliasesAmong(pairs: Pair[]): Set<Pair> {
  const good = pairs.filter(({ before, after }) => before && after?.outcome === 'ok');
  const isDirect = ({ before }: Pair): number => Number(before!.address === before!.finalAddress);
  const samePage = groupBy(good, ({ before, after }) => `${before!.finalAddress} ${after!.finalAddress}`);
  return new Set([...samePage.values()].flatMap((same) => same.sort((a, b) => isDirect(b) - isDirect(a)).slice(1)));
}

/** A new page is not to blame for a file or a link that the whole site lacked before. */
function dropInherited(fresh: Checked[], oldSite: Site): void {
  for (const page of fresh) page.problems = page.problems.filter(({ broken }) => !broken || !oldSite.wasBroken(broken));
}
