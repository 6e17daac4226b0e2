import type { Snapshot } from '@/lib/snapshot';
import { closest, contains, type PageNode } from '../node';
import type { PageTree } from '../tree';
import { pictureAddress, type Resolve } from './addresses';
import type { Passage } from './passages';

/** Anything smaller is an icon or an avatar. */
const LEAST_SIDE = 64;

/** The kept passages, with one more for each picture that belongs among them, and its caption. */
export function withPictures(
  snapshot: Snapshot,
  tree: PageTree,
  passages: Passage[],
  kept: Set<Passage>,
  resolve: Resolve,
): Passage[] {
  const read = new Set(passages.flatMap(({ spans }) => spans.map(({ node }) => node)));
  const figureOf = (node: PageNode): PageNode | undefined => closest(node, 6, ({ tag }) => tag === 'FIGURE');
  // A caption goes with its picture, and so cannot vouch for it.
  const shown = passages.filter((passage) => passage.holder.seen && (kept.has(passage) || !figureOf(passage.holder)));
  const figures = new Set<PageNode | undefined>();
  const urls = new Set<string>();
  const pictures: Passage[] = [];
  let next = 0;
  for (const node of tree.nodes) {
    if (node.tag !== 'IMG' || !node.seen || read.has(node) || Math.max(node.box.width, node.box.height) < LEAST_SIDE)
      continue;
    while (next < shown.length && shown[next].spans[0].node.order < node.order) next++;
    const [before, after] = [shown[next - 1], shown[next]].map((passage) => ({
      isKept: kept.has(passage),
      depth: sharedDepth(node, passage),
    }));
    // It belongs with the neighbour that is nearer in the tree.
    const belongs = (before.isKept && before.depth >= after.depth) || (after.isKept && after.depth >= before.depth);
    const url = belongs ? pictureAddress(snapshot, node, resolve) : undefined;
    if (!url || urls.has(url)) continue;
    urls.add(url);
    figures.add(figureOf(node));
    const picture = { url, alt: (node.attributes.alt ?? '').replace(/\s+/g, ' ').trim() };
    pictures.push({ holder: node, spans: [{ node, text: '', picture }], text: '', words: [] });
  }
  figures.delete(undefined);
  const texts = passages.filter(
    (passage) => kept.has(passage) || (passage.holder.seen && figures.has(figureOf(passage.holder))),
  );
  return [...texts, ...pictures].sort((a, b) => a.spans[0].node.order - b.spans[0].node.order);
}

function sharedDepth(node: PageNode, passage: Passage | undefined): number {
  return (passage && closest(node, 40, (outer) => contains(outer, passage.spans[0].node))?.depth) ?? -1;
}
