import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy, range, stratifiedFolds } from '@/lib/learn';

test('a group is never split, and the order of the examples does not matter', () => {
  const examples = fc.array(fc.tuple(fc.nat(3), fc.nat(20).map(String)), { maxLength: 80, size: 'max' });
  const property = fc.property(examples, fc.nat(), (list, seed) => {
    const foldsOf = (some) =>
      stratifiedFolds(
        some.map(([label]) => label),
        some.map(([, group]) => group),
        5,
        seed,
      );
    const folds = foldsOf(list);
    for (const members of groupBy(range(list.length), (at) => list[at][1]).values()) {
      expect(new Set(members.map((at) => folds[at])).size).toBe(1);
    }
    expect(foldsOf(list.toReversed()).toReversed()).toEqual(folds);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('each label is spread as far as it goes, differently for each seed', () => {
  const labels = range(53).map((at) => (at < 3 ? 'rare' : 'common'));
  const folds = stratifiedFolds(labels, range(53).map(String), 5, 1);
  expect(new Set(folds.slice(0, 3)).size).toBe(3);
  expect([...groupBy(folds.slice(3), (fold) => fold).values()].map(({ length }) => length)).toEqual([
    10, 10, 10, 10, 10,
  ]);
  expect(stratifiedFolds(labels, range(53).map(String), 5, 2)).not.toEqual(folds);
});
