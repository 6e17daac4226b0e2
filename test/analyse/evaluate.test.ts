import { expect, test } from 'vitest';
import { describePage, descriptorKeys, evaluate } from '@/lib/analyse';
import { range } from '@/lib/learn';
import { snapshotOf } from '../support/snapshots';
import { corpusOf, recipeOf } from './pages';

const corpus = corpusOf(range(6), 2);
const optionsOf = (method, protocol = 'by-site', target = 'category') => ({
  ...recipeOf(method),
  protocol,
  target,
  seed: 1,
});

test('a report accounts for every example, and progress runs to the end', () => {
  const shares = [];
  const mislabelled = corpus.with(0, { ...corpus[0], label: 'shop' });
  const { report, heldOut } = evaluate(mislabelled, optionsOf('layout'), (share) => shares.push(share));
  expect(report).toMatchObject({
    protocol: 'by-site',
    warnings: [],
    total: 36,
    correct: 35,
    baseline: 13 / 36,
    labels: ['article', 'forum', 'shop'],
    matrix: [
      [11, 0, 0],
      [0, 12, 0],
      [1, 0, 12],
    ],
    confusedPairs: [{ truth: 'shop', predicted: 'article', count: 1 }],
  });
  expect(report.macroF1).toBeCloseTo((22 / 23 + 1 + 24 / 25) / 3);
  expect(report.learningCurve.map(({ examples }) => examples)).toEqual([5, 8, 15, 29]);
  expect(heldOut.map(({ id }) => id).sort()).toEqual(corpus.map(({ id }) => id).sort());
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeCloseTo(1);
});

test('labels that only the site gives away are learned by leave-one-out, and not by site', () => {
  const arbitrary = corpusOf(range(6), 3, ['shop']).map((example, at) => ({
    ...example,
    label: 'abc'[Math.floor(at / 3) % 3],
  }));
  const flattered = evaluate(arbitrary, optionsOf('full', 'leave-one-out')).report;
  expect(flattered.warnings).toEqual([expect.stringContaining('flatters')]);
  expect(flattered.accuracy).toBeGreaterThan(0.9);
  expect(evaluate(arbitrary, optionsOf('full')).report.accuracy).toBeLessThan(0.55);
});

test('leave-one-out omits one capture, so another of the same page can name its site', () => {
  const captures = corpusOf([1, 2, 3], 1, ['shop']).flatMap((example) => [
    example,
    { ...example, id: `${example.id}b` },
  ]);
  const { report } = evaluate(captures, optionsOf('paper', 'leave-one-out', 'site'));
  expect(report).toMatchObject({ correct: 6, labels: ['site1.test', 'site2.test', 'site3.test'] });
  expect(
    evaluate(corpusOf([1, 2, 3, 4], 1, ['shop']), optionsOf('paper', 'leave-one-out', 'site')).report.correct,
  ).toBe(0);
});

test('leave-one-out on a large corpus says that it left out tenths', () => {
  const { patterns } = describePage(snapshotOf([]), descriptorKeys(recipeOf('layout')));
  const large = range(251).map((at) => {
    const descriptors = { layout: Uint8Array.of(99, (at % 2) * 99), patterns };
    return { id: `${at}`, page: `${at}`, site: `${at}`, label: `${at % 2}`, descriptors };
  });
  const { report } = evaluate(large, optionsOf('layout', 'leave-one-out'));
  expect(report.warnings).toContainEqual(expect.stringContaining('a tenth was left out'));
  expect(report.learningCurve.at(-1)).toEqual({ examples: 226, accuracy: 1, recall: [1, 1] });
});

test('too few sites fall back to folds of pages', () => {
  const { report } = evaluate(corpusOf([1, 2], 3), optionsOf('layout'));
  expect(report).toMatchObject({
    protocol: 'by-page',
    warnings: [expect.stringContaining('valid for these sites only')],
  });
});

test('a category with fewer sites than folds is warned of by name', () => {
  const examples = [...corpusOf(range(6), 1, ['shop']), ...corpusOf([9], 3, ['forum'])];
  const { report } = evaluate(examples, optionsOf('layout'));
  expect(report.warnings).toEqual([expect.stringContaining('“forum” has only 1 site')]);
  expect([report.labels.includes('forum'), report.accuracy]).toEqual([false, 1]);
});

test.each([
  ['cannot be named', corpus, optionsOf('paper', 'by-site', 'site')],
  ['no labelled pages', [], optionsOf('full')],
  ['second category', corpus.slice(0, 8), optionsOf('full')],
  ['at least 4', corpusOf([1], 1), optionsOf('full')],
  ['one site', corpusOf([1], 2), optionsOf('paper', 'leave-one-out', 'site')],
])('refuses with “%s”', (words, examples, options) => {
  const error = expect.objectContaining({ name: 'UserError', message: expect.stringContaining(words) });
  expect(() => evaluate(examples, options)).toThrow(error);
});

test('saved pages with no known site are warned of', () => {
  const unknown = corpus.map((example) => ({ ...example, site: example.page, siteUnknown: true }));
  expect(evaluate(unknown, optionsOf('layout'), () => {}).report.warnings[0]).toMatch(
    /^36 saved pages have no known site/,
  );
});
