import { expect, test } from 'vitest';
import { areaAtoms, bcubed } from '@/bench/blocks/bcubed';
import { wordF1 } from '@/bench/content/scores';

const strip = (x, width) => ({ x, y: 0, width, height: 1 });

test('BCubed takes what remains of a parent as a segment, and what no box covers as none', () => {
  const [predicted, truth] = [[strip(0, 10)], [strip(0, 8), strip(0, 2)]];
  const { precision, recall } = bcubed(areaAtoms([...predicted, ...truth], strip(0, 20)), predicted, truth);
  expect(precision).toBeCloseTo((2 ** 2 + 6 ** 2) / 10 / 10);
  expect(recall).toBe(1);
});

test('word F1 counts repeats, and an empty truth wants an empty result', () => {
  expect(wordF1('A a, b', 'a b b c')).toBeCloseTo(4 / 7);
  expect([wordF1('', ''), wordF1('a', '')]).toEqual([1, 0]);
});
