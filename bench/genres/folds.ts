import type { Example, HeldOut } from '@/lib/analyse';
import { answersOf, splitsBy } from '@/lib/analyse/held-out';
import { trainLinear } from '@/lib/analyse/linear-model';
import { scoresOf } from '@/lib/analyse/report';
import type { Scores } from '@/lib/analyse/report';
import type { SignalBlock } from '@/lib/analyse/signals';
import { labelsOf } from '@/lib/analyse/training-set';
import { tally } from '@/lib/learn';
import { SEED } from './table';

const NEIGHBOURS = 5;

/** Scores any way of naming labels on the folds that `evaluate` draws. */
export function bySite<Item extends Example>(
  examples: Item[],
  learn: (training: Item[]) => (example: Item) => string,
): Scores {
  const heldOut = splitsBy(examples, 'site', SEED).flatMap(({ training, held }) => {
    const predict = learn(training);
    return held.map((example): HeldOut => {
      return { id: example.id, truth: example.label, predicted: predict(example), confidence: 0, truthProbability: 0 };
    });
  });
  return scoresOf(heldOut, examples);
}

export function withSignals(examples: Example[], signals: SignalBlock[], seed = SEED): Scores {
  const heldOut = splitsBy(examples, 'site', seed).flatMap(({ training, held }) =>
    answersOf(trainLinear(training, labelsOf(training), 'full', signals), held),
  );
  return scoresOf(heldOut, examples);
}

/** `valuesOf` makes what is compared, for all examples, and may be fitted on the training ones. */
export function withNeighbours<Item extends Example, Value>(
  examples: Item[],
  valuesOf: (training: Item[]) => (example: Item) => Value,
  similarity: (a: Value, b: Value) => number,
): Scores {
  return bySite(examples, (training) => {
    const valueOf = valuesOf(training);
    const known = training.map(valueOf);
    return (example) => {
      const query = valueOf(example);
      const ranked = known
        .map((value, index) => ({ label: training[index].label, near: similarity(query, value) }))
        .sort((a, b) => b.near - a.near);
      return tally(ranked.slice(0, NEIGHBOURS).map(({ label }) => label))[0][0];
    };
  });
}
