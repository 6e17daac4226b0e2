import type { Example, HeldOut } from '@/lib/analyse';
import { PAGE_TYPE_KEYS } from '@/lib/analyse/descriptors';
import { setsOf } from '@/lib/analyse/features';
import { answersOf } from '@/lib/analyse/model';
import { splitsBy } from '@/lib/analyse/splits';
import { trainLinear } from '@/lib/analyse/methods/linear';
import { scoresOf, trialsIn } from '@/lib/analyse/report';
import type { Scores } from '@/lib/analyse/report';
import { tally } from '@/lib/learn';
import type { BenchExample } from './examples';
import { SEED } from './table';

const NEIGHBOURS = 5;

/** Scores any way of naming labels on the folds that `evaluate` draws. */
export function bySite<Item extends Example>(
  examples: Item[],
  learn: (training: Item[]) => (example: Item) => string,
): Scores {
  const heldOut = splitsBy(examples, 'site', SEED).flatMap(({ training, test }) => {
    const predict = learn(training);
    return test.map((example): HeldOut => {
      return {
        id: example.id,
        truth: example.label,
        predicted: predict(example),
        confidence: 0,
        unsure: false,
        truthProbability: 0,
      };
    });
  });
  return scoresOf(heldOut, trialsIn(heldOut, examples, 'site'));
}

/** `full` also builds on the shipped page-type model, which learned from these corpora and would flatter it. */
export function fullWithoutPageTypes(examples: Example[]): Scores {
  const inputs = { sets: setsOf(PAGE_TYPE_KEYS.map(({ kind }) => kind)), types: [] };
  const heldOut = splitsBy(examples, 'site', SEED).flatMap(({ training, test }) =>
    answersOf(trainLinear(training, 'full', inputs), test),
  );
  return scoresOf(heldOut, trialsIn(heldOut, examples, 'site'));
}

/** Scores a measure of similarity, by the commonest label among the most similar training pages. */
export function withNeighbours<Value>(
  valueOf: (example: BenchExample) => Value | Promise<Value>,
  similarity: (a: Value, b: Value) => number,
): (examples: BenchExample[]) => Promise<Scores> {
  return async (examples) => {
    const valued: (Example & { value: Value })[] = [];
    for (const example of examples) valued.push({ ...example, value: await valueOf(example) });
    return bySite(valued, (training) => (query) => {
      const ranked = training
        .map(({ label, value }) => ({ label, near: similarity(query.value, value) }))
        .sort((a, b) => b.near - a.near);
      return tally(ranked.slice(0, NEIGHBOURS).map(({ label }) => label))[0][0];
    });
  };
}
