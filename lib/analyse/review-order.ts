import { groupBy } from '@/lib/learn';
import type { Verdict } from './types';
import { doubtOf } from './verdict';

/** Least sure first. A site's second page is worth half as much as it would be alone, its third a third, and so on. */
export function reviewOrder(items: { id: string; site: string; verdict: Verdict }[]): string[] {
  const byWorth = (a: { worth: number }, b: { worth: number }): number => b.worth - a.worth;
  const rated = items.map(({ id, site, verdict }) => ({ id, site, worth: uncertaintyOf(verdict) })).sort(byWorth);
  return [...groupBy(rated, ({ site }) => site).values()]
    .flatMap((ofSite) => ofSite.map(({ id, worth }, turn) => ({ id, worth: worth / (turn + 1) })))
    .sort(byWorth)
    .map(({ id }) => id);
}

/** One less the lead over the runner-up. A page unlike the corpus has only half its lead believed. */
function uncertaintyOf(verdict: Verdict): number {
  const lead = verdict.confidence - (verdict.probabilities[1]?.probability ?? 0);
  return 1 - (doubtOf(verdict) ? lead / 2 : lead);
}
