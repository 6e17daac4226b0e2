import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { area } from '@/lib/snapshot';
import { hintFeatures, measurer, share } from '../../features';
import type { Features } from '../../features';
import { borderCount, hasOwnBackground } from '../../looks';
import type { PageNode } from '../../node';
import { overlap } from '../../region';
import type { PageTree } from '../../tree';
import type { Candidate } from './candidates';

/** The wrappers of a candidate that have the same box, and that box's place among the others. */
interface Outline {
  nodes: PageNode[];
  place: number;
  all: PageNode[][];
  candidate: Candidate;
  page: PageTree;
}

const SAME_BOX = 0.97;
const size = (nodes: PageNode[] | undefined): number => (nodes ? area(nodes[0].box) : 0);

const FEATURES: Features<Outline> = {
  place: ({ place }) => place,
  placeFromEnd: ({ place, all }) => all.length - place,
  wrappers: ({ nodes }) => nodes.length,
  wrapperShare: ({ nodes, candidate }) => nodes.length / candidate.chain.length,
  ofOuter: ({ nodes, all, place }) => share(size(nodes), size(all[place - 1])),
  ofOutermost: ({ nodes, all }) => share(size(nodes), size(all[0])),
  innerShare: ({ nodes, all, place }) => share(size(all[place + 1]), size(nodes)),
  widthShare: ({ nodes, page }) => nodes[0].box.width / page.width,
  outermostWidthShare: ({ all, page }) => all[0][0].box.width / page.width,
  heightShare: ({ nodes, page }) => nodes[0].box.height / page.height,
  background: ({ nodes }) => nodes.some(hasOwnBackground),
  borders: ({ nodes }) => nodes.some((node) => borderCount(node) > 0),
  hasId: ({ nodes }) => nodes.some(({ attributes }) => attributes.id),
  inline: ({ nodes }) => nodes[0].inline,
  isList: ({ nodes }) => nodes.some(({ tag }) => tag === 'UL'),
  linkDensity: ({ nodes }) => share(nodes[0].linkChars, nodes[0].chars),
  chars: ({ nodes }) => nodes[0].chars,
  ...hintFeatures('is', ({ nodes }) => nodes.reduce((all, { hints }) => all | hints, 0), [
    'header',
    'footer',
    'navigation',
    'main',
    'wrapper',
  ]),
};

export const OUTLINE_FEATURES = Object.keys(FEATURES);
const measure = measurer(FEATURES);

/** The distinct boxes that could stand for a candidate, such as a full-width band and the centred column inside it. */
export function outlinesOf(candidate: Candidate, page: PageTree): { node: PageNode; row: number[] }[] {
  const all: PageNode[][] = [];
  for (const node of candidate.chain) {
    const last = all.at(-1);
    if (last && overlap(last[0].box, node.box) > SAME_BOX) last.push(node);
    else all.push([node]);
  }
  return all.map((nodes, place) => ({ node: nodes[0], row: measure({ nodes, place, all, candidate, page }) }));
}

export function outlineOf(candidate: Candidate, page: PageTree, forest: Forest): PageNode {
  const scored = outlinesOf(candidate, page).map(({ node, row }) => ({ node, chance: predictForest(forest, row) }));
  return scored.reduce((best, other) => (other.chance > best.chance ? other : best)).node;
}
