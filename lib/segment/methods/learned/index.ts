// After Song and others, "Learning Block Importance Models for Web Pages", and Chakrabarti and others,
// "A Graph-Theoretic Approach to Webpage Segmentation".
import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import type { PageNode } from '../../node';
import { nested } from '../../region';
import type { Region } from '../../region';
import type { PageTree } from '../../tree';
import { candidatesOf } from './candidates';
import { choose } from './choose';
import { candidateRow } from './features';

export function learned(tree: PageTree, forest: Forest, listings: PageNode[][], granularity = 5): Region[] {
  const candidates = candidatesOf(tree);
  const odds = 2.5 * 1.6 ** (granularity - 5);
  const chances = candidates
    .map((candidate) => predictForest(forest, candidateRow(candidate, tree)))
    .map((chance) => (chance * odds) / (chance * odds + 1 - chance));
  const chosen = choose(candidates, chances, 0.02)
    .filter(({ chain }) => !listings.flat().includes(chain[0]))
    .map(({ node }) => node);
  return nested([...chosen, ...listings.flat()].map((node) => [node]));
}
