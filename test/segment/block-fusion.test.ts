import { expect, test } from 'vitest';
import { segment } from '@/lib/segment';
import { el, snapshotOf } from '../support/snapshots';
import { INLINE, words } from './pages';

/** Each part is 100 px high: a count of words for a paragraph, or a tag and a count. Gives the parts in each block. */
function fused(method, parts, granularity?) {
  const children = parts.map((part, at) => {
    const [tag, count] = Array.isArray(part) ? part : ['p', part];
    return el(tag, [0, at * 100, 500, 100], [words(count)], tag.length === 1 && tag !== 'p' ? INLINE : {});
  });
  return segment(snapshotOf(children), { method, granularity }).map(({ height }) => height / 100);
}

test('neighbours fuse while their densities differ by at most 0.38', () => {
  expect(fused('block-fusion', [16, 10])).toEqual([2]);
  expect(fused('block-fusion', [16, 9])).toEqual([1, 1]);
  expect(fused('block-fusion', [16, 9], 3)).toEqual([2]);
});

test('the last line does not count, unless it is the only one', () => {
  // 17 words are lines of 16 and 1: density 16, not 8.5.
  expect(fused('block-fusion', [17, 16])).toEqual([2]);
  expect(fused('block-fusion', [17, 8])).toEqual([1, 1]);
});

test('fusing goes on until nothing changes', () => {
  // 9 and 16 are too far apart. 16 and 10, then 10 again, give density 13, which is near enough to 9.
  expect(fused('block-fusion', [9, 16, 10, 10])).toEqual([4]);
});

test('only the smoothed variant fuses across a dip, and not across a peak', () => {
  expect(fused('block-fusion', [32, 2, 32])).toEqual([1, 1, 1]);
  expect(fused('block-fusion-smoothed', [32, 2, 32])).toEqual([3]);
  expect(fused('block-fusion-smoothed', [2, 32, 2])).toEqual([1, 1, 1]);
});

test('under the rules the threshold is 0.65, headings force a gap, and inline tags never make one', () => {
  expect(fused('block-fusion-rules', [16, 6])).toEqual([2]);
  expect(fused('block-fusion-rules', [16, 5])).toEqual([1, 1]);
  expect(fused('block-fusion-rules', [16, ['h2', 16], 16])).toEqual([1, 1, 1]);
  expect(
    fused('block-fusion-rules', [
      ['i', 16],
      ['b', 1],
    ]),
  ).toEqual([2]);
  expect(
    fused('block-fusion', [
      ['i', 16],
      ['b', 1],
    ]),
  ).toEqual([1, 1]);
  expect(
    fused('block-fusion', [
      ['a', 16],
      ['a', 1],
    ]),
  ).toEqual([2]);
});
