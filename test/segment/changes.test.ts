import { expect, test } from 'vitest';
import { compareCaptures } from '@/lib/segment';
import { el } from '../support/snapshots';
import { article, card, grid, sitePage, STORY } from './pages';

const before = sitePage(article());
const summary = ({ changes }) => [...new Set(changes.map(({ kind, role }) => `${kind} ${role}`))];
const column = (names, prices = {}) =>
  sitePage([
    el(
      'div',
      [100, 120, 800, 1000],
      names.map((name, at) =>
        el('div', [100, 120 + at * 240, 800, 230], card(name, 100, 70 + at * 240, prices[name]).children.slice(1)),
      ),
    ),
  ]);

test('an edit to the content outweighs one to the footer', () => {
  const content = compareCaptures(before, sitePage(article([STORY[0], 'The line will not be built.', STORY[2]])));
  const footer = compareCaptures(
    before,
    sitePage(article(), { footer: 'Copyright Harbour Post. Some rights reserved.' }),
  );
  expect(summary(content)).toEqual(['edited main']);
  expect(summary(footer)).toEqual(['edited footer']);
  expect(content.score).toBeGreaterThan(footer.score);
});

test('a new record is added, and those that it pushes down have not moved', () => {
  const [three, four] = [column(['Summit', 'Haul', 'Canyon']), column(['Scramble', 'Summit', 'Haul', 'Canyon'])];
  const box = { x: 100, y: 120, width: 800, height: 230 };
  expect(compareCaptures(three, four).changes).toMatchObject([
    { kind: 'added', before: null, after: box, text: 'Scramble $10.00' },
  ]);
  expect(compareCaptures(four, three).changes).toMatchObject([{ kind: 'removed', before: box, after: null }]);
});

test('a new price edits one record', () => {
  const names = ['Summit', 'Haul', 'Canyon'];
  expect(compareCaptures(column(names), column(names, { Haul: '$12.00' })).changes).toMatchObject([
    { kind: 'edited', text: 'Haul $12.00' },
  ]);
});

test('a block that goes sideways, or changes its place in the order, has moved', () => {
  const { changes } = compareCaptures(before, sitePage(article(), { sidebarX: 920 }));
  expect(changes).toMatchObject([{ kind: 'moved', role: 'sidebar', before: { x: 1000 }, after: { x: 920 } }]);
  expect(
    compareCaptures(column(['Summit', 'Haul', 'Canyon']), column(['Canyon', 'Summit', 'Haul'])).changes,
  ).toMatchObject([{ kind: 'moved', text: 'Canyon $10.00' }]);
});

test('a redesign outranks new words in the old layout', () => {
  const rewritten = sitePage(
    article(
      STORY.map((text) => text.toUpperCase()),
      'Another headline',
    ),
  );
  const restyle = (layout) => layout && { ...layout, style: { ...layout.style, fontSize: 20 } };
  const restyled = {
    ...before,
    elements: before.elements.map((element) => ({ ...element, layout: restyle(element.layout) })),
  };
  expect(compareCaptures(before, restyled).score).toBeGreaterThan(2 * compareCaptures(before, rewritten).score);
});

test('a page that loses everything scores 1', () => {
  const page = sitePage(grid(['Summit', 'Haul', 'Canyon']));
  const { score, changes } = compareCaptures(page, { ...page, elements: [], texts: [] });
  expect(score).toBe(1);
  expect(new Set(changes.map(({ kind }) => kind))).toEqual(new Set(['removed']));
});
