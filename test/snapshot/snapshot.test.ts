import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeSnapshot, encodeSnapshot, levels, visibleBoxes } from '@/lib/snapshot';
import { el, snapshotOf } from '../support/snapshots';

const box = fc.tuple(fc.integer({ min: -200, max: 1500 }), fc.nat(900), fc.nat(600), fc.nat(600));
const { node } = fc.letrec((tie) => ({
  node: fc
    .tuple(
      fc.constantFrom('div', 'p', 'a'),
      fc.option(box),
      fc.array(fc.oneof({ maxDepth: 3 }, fc.string({ unit: 'binary' }), tie('node')), { maxLength: 4 }),
      fc.record({ class: fc.string(), style: fc.record({ fontSize: fc.nat(40) }, { noNullPrototype: true }) }),
    )
    .map((parts) => el(...parts)),
}));

test('a snapshot survives its encoding', () => {
  fc.assert(
    fc.property(fc.array(node, { maxLength: 4 }), (nodes) => {
      const snapshot = snapshotOf(nodes);
      expect(decodeSnapshot(encodeSnapshot(snapshot))).toEqual(snapshot);
    }),
    { seed: 1 },
  );
});

test('a snapshot of a newer format is refused', () => {
  expect(() => decodeSnapshot(encodeSnapshot({ ...snapshotOf([]), version: 99 }))).toThrow(/newer Pagekin/);
});

test('levels count from the root', () => {
  expect([...levels(snapshotOf([el('p', null, [el('b', null)]), el('p', null)]))]).toEqual([1, 2, 3, 4, 3]);
});

test('opacity hides a subtree, while visibility can be turned back on', () => {
  const at = [0, 0, 10, 10];
  const { elements, texts } = visibleBoxes(
    snapshotOf([
      el('div', at, [el('p', at, ['faded'])], { style: { opacity: 0 } }),
      el('div', at, ['hidden', el('p', at, ['shown'])], { style: { visibility: 'hidden' } }),
      el('div', [-9999, 0, 10, 10], ['off the page']),
    ]),
  );
  expect(elements.slice(2).map(Boolean)).toEqual([false, false, false, true, false]);
  expect(texts.map(Boolean)).toEqual([false, false, true, false]);
});
