import type { PageNode } from './node';
import type { PageTree } from './tree';

/** The tags inside some nodes, each hashed with its depth. */
export type Shape = Set<number>;

/** A shape reads this many of a node's first descendants. */
const SHAPE_NODES = 60;
const MOST_KINDS = 12;

const known = new WeakMap<PageNode, Shape>();

export function shapeOf(tops: PageNode[], tree: PageTree): Shape {
  if (tops.length > 1) return new Set(tops.flatMap((top) => [...shapeOf([top], tree)]));
  const [top] = tops;
  let shape = known.get(top);
  if (shape) return shape;
  known.set(top, (shape = new Set()));
  for (let at = top.order; at < Math.min(top.end, top.order + SHAPE_NODES); at++) {
    const { tag, depth } = tree.nodes[at];
    let key = depth - top.depth;
    for (let letter = 0; letter < tag.length; letter++)
      key = (Math.imul(key, 131) + tag.charCodeAt(letter)) & 0x3fffffff;
    shape.add(key);
  }
  return shape;
}

export function likeness<Key>(a: Set<Key>, b: Set<Key>): number {
  let shared = 0;
  for (const key of a) if (b.has(key)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Sorts items into kinds, each by its first member, and gives the largest kind. */
export function largestKind<Item>(items: Item[], alike: (first: Item, other: Item) => boolean): Item[] {
  const kinds: Item[][] = [];
  for (const item of items) {
    const kind = kinds.find(([first]) => alike(first, item));
    if (kind) kind.push(item);
    else if (kinds.length < MOST_KINDS) kinds.push([item]);
  }
  return kinds.reduce((best, kind) => (kind.length > best.length ? kind : best), []);
}
