import { expect, test } from 'vitest';
import { calibration, effectiveTrials, labelScores, range, wilsonInterval } from '@/lib/learn';

test('precision goes by columns and recall by rows', () => {
  const [first] = labelScores([
    [3, 1],
    [3, 5],
  ]);
  expect(first).toEqual({ support: 4, precision: 0.5, recall: 0.75, f1: 0.6 });
});

test('Wilson’s interval for 8 of 10 is .490 to .943', () => {
  expect(wilsonInterval(0.8, 10)).toEqual([expect.closeTo(0.49, 3), expect.closeTo(0.943, 3)]);
});

test('answers that are right together count as one', () => {
  const answers = (groupOf) => range(40).map((at) => ({ group: `${groupOf(at)}`, right: at < 30 }));
  expect(effectiveTrials(answers((at) => at))).toBeCloseTo(40);
  expect(effectiveTrials(answers((at) => Math.floor(at / 10)))).toBeCloseTo(4);
});

test('the calibration error weighs each bin’s gap by its size', () => {
  const sure = [true, true, false].map((right) => ({ confidence: 1, right }));
  const { bins, error } = calibration([...sure, { confidence: 0.5, right: true }]);
  expect(bins.map(({ count }) => count)).toEqual([1, 3]);
  expect(error).toBeCloseTo((3 * (1 / 3) + 0.5) / 4);
});
