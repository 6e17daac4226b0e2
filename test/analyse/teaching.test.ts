import { expect, test } from 'vitest';
import { evaluate, NONE } from '@/lib/analyse';
import { estimateFor } from '@/lib/analyse/estimate';
import { adviceOf, headlineOf } from '@/lib/analyse/headline';
import { fitMixes, fitOfType } from '@/lib/analyse/page-types/mixes';
import { namesPageType } from '@/lib/analyse/page-types/namesakes';
import { range, sampleInterval, sum } from '@/lib/learn';
import { corpusOf, recipeOf } from './pages';

const optionsOf = (protocol) => ({ ...recipeOf('layout'), protocol, target: 'category', seed: 1 });

test('the headline gives a figure and its interval only where there are enough labels', () => {
  const headline = (corpus, protocol) => evaluate(corpus, optionsOf(protocol)).report.headline;
  const enough = corpusOf(range(24), 1);
  expect(headline(enough, 'by-site')).toMatch(/^On new sites, .* 100% of pages \(95% interval \d+% to 100%\)/);
  expect(headline(enough, 'by-page')).toMatch(/^On the rest of these sites/);
  expect(headline(corpusOf(range(5), 1), 'by-site')).toMatch(/^There are too few labels to judge/);
});

const answers = (count, kind, isRight) =>
  range(count).map(() => ({
    truth: isRight ? 'a' : 'b',
    predicted: kind === 'turned away' ? NONE : 'a',
    unsure: kind !== 'sure',
  }));

test('the estimate weights each kind of answer by how often the unlabelled pages get it', () => {
  const heldOut = [...answers(54, 'sure', true), ...answers(6, 'turned away', false)];
  const { accuracy, interval, isUnlike } = estimateFor(
    [...answers(170, 'sure'), ...answers(30, 'turned away')],
    heldOut,
    60,
  );
  expect([accuracy, isUnlike]).toEqual([0.85, false]);
  expect(interval).toEqual([expect.closeTo(0.79, 1), 1]);
  // One label of “None of these” shows how often a page is rightly turned away.
  const told = [...heldOut, { truth: NONE, predicted: NONE, unsure: true }];
  expect(estimateFor([...answers(170, 'sure'), ...answers(30, 'turned away')], told, 61).interval[1]).toBeLessThan(
    0.95,
  );
});

test.each([
  ['were picked for being hard', 30, 0, /at least \d+% of pages\. The labelled pages are unlike/],
  ['hold none of the foreign pages that the rest has', 0, 60, /^These labels cannot judge it/],
])('labelled pages that %s set no upper bound', (_, hard, foreign, said) => {
  const heldOut = [...answers(60 - hard, 'sure', true), ...answers(hard, 'turned away', false)];
  const estimate = estimateFor([...answers(200 - foreign, 'sure'), ...answers(foreign, 'turned away')], heldOut, 60);
  expect(estimate).toMatchObject({ isUnlike: true, interval: [expect.any(Number), 1] });
  const figures = { protocol: 'by-page', total: 60, estimate, perLabel: [] };
  expect(headlineOf(figures, 'category').headline).toMatch(said);
});

test('unlabelled pages of the labelled sites narrow the estimate for new sites', () => {
  const [labelled, unlabelled] = [corpusOf(range(24), 1), corpusOf(range(24), 2).map((one) => ({ ...one, label: '' }))];
  const { interval, estimate } = evaluate(labelled, optionsOf('by-site'), undefined, { unlabelled }).report;
  expect(estimate.interval[0]).toBeGreaterThan(interval[0] + 0.05);
});

test('a flat learning curve is believed only once there are many labels', () => {
  const learningCurve = [{ accuracy: 0.85 }, { accuracy: 0.85 }];
  const perLabel = (total) => ['a', 'b'].map((label) => ({ label, support: total / 2, recall: 0.85 }));
  const helps = (total) => adviceOf({ learningCurve, total, perLabel: perLabel(total) }, false).moreLabelsHelp;
  expect([30, 200].map(helps)).toEqual([true, false]);
});

test('a category of one site is not counted as wrong on new sites', () => {
  const corpus = [...corpusOf(range(6), 2, ['article', 'shop']), ...corpusOf([9], 6, ['forum'])];
  const { total, accuracy, warnings } = evaluate(corpus, optionsOf('by-site')).report;
  expect([total, accuracy, warnings]).toEqual([24, 1, [expect.stringMatching(/“forum” has only 1 site.*not scored/)]]);
});

test('“none of these” is learned, and is the matrix’s last row and column', () => {
  const corpus = corpusOf(range(6), 1).map((one) => (one.label === 'forum' ? { ...one, label: NONE } : one));
  expect(evaluate(corpus, optionsOf('by-site')).report).toMatchObject({
    labels: ['article', 'shop', NONE],
    correct: 18,
    noneOfThese: { turnedAway: 1, pages: 6, from: 'labels', wronglyTurnedAway: 0 },
  });
});

test('a few corrections of other types do not make a category take every type', () => {
  const ofType = (type) => range(8).map((at) => (at === type ? 0.93 : 0.01));
  const examples = (label, types) => types.map((type, at) => ({ label, group: `${at}`, chances: ofType(type) }));
  const corrected = [...examples(0, [...Array(8).fill(0), 2, 3, 4, 5]), ...examples(1, Array(8).fill(1))];
  const mixes = fitMixes(corrected, 2, [0, 1]);
  expect([0, 2, 7].map((type) => fitOfType(mixes, ofType(type), [1, 0]) > 0)).toEqual([true, false, false]);
});

test('the interval of 30 random guesses holds the truth at least nine times in ten, whatever that is', () => {
  const choose = (n, k) => range(k).reduce((product, at) => (product * (n - at)) / (at + 1), 1);
  for (const percent of range(101)) {
    const truth = percent / 100;
    const chances = range(31).map((right) => {
      const [low, high] = sampleInterval(right, 30, 1_000_000);
      const holds = low <= truth && truth <= high;
      return holds ? choose(30, right) * truth ** right * (1 - truth) ** (30 - right) : 0;
    });
    expect(sum(chances), `${percent}%`).toBeGreaterThanOrEqual(0.9);
  }
  expect(sampleInterval(9, 10, 10)).toEqual([0.9, 0.9]);
});

test.each([
  ['products', 'product', true],
  ['Product pages', 'product', true],
  ['Blog posts', 'article', true],
  ['stories', 'article', true],
  ['product lists', 'product', false],
  ['production', 'product', false],
])('whether the category “%s” is the type %s', (name, type, is) => {
  expect(namesPageType(name, type)).toBe(is);
});
