import { excerpt } from '../blocks';
import type { Segmented } from '../blocks';
import { leavesOf } from '../leaves';
import type { Leaf } from '../leaves';
import { boxAround } from '../region';
import type { Block } from '../types';

/** A block with the leaves that none of its children holds. */
export interface Part {
  block: Block;
  pieces: Piece[];
}

export interface Piece extends Leaf {
  part: Part;
  /** The same content in the other capture. */
  twin: Piece | null;
}

const LOOSE_IMPORTANCE = 0.2;

/** Every leaf is in one part. Those outside all blocks make a part of their own. */
export function partsOf({ tree, regions, blocks }: Segmented): Part[] {
  const parts = blocks.map((block): Part => ({ block, pieces: [] }));
  const owners = new Array<Part | undefined>(tree.nodes.length);
  regions.forEach(({ nodes }, at) => nodes.forEach(({ order }) => (owners[order] = parts[at])));
  for (const { order, parent } of tree.nodes) owners[order] ??= owners[parent?.order ?? 0];

  const leaves = leavesOf(tree);
  const loose = leaves.map(({ node }) => node).filter(({ order }) => !owners[order]);
  if (loose.length > 0) {
    const facts = { role: 'other', parent: null, importance: LOOSE_IMPORTANCE, record: false } as const;
    parts.push({ block: { ...boxAround(loose), ...facts, text: excerpt(loose, tree) }, pieces: [] });
  }
  for (const leaf of leaves) {
    const part = owners[leaf.node.order] ?? parts[parts.length - 1];
    part.pieces.push({ ...leaf, part, twin: null });
  }
  return parts.filter(({ pieces }) => pieces.length > 0);
}

/** Pairs equal leaves. One that recurs ("Reply", "Add to cart") goes first to the part where its neighbours went. */
export function pairLeaves(before: Part[], after: Part[]): void {
  const pairWithin = (olds: Piece[], news: Piece[], onlyUnique: boolean): void => {
    const [waiting, wanted] = [byContent(olds), byContent(news)];
    for (const [content, pieces] of wanted) {
      const twins = waiting.get(content) ?? [];
      if (onlyUnique && (twins.length > 1 || pieces.length > 1)) continue;
      twins.slice(0, pieces.length).forEach((twin, at) => ([twin.twin, pieces[at].twin] = [pieces[at], twin]));
    }
  };
  const [olds, news] = [before, after].map((parts) => parts.flatMap(({ pieces }) => pieces));
  pairWithin(olds, news, true);
  for (const part of after.filter(({ pieces }) => pieces.some(({ twin }) => !twin)))
    pairWithin(partnerOf(part)?.pieces ?? [], part.pieces, false);
  pairWithin(olds, news, false);
}

function byContent(pieces: Piece[]): Map<string, Piece[]> {
  const groups = new Map<string, Piece[]>();
  for (const piece of pieces) {
    if (!piece.twin && !groups.get(piece.content)?.push(piece)) groups.set(piece.content, [piece]);
  }
  return groups;
}

/** The part of the other capture that has most of this one's leaves. */
export function partnerOf({ pieces }: Part): Part | undefined {
  const weights = new Map<Part, number>();
  for (const { twin, weight } of pieces) if (twin) weights.set(twin.part, (weights.get(twin.part) ?? 0) + weight);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}
