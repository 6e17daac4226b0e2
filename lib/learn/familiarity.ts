// Tells whether a vector is like anything seen in training, without keeping the training vectors.
import { stratifiedFolds } from './folds';
import { argmax, groupBy, quantile, range } from './vectors';

const CENTRES_PER_LABEL = 6;
const ROUNDS = 3;

/** The floor is `SLACK` times the similarity that all held-out examples reach, but for the oddest share. */
const ODDEST_SHARE = 0.02;
const SLACK = 0.85;

/** The floor is capped, since a few examples, or a single site's, understate how much ordinary pages vary. */
const HIGHEST_FLOOR = 0.4;

export interface Familiarity {
  centres: Uint8Array[];
  /** A vector less similar than this to every centre is unfamiliar. */
  floor: number;
}

/** Σ min / Σ max. */
export function histogramOverlap(a: Uint8Array, b: Uint8Array): number {
  let total = 0;
  let apart = 0;
  for (let at = 0; at < a.length; at++) {
    total += a[at] + b[at];
    apart += Math.abs(a[at] - b[at]);
  }
  return total > 0 ? (total - apart) / (total + apart) : 0;
}

export function fitFamiliarity(vectors: Uint8Array[], labels: number[], groups: string[]): Familiarity {
  const centresOf = (members: number[]): Uint8Array[] =>
    [...groupBy(members, (index) => labels[index]).values()].flatMap((ofLabel) =>
      kMeans(ofLabel.map((index) => vectors[index])),
    );
  const all = range(vectors.length);
  const halves = stratifiedFolds(labels, groups, 2, 0);
  const others = [1, 0].map((half) => centresOf(all.filter((index) => halves[index] === half)));
  const heldOut = all.map((index) => nearness(others[halves[index]], vectors[index]));
  return { centres: centresOf(all), floor: Math.min(HIGHEST_FLOOR, SLACK * quantile(heldOut, ODDEST_SHARE)) };
}

export function isFamiliar({ centres, floor }: Familiarity, vector: Uint8Array): boolean {
  return centres.some((centre) => histogramOverlap(centre, vector) >= floor);
}

function nearness(centres: Uint8Array[], vector: Uint8Array): number {
  return Math.max(0, ...centres.map((centre) => histogramOverlap(centre, vector)));
}

function kMeans(vectors: Uint8Array[]): Uint8Array[] {
  const count = Math.min(CENTRES_PER_LABEL, vectors.length);
  let centres = range(count).map((index) => vectors[Math.floor((index * vectors.length) / count)]);
  for (let round = 0; round < ROUNDS; round++) {
    const clusters = groupBy(vectors, (vector) => argmax(centres.map((centre) => histogramOverlap(centre, vector))));
    centres = [...clusters.values()].map(meanOf);
  }
  return centres;
}

function meanOf(vectors: Uint8Array[]): Uint8Array {
  const sums = new Uint32Array(vectors[0].length);
  for (const vector of vectors) for (let at = 0; at < vector.length; at++) sums[at] += vector[at];
  return Uint8Array.from(sums, (total) => Math.round(total / vectors.length));
}
