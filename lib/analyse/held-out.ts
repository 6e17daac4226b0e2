// Answers for examples from models that never saw them.
import { groupBy, stratifiedFolds } from '@/lib/learn';
import { classify } from './model';
import type { Fitted } from './model';
import { countOf } from './training-set';
import type { Example, ExampleInfo, HeldOut } from './types';

export const FOLDS = 5;

export interface Split<Item> {
  training: Item[];
  held: Item[];
}

/** Folds of sites need as many sites as folds, and a label that more than one site has. */
export function hasEnoughSites(infos: ExampleInfo[]): boolean {
  const byLabel = [...groupBy(infos, ({ label }) => label).values()];
  return countOf(infos, 'site') >= FOLDS && byLabel.some((own) => countOf(own, 'site') > 1);
}

/** Stratified folds, in which examples that share a field, or a given group, are never on both sides. */
export function splitsBy<Info extends ExampleInfo>(
  infos: Info[],
  by: 'site' | 'page' | 'id' | string[],
  seed: number,
  count = FOLDS,
): Split<Info>[] {
  const labels = infos.map(({ label }) => label);
  const groups = Array.isArray(by) ? by : infos.map((info) => info[by]);
  const folds = stratifiedFolds(labels, groups, count, seed);
  return [...new Set(folds)].sort().map((fold) => ({
    training: infos.filter((_, index) => folds[index] !== fold),
    held: infos.filter((_, index) => folds[index] === fold),
  }));
}

export function answersOf(model: Fitted, held: Example[]): HeldOut[] {
  return held.map(({ id, label: truth, descriptors }) => {
    const { label, confidence, probabilities } = classify(model, descriptors);
    const truthProbability = probabilities.find((entry) => entry.label === truth)?.probability ?? 0;
    return { id, truth, predicted: label, confidence, truthProbability };
  });
}
