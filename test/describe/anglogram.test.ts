import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anglogramOf, FEATURE_TAGS, triangulationsOf } from '@/lib/describe';
import { el, snapshotOf } from '../support/snapshots';

const GRID = { columns: 8, rows: 8 };
const PAGE = { width: 800, height: 800 };

const counted = (histogram) => Object.fromEntries(histogram.flatMap((count, bin) => (count ? [[bin, count]] : [])));
const binsOf = (children, tag = 'P', grid = GRID, page = PAGE) =>
  counted(anglogramOf(snapshotOf(children, page), grid)[tag]);
const pointsOf = (children, tag = 'P') => triangulationsOf(snapshotOf(children, PAGE), GRID)[tag]?.points ?? [];
const dots = (cells, size = 100) => cells.map(([column, row]) => el('p', [column * size, row * size, size, size]));

describe('anglograms worked out by hand', () => {
  test('there are 52 histograms of 36 bins, zeros on an empty page', () => {
    const anglogram = anglogramOf(snapshotOf([]), GRID);
    expect(new Set(FEATURE_TAGS).size).toBe(52);
    expect(Object.keys(anglogram)).toEqual(FEATURE_TAGS);
    expect(Object.values(anglogram).flat()).toEqual(new Array(52 * 36).fill(0));
  });

  test.each([
    ['45°, 45° and 90°', '0,0 1,0 0,1', { 9: 1, 18: 1 }],
    ['26.6°, 63.4° and 90°', '0,0 2,0 0,1', { 12: 1, 18: 1 }],
    ['18.4°, 26.6° and 135°', '0,0 1,0 2,1', { 5: 1, 27: 1 }],
    ['53.1°, 63.4° and 63.4°', '0,0 2,0 1,2', { 12: 2 }],
    ['two points', '0,0 3,3', {}],
    ['points in a line', '0,0 1,1 2,2 5,5', {}],
  ])('%s', (_, cells, expected) => {
    expect(binsOf(dots(cells.split(' ').map((cell) => cell.split(',').map(Number))))).toEqual(expected);
  });

  test('a filled 4 × 3 rectangle gives 2 × 3 × 2 counts at 45° and at 90°', () => {
    expect(binsOf([el('p', [100, 200, 400, 300])])).toEqual({ 9: 12, 18: 12 });
  });

  test('a long page is scaled to a square first', () => {
    expect(binsOf([el('p', [0, 0, 200, 2000])], 'P', GRID, { width: 800, height: 8000 })).toEqual({ 9: 2, 18: 2 });
  });

  test('blocks twice as tall as wide give 63.4° and 90°', () => {
    expect(binsOf([el('p', [0, 0, 200, 400])], 'P', { columns: 8, rows: 4 })).toEqual({ 12: 2, 18: 2 });
  });
});

describe('feature points', () => {
  test('are block centres, and a box that ends on an edge stays out of the next block', () => {
    expect(pointsOf([el('p', [100, 0, 100, 100])])).toEqual([[150, 50]]);
  });

  test('are lost to any larger tag of the same level, feature tag or not', () => {
    expect(pointsOf([el('p', [0, 0, 40, 100]), el('div', [40, 0, 60, 100])])).toEqual([]);
  });

  test('are won by boxes of one tag together', () => {
    expect(pointsOf([el('p', [0, 0, 30, 100]), el('div', [30, 0, 40, 100]), el('p', [70, 0, 30, 100])])).toHaveLength(
      1,
    );
  });

  test('are the union over levels, which do not compete', () => {
    const nested = el('div', [0, 0, 200, 100], [el('p', [0, 0, 200, 5], [el('p', [0, 0, 5, 5])])]);
    expect(pointsOf([nested, el('p', [0, 100, 100, 100])])).toEqual([
      [50, 50],
      [150, 50],
      [50, 150],
    ]);
  });

  test('go to the earlier letter in a tie, whatever the order in the document', () => {
    const halves = [el('p', [0, 0, 50, 100]), el('a', [50, 0, 50, 100])];
    for (const children of [halves, halves.toReversed()]) {
      expect([pointsOf(children, 'A').length, pointsOf(children, 'P').length]).toEqual([1, 0]);
    }
  });

  test('never come from hidden, empty or off-page boxes', () => {
    const whole = [0, 0, 800, 800];
    const unseen = [
      el('p', whole, [], { style: { visibility: 'hidden' } }),
      el('div', whole, [el('p', whole)], { style: { opacity: 0 } }),
      el('p', [10, 10, 0, 500]),
      el('p', [-9999, 0, 500, 500]),
      el('p', null),
    ];
    expect(pointsOf(unseen)).toEqual([]);
  });
});

describe('for any points', () => {
  const cell = fc.tuple(fc.nat(11), fc.nat(11));
  const cells = fc.uniqueArray(cell, { maxLength: 60, size: 'max', selector: String });
  const grid = fc.constantFrom({ columns: 24, rows: 24 }, { columns: 24, rows: 40 });
  const pageOf = (points, { columns, rows }) =>
    snapshotOf(dots(points, 57), { width: columns * 57, height: rows * 57 });

  test('the counts sum to twice the triangles, and none is flat', () => {
    const property = fc.property(cells, grid, (points, size) => {
      const page = pageOf(points, size);
      const histogram = anglogramOf(page, size).P;
      const { triangles = [], points: at } = triangulationsOf(page, size).P ?? {};
      expect(histogram.reduce((a, b) => a + b)).toBe(2 * triangles.length);
      for (const [a, b, c] of triangles.map((corners) => corners.map((corner) => at[corner]))) {
        expect((b[0] - a[0]) * (c[1] - a[1])).not.toBeCloseTo((b[1] - a[1]) * (c[0] - a[0]));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('shifting or reordering them changes nothing', () => {
    const property = fc.property(cells, cell, grid, (points, [right, down], size) => {
      const moved = points.map(([column, row]) => [column + right, row + down]).reverse();
      expect(anglogramOf(pageOf(moved, size), size).P).toEqual(anglogramOf(pageOf(points, size), size).P);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });
});
