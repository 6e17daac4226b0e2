import type { Box } from '@/lib/snapshot';
import type { Segmented } from '../blocks';
import { share } from '../features';
import { weightOf } from '../leaves';
import { overlap } from '../region';
import { countBelow, longestRise } from '../sorted';
import type { Change, Comparison } from '../types';
import { pairLeaves, partnerOf, partsOf } from './parts';
import type { Part, Piece } from './parts';

/** What each kind of difference costs a leaf. New words in an old layout cost least, so that redesigns stand out. */
const COST = { newDesign: 1, newLook: 0.7, moved: 0.3, newWords: 0.25 };
/** A part lives on in the other capture when this share of it is found there. */
const SURVIVES = 0.25;
const SAME_PLACE = 0.3;
const NEARBY_PARTS = 30;
const SHIFT_PX = 40;

/** Leaves are compared, not blocks, so that a page which is only cut differently has not changed. */
export function compareSegmented(first: Segmented, second: Segmented): Comparison {
  const [before, after] = [partsOf(first), partsOf(second)];
  pairLeaves(before, after);
  const partners = pairParts(before, after);
  const displaced = displacedPieces(after);
  const changes = new Map<Part, Change>();
  let [cost, total] = [0, 0];

  for (const parts of [after, before]) {
    const isAfter = parts === after;
    const designs = new Set((isAfter ? before : after).flatMap(({ pieces }) => pieces.map(designOf)));
    const costOf = (piece: Piece): number => {
      if (!piece.twin) return designs.has(designOf(piece)) ? COST.newWords : COST.newDesign;
      return (lookOf(piece) === lookOf(piece.twin) ? 0 : COST.newLook) + (displaced.has(piece) ? COST.moved : 0);
    };
    for (const part of parts) {
      const partner = partners.get(part);
      const weight = weightOf(part.pieces);
      const amount = share(
        part.pieces.reduce((sum, piece) => sum + piece.weight * costOf(piece), 0),
        weight,
      );
      const stake = part.block.importance * Math.sqrt(weight);
      cost += stake * amount;
      total += stake;
      if (amount === 0) continue;

      const [old, current] = isAfter ? [partner, part] : [part, partner];
      const isEdit = part.pieces.some((piece) => !piece.twin || lookOf(piece) !== lookOf(piece.twin));
      if (!isEdit && changes.has(current ?? part)) continue;
      const kind = !old ? 'added' : !current ? 'removed' : isEdit ? 'edited' : 'moved';
      const { role, importance, text } = (current ?? part).block;
      changes.set(current ?? part, { kind, role, importance, before: boxOf(old), after: boxOf(current), text });
    }
  }
  return { score: share(cost, total), changes: [...changes.values()].sort((a, b) => b.importance - a.importance) };
}

/** By shared content, or else by standing in the same place. */
function pairParts(before: Part[], after: Part[]): Map<Part, Part> {
  const partners = new Map<Part, Part>();
  for (const part of [...before, ...after]) {
    const kept = weightOf(part.pieces.filter(({ twin }) => twin));
    const partner = partnerOf(part);
    if (partner && kept >= SURVIVES * weightOf(part.pieces)) partners.set(part, partner);
  }
  for (const [part, partner] of [...partners]) if (!partners.has(partner)) partners.set(partner, part);

  const vacant = before.filter((part) => !partners.has(part)).sort((a, b) => a.block.y - b.block.y);
  const tops = vacant.map(({ block }) => block.y);
  for (const part of after.filter((other) => !partners.has(other))) {
    let [best, bestOverlap]: [Part | null, number] = [null, SAME_PLACE];
    const level = countBelow(tops, part.block.y);
    for (const old of vacant.slice(Math.max(level - NEARBY_PARTS, 0), level + NEARBY_PARTS)) {
      const shared = overlap(old.block, part.block);
      if (shared > bestOverlap && !partners.has(old)) [best, bestOverlap] = [old, shared];
    }
    if (best) partners.set(part, best).set(best, part);
  }
  return partners;
}

/** Leaves that went sideways or changed their order. Being pushed down by something new is not a move. */
function displacedPieces(after: Part[]): Set<Piece> {
  const pairs = after
    .flatMap(({ pieces }) => pieces.flatMap((piece) => (piece.twin ? { piece, twin: piece.twin } : [])))
    .sort((a, b) => a.piece.node.order - b.piece.node.order);
  const inOrder = longestRise(pairs.map(({ twin }) => twin.node.order));
  const start = ({ node }: Piece): number => (node.parent ?? node).box.x;
  const moved = pairs.filter(({ piece, twin }, at) => {
    const sideways = Math.min(Math.abs(piece.part.block.x - twin.part.block.x), Math.abs(start(piece) - start(twin)));
    return sideways > SHIFT_PX || (!inOrder.has(at) && Math.abs(piece.node.box.y - twin.node.box.y) > 1);
  });
  return new Set(moved.flatMap(({ piece, twin }) => [piece, twin]));
}

function lookOf({ node: { style, background } }: Piece): string {
  return `${style?.fontSize} ${style?.fontWeight} ${style?.color} ${background}`;
}

function designOf(piece: Piece): string {
  return `${piece.path} ${lookOf(piece)}`;
}

function boxOf(part: Part | undefined): Box | null {
  if (!part) return null;
  const { x, y, width, height } = part.block;
  return { x, y, width, height };
}
