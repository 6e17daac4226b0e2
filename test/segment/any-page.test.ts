import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareCaptures, markTemplate, segment, SEGMENTER_INFO, SEGMENTERS, sliceIntoZones } from '@/lib/segment';
import { el, snapshotOf } from '../support/snapshots';
import { article, extractAs, grid, listingOf, sitePage, STORY } from './pages';

function expectSound(page, granularity?) {
  for (const method of SEGMENTERS) {
    const faulty = segment(page, { method, granularity }).filter(
      ({ x, y, width, height, parent, importance }, index) =>
        !(x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= page.width && y + height <= page.height) ||
        !(importance >= 0 && importance <= 1 && (parent === null || parent < index)),
    );
    expect(faulty, method).toEqual([]);
  }
  expect(listingOf(page).filter(({ box }) => !(box.width > 0 && box.height > 0))).toEqual([]);
  const zones = sliceIntoZones(page);
  const parents = new Set(zones.map(({ parent }) => parent));
  const isSound = ({ parent, passages }, index) => (parent ?? -1) < index && parents.has(index) !== passages.length > 0;
  expect(zones.every(isSound)).toBe(true);
  expect(compareCaptures(page, page)).toEqual({ score: 0, changes: [] });
  return extractAs('article', page);
}

test('an empty page has no blocks and no content', () => {
  for (const page of [snapshotOf([]), { ...snapshotOf([]), elements: [] }]) {
    expect(SEGMENTERS.flatMap((method) => segment(page, { method }))).toEqual([]);
    expect(expectSound(page)).toMatchObject({ text: '', markdown: '', boxes: [] });
    expect(markTemplate(page, [], [page])).toEqual([]);
  }
});

test('nesting 10,000 deep', () => {
  // The inner half is mere wrappers, and the outer half has text at every fifth level.
  const beside = (level) => (level < 5000 && level % 5 === 0 ? [el('p', [0, level, 900, 1], [`Level ${level}`])] : []);
  let node = el('p', [0, 10_000, 900, 100], [STORY[0]]);
  for (let level = 9999; level >= 0; level--)
    node = el('div', [0, level, 900, 10_100 - level], [...beside(level), node]);
  expect(expectSound(snapshotOf([node], { height: 10_100 })).text).not.toBe('');
});

test('any layout gives blocks within the page, parents first', () => {
  const box = fc.option(fc.tuple(fc.integer({ min: -200, max: 1400 }), fc.nat(800), fc.nat(1400), fc.nat(800)), {
    freq: 12,
  });
  const tag = fc.constantFrom(...'div p ul li a hr br h1 img input table tr td pre nav header footer'.split(' '));
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof({ maxDepth: 4 }, fc.constantFrom(' ', 'Menu', STORY[0]), {
      weight: 3,
      arbitrary: fc.tuple(tag, box, fc.array(tie('node'), { maxLength: 4 })).map((parts) => el(...parts)),
    }),
  }));
  fc.assert(
    fc.property(
      fc.array(node),
      fc.integer({ min: 1, max: 10 }),
      (nodes, granularity) => void expectSound(snapshotOf(nodes), granularity),
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each(SEGMENTERS)('%s heeds the granularity exactly if it says so', (method) => {
  const page = sitePage([...article(), ...grid(['Summit', 'Commuter', 'Traverse'])]);
  const [coarse, fine] = [1, 10].map((granularity) => segment(page, { method, granularity }).length);
  expect(Math.sign(fine - coarse)).toBe(Number(SEGMENTER_INFO[method].granularity));
});

test('hidden text is in no block', () => {
  const page = sitePage([...article(), el('div', [100, 700, 800, 300], ['unseen'], { style: { opacity: 0 } })]);
  expect(JSON.stringify(SEGMENTERS.map((method) => segment(page, { method })))).not.toContain('unseen');
});

test('bad options are refused', () => {
  expect(() => segment(snapshotOf([]), { method: 'magic' })).toThrow(/Choose one of learned, graph-cuts/);
  for (const granularity of [0, 11, 2.5, NaN])
    expect(() => segment(snapshotOf([]), { granularity })).toThrow(/1 to 10/);
});
