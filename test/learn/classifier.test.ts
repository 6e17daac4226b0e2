import { expect, test } from 'vitest';
import { argmax, calibration, contributions, logitsOf, range, seededRandom, softmax, sum } from '@/lib/learn';
import { trainClassifier } from '@/lib/learn';
import { scoreOf, trainSvm } from '@/lib/learn/svm';

const random = seededRandom(1);

/** One token that tells the label four times in five, and a block of pure noise. */
function lessonOf(at) {
  const label = at % 2;
  const hint = { indices: Uint32Array.of(random() < 0.8 ? label : 1 - label), values: Uint32Array.of(1) };
  return { blocks: [hint, Uint8Array.from(range(200), () => random() * 256)], label, group: `${at}` };
}

const classifier = trainClassifier(range(600).map(lessonOf), 2);

test('a noisy block does not drown a good one, and confidence matches accuracy', () => {
  const answers = range(2000).map((at) => {
    const { blocks, label } = lessonOf(at);
    const probabilities = softmax(logitsOf(classifier, blocks));
    return { confidence: Math.max(...probabilities), right: argmax(probabilities) === label };
  });
  expect(answers.filter(({ right }) => right).length / answers.length).toBeGreaterThan(0.77);
  expect(calibration(answers).error).toBeLessThan(0.06);
});

test('a label a tenth the size of the other is still found, though the two overlap', () => {
  const measuresOf = (label) => [Uint8Array.from(range(200), () => random() * 200 + label * 24)];
  const found = range(10).flatMap(() => {
    const lessons = range(33).map((at) => ({
      blocks: measuresOf(Number(at < 3)),
      label: Number(at < 3),
      group: `${at}`,
    }));
    const skewed = trainClassifier(lessons, 2);
    return range(20).map(() => argmax(logitsOf(skewed, measuresOf(1))));
  });
  expect(sum(found) / found.length).toBeGreaterThan(0.5);
});

test('contributions add up to the difference of the logits', () => {
  const { blocks } = lessonOf(0);
  const terms = blocks.map((value, block) => sum(contributions(classifier, block, value, [1, -1]).values()));
  const [first, second] = logitsOf(classifier, blocks);
  expect(sum(terms) + classifier.offsets[0] - classifier.offsets[1]).toBeCloseTo(first - second);
});

test('the machine comes near the optimum worked out by hand', () => {
  // Two points at ±1 minimise w²/2 + 2(1 − w)², so w = 0.8 and the bias is 0.
  const rows = [1, -1].map((value) => ({ indices: Uint32Array.of(0), values: Float32Array.of(value) }));
  const [weights] = trainSvm({ rows, width: 1, labels: [0, 1], labelCount: 2, costs: [1, 1] }, [0, 1]);
  expect(rows.map((row) => scoreOf(weights, row))).toEqual([expect.closeTo(0.8, 1), expect.closeTo(-0.8, 1)]);
});
