import { stratifiedFolds } from '@/lib/learn';
import type { ExampleInfo } from './types';

export const FOLDS = 5;

export interface Split<Item> {
  training: Item[];
  test: Item[];
}

/** Stratified folds, in which no site, or no page, is both trained and tested on. */
export function splitsBy<Info extends ExampleInfo>(
  infos: Info[],
  field: 'site' | 'page',
  seed: number,
  count = FOLDS,
): Split<Info>[] {
  const labels = infos.map(({ label }) => label);
  const groups = infos.map((info) => info[field]);
  const folds = stratifiedFolds(labels, groups, count, seed);
  return [...new Set(folds)].sort().map((fold) => ({
    training: infos.filter((_, index) => folds[index] !== fold),
    test: infos.filter((_, index) => folds[index] === fold),
  }));
}
