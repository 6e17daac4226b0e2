// After Song and others, "Learning Block Importance Models for Web Pages", and Chakrabarti and others,
// "A Graph-Theoretic Approach to Webpage Segmentation".
import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { landmarkOf } from '../../landmarks';
import type { PageNode } from '../../node';
import { nested, overlap } from '../../region';
import type { Region } from '../../region';
import type { PageTree } from '../../tree';
import { candidatesOf } from './candidates';
import type { Candidate } from './candidates';
import { choose } from './choose';
import { candidateRow } from './features';
import { outlineOf } from './outline';

export interface LearnedModel {
  /** Is this candidate a block? */
  blocks: Forest;
  /** Is this the wrapper to draw it by? */
  outlines: Forest;
}

const DEFAULT_GRANULARITY = 5;
/** Rival wrappers share one block's chance between them, so the odds are raised. */
const ODDS = 2;
const ODDS_PER_STEP = 1.9;
const LANDMARK_CHANCE = 0.9;
const SAME_BOX = 0.93;

export function learned(
  tree: PageTree,
  model: LearnedModel,
  listings: PageNode[][],
  granularity = DEFAULT_GRANULARITY,
): Region[] {
  const candidates = candidatesOf(tree);
  const records = granularity >= DEFAULT_GRANULARITY ? listings.flat() : [];
  const inRecord = new Uint8Array(tree.nodes.length);
  for (const { order, end } of records)
    inRecord.fill(1, order, granularity > DEFAULT_GRANULARITY + 2 ? order + 1 : end);
  const inProse = new Set(granularity > DEFAULT_GRANULARITY + 2 ? [] : candidates.flatMap(proseWithin));

  const odds = ODDS * ODDS_PER_STEP ** (granularity - DEFAULT_GRANULARITY);
  const chances = candidates.map((candidate) => {
    if (inProse.has(candidate) || candidate.chain.some(({ order }) => inRecord[order])) return 0;
    const declared = candidate.chain.some((node) => landmarkOf(node, tree));
    const chance = Math.max(predictForest(model.blocks, candidateRow(candidate, tree)), declared ? LANDMARK_CHANCE : 0);
    return (chance * odds) / (chance * odds + 1 - chance);
  });
  const chosen = choose(candidates, chances).map((candidate) => outlineOf(candidate, tree, model.outlines));
  return withoutDoubles([...chosen, ...records]);
}

/** The paragraphs and bullet lists of running text, which a reader takes as one whole. */
function proseWithin({ children }: Candidate): Candidate[] {
  const prose = children.filter(
    ({ chain, node }) => /^(P|UL|OL|H[2-6])$/.test(chain[0].tag) && node.linkChars < node.chars / 3,
  );
  return prose.filter(({ chain }) => chain[0].tag === 'P').length >= 2 ? prose : [];
}

/** Of two blocks that look like one, the outer stays. */
function withoutDoubles(nodes: PageNode[]): Region[] {
  const distinct = nested(nodes.map((node) => [node])).filter(
    ({ box, parent }) => !parent || overlap(box, parent.box) < SAME_BOX,
  );
  return nested(distinct.map((region) => region.nodes));
}
