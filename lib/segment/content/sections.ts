import { countBy } from '@/lib/learn/vectors';
import type { PageNode } from '../node';
import type { PageTree } from '../tree';
import type { Passage } from './passages';

/** An element that holds several passages, those from `from` up to `to`. Its wrappers belong to the same section. */
export interface ContentSection {
  node: PageNode;
  from: number;
  to: number;
  parent: ContentSection | null;
  hints: number;
  /** How many of its siblings, itself included, have its tag and first class. */
  alike: number;
  /** The nearest section, itself or one around it, that has two or more similar siblings. */
  record: ContentSection | null;
}

export const SCALES = ['own', 'outer', 'outermost', 'small', 'medium', 'large'] as const;
const MOST_STEPS = 40;

/** For each passage, one section around it at each of `SCALES`. */
export function sectionsOf({ nodes, root }: PageTree, passages: Passage[]): ContentSection[][] {
  const startsBefore = new Uint32Array(nodes.length + 1);
  for (const { spans } of passages) startsBefore[spans[0].node.order + 1]++;
  for (let at = 1; at <= nodes.length; at++) startsBefore[at] += startsBefore[at - 1];

  const around = new Array<ContentSection>(nodes.length);
  const counts = new Map<PageNode | null, Map<string, number>>();
  for (const node of nodes) {
    const [from, to] = [startsBefore[node.order], startsBefore[node.end]];
    const parent = node.parent && around[node.parent.order];
    const isWrapped = parent?.from === from && parent.to === to;
    if (parent && (isWrapped || to - from < 2)) {
      if (isWrapped && parent.parent) parent.hints |= node.hints;
      around[node.order] = parent;
      continue;
    }
    if (!counts.has(node.parent))
      counts.set(node.parent, countBy(node.parent?.children.filter(({ runs }) => runs > 1) ?? [], makeOf));
    const alike = counts.get(node.parent)?.get(makeOf(node)) ?? 1;
    const section: ContentSection = {
      node,
      from,
      to,
      parent,
      hints: node.hints,
      alike,
      record: parent?.record ?? null,
    };
    if (alike >= 3) section.record = section;
    around[node.order] = section;
  }

  return passages.map(({ spans }) => {
    const own = around[spans[0].node.order];
    const outer = own.parent ?? own;
    const medium = withAtLeast(root.chars * 0.08, own);
    return [own, outer, outer.parent ?? outer, withAtLeast(400, own), medium, withAtLeast(root.chars * 0.3, medium)];
  });
}

export function makeOf({ tag, names: { make } }: PageNode): string {
  return make ? `${tag}.${make}` : tag;
}

function withAtLeast(chars: number, start: ContentSection): ContentSection {
  let section = start;
  for (let step = 0; step < MOST_STEPS && section.parent && section.node.chars < chars; step++)
    section = section.parent;
  return section;
}
