// Average-link clustering with no number of clusters given, in about linear time: only pairs that MinHash brings
// together are compared, and two clusters are compared through a few members of each.
import { groupBy, range } from './vectors';
import type { Sparse } from './vectors';

const BANDS = 32;
const WITNESSES = 6;
const ROUNDS = 2;

export type WeightedBag = Sparse<ArrayLike<number>>;
type Similarity = (a: number, b: number) => number;

/** Σ min / Σ max. */
export function bagOverlap(a: WeightedBag, b: WeightedBag): number {
  let shared = 0;
  let total = 0;
  let other = 0;
  for (let at = 0; at < a.indices.length; at++) {
    total += a.values[at];
    while (other < b.indices.length && b.indices[other] < a.indices[at]) other++;
    if (b.indices[other] === a.indices[at]) shared += Math.min(a.values[at], b.values[other]);
  }
  for (let at = 0; at < b.values.length; at++) total += b.values[at];
  return shared > 0 ? shared / (total - shared) : 0;
}

/** Clusters of indices into `bags`, largest first. Items with no tokens in common are never brought together. */
export function cluster(bags: WeightedBag[], similarity: Similarity, threshold: number): number[][] {
  const links = candidatePairs(bags)
    .map(([a, b]) => ({ a, b, strength: similarity(a, b) }))
    .filter(({ strength }) => strength >= threshold)
    .sort((first, second) => second.strength - first.strength);
  const clusterOf = range(bags.length).map((item) => [item]);
  // Clusters that were refused early on may qualify once they have grown.
  for (let round = 0; round < ROUNDS; round++) {
    const refused = new Set<number>();
    for (const { a, b } of links) {
      const [large, small] = [clusterOf[a], clusterOf[b]].sort((x, y) => y.length - x.length || x[0] - y[0]);
      const pair = large[0] * bags.length + small[0];
      if (large === small || refused.has(pair)) continue;
      if (meanSimilarity(large, small, similarity) < threshold) refused.add(pair);
      else for (const item of small) (clusterOf[item] = large).push(item);
    }
  }
  return [...new Set(clusterOf)].sort((a, b) => b.length - a.length);
}

/** The mean similarity between two clusters, estimated from a few evenly spaced members of each. */
export function meanSimilarity(these: number[], those: number[], similarity: Similarity): number {
  const [some, others] = [evenSample(these, WITNESSES), evenSample(those, WITNESSES)];
  let total = 0;
  for (const a of some) for (const b of others) total += similarity(a, b);
  return total / (some.length * others.length);
}

export function evenSample<Item>(items: Item[], most: number): Item[] {
  return items.length <= most ? items : range(most).map((at) => items[Math.floor((at * items.length) / most)]);
}

/** In each band, items with the same two least hashes share a bucket. Each is paired with the one before it there. */
function candidatePairs(bags: WeightedBag[]): [number, number][] {
  const items = range(bags.length).filter((item) => bags[item].indices.length > 0);
  const pairs = new Set<number>();
  for (let band = 0; band < BANDS; band++) {
    const bucketOf = (item: number): number => leastHash(bags[item], 2 * band) ^ leastHash(bags[item], 2 * band + 1);
    for (const bucket of groupBy(items, bucketOf).values()) {
      // A stride that changes with the band gives an item other partners each time.
      const stride = 1 + (band % Math.min(4, Math.max(1, bucket.length - 1)));
      for (let at = stride; at < bucket.length; at++) pairs.add(bucket[at - stride] * bags.length + bucket[at]);
    }
  }
  return Array.from(pairs, (pair) => [Math.floor(pair / bags.length), pair % bags.length]);
}

function leastHash({ indices }: WeightedBag, seed: number): number {
  const salt = Math.imul(seed + 1, 0x9e3779b9);
  let least = 0x7fffffff;
  for (let at = 0; at < indices.length; at++) {
    const mixed = Math.imul(indices[at] ^ salt, 0x85ebca6b);
    const hash = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
    if (hash < least) least = hash;
  }
  return least;
}
