import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { applyMap, checkGenreMap, decide, DEFAULT_KEYS, describePage, descriptorKeys } from '@/lib/analyse';
import { MARKUP_KEYS, PAGE_TYPE_MODEL_IDS } from '@/lib/analyse';
import { probabilitiesOf, verdictOf, withTypeDoubt } from '@/lib/analyse/verdict';
import { snapshotOfHtml } from '@/lib/markup';
import { SIGN_IN_PAGE, typeVerdict } from '../support/page-types';
import { exampleOf, recipeOf } from './pages';

/** The changelog gives this map. */
const SEVEN_GENRES =
  'article=article,recipe=article,documentation=documentation,forum=forum,forum_index=forum,listing=listing,' +
  'search_results=listing,collection=collection,product=product,*=service';

test('with no corpus, a sign-in page’s category is login', () => {
  const { snapshot } = snapshotOfHtml(SIGN_IN_PAGE, 'https://a.test/login');
  const decision = decide(describePage(snapshot, MARKUP_KEYS), { modality: 'markup' });
  expect(decision).toMatchObject({
    model: PAGE_TYPE_MODEL_IDS.markup,
    category: { label: 'login' },
    unsureReason: null,
    noneOfThese: false,
  });
  expect(decision.category).toEqual(decision.pageType);
});

test('one map folds the page types to the seven genres of earlier releases', () => {
  checkGenreMap(SEVEN_GENRES);
  const folded = applyMap(
    typeVerdict({ recipe: 0.5, article: 0.25, search_results: 0.125, home: 0.125 }),
    SEVEN_GENRES,
  );
  expect(probabilitiesOf(folded)).toEqual({
    article: 0.75,
    listing: 0.125,
    service: 0.125,
    collection: 0,
    documentation: 0,
    forum: 0,
    product: 0,
  });
});

test.each([
  ['forum=talk,*=other', { forum: 'talk', article: 'other', login: 'other' }],
  ['login=account,signup=account,*=other', { login: 'account', signup: 'account', forum: 'other' }],
  ['collection=listing,listing=listing,*=other', { collection: 'listing', listing: 'listing', product: 'other' }],
  ['collection=listing,*=other', { collection: 'listing', listing: 'other' }],
])('the map %s names the page types', (map, names) => {
  checkGenreMap(map);
  for (const [type, name] of Object.entries(names)) expect(applyMap(typeVerdict({ [type]: 1 }), map).label).toBe(name);
});

test('folding sums probabilities, and so can settle a close call', () => {
  const verdict = verdictOf(['article', 'collection', 'listing', 'forum'], [0.3125, 0.25, 0.375, 0.0625], null);
  expect(verdict.unsure).not.toBeNull();
  expect(applyMap(verdict, 'Collection = listing, listing=listing, *=other')).toMatchObject({
    label: 'listing',
    unsure: null,
    probabilities: [
      { label: 'listing', probability: 0.625 },
      { label: 'other', probability: 0.375 },
    ],
  });
});

test('the keys that model signatures hash keep their form, so that an upgrade retrains no model without cause', () => {
  const [layout, patterns, words, purpose] = Object.entries({ layout: 1, patterns: 1, words: 2, purpose: 2 }).map(
    ([kind, version]) => `{"kind":"${kind}","version":${version},"parameters":""}`,
  );
  expect(['paper', 'layout', 'full'].map((method) => JSON.stringify(descriptorKeys(recipeOf(method))))).toEqual([
    '[{"kind":"anglogram","version":1,"parameters":"32x32"}]',
    `[${layout},${patterns}]`,
    `[${layout},${patterns},${words},${purpose}]`,
  ]);
  expect(DEFAULT_KEYS).toEqual(expect.arrayContaining(descriptorKeys(recipeOf('paper'))));
});

test('descriptors change only with their versions', () => {
  const { descriptors } = exampleOf('shop', 1, 1);
  const digest = (kind) => createHash('sha1').update(descriptors[kind]).digest('hex').slice(0, 8);
  // If a digest differs, raise that kind's version and train the shipped models again.
  expect(DEFAULT_KEYS.map(({ kind, version }) => `${kind} ${version} ${digest(kind)}`)).toMatchInlineSnapshot(`
    [
      "anglogram 1 743d1d3d",
      "layout 1 45707ed3",
      "patterns 1 17e89a69",
      "words 2 cc4f521a",
      "template 3 d37d42b7",
      "purpose 2 a6f90f8b",
      "colour 1 4807ccb7",
    ]
  `);
});

test('a page type is sure only from .8, also once types are merged', () => {
  const verdict = verdictOf(['login', 'signup', 'home'], [0.75, 0.15, 0.1], null);
  const doubted = withTypeDoubt(verdict);
  expect([verdict.unsure, doubted.unsure]).toEqual([null, expect.stringContaining('often wrong')]);
  expect(withTypeDoubt(applyMap(doubted, 'login=account,signup=account')).unsure).toBeNull();
  expect(withTypeDoubt(applyMap(doubted, 'home=other,signup=other')).unsure).toBe(doubted.unsure);
});

test('folding keeps the doubt about an unfamiliar page, and categories that the map leaves out', () => {
  const folded = applyMap(verdictOf(['forum', 'article'], [0.9, 0.1], 'Odd.'), 'article=post');
  expect(folded).toMatchObject({ label: 'forum', unsure: 'Odd.' });
});

test.each([
  ['', 'FROM=TO'],
  ['article', 'FROM=TO'],
  ['article=', 'FROM=TO'],
  ['article=a=b', 'FROM=TO'],
  ['blog=a', 'no page type “blog”'],
  ['forum=a,forum=b', 'twice'],
])('the map %j is refused', (text, words) => {
  expect(() => checkGenreMap(text)).toThrow(words);
});
