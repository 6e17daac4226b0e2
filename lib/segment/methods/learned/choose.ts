import { area } from '@/lib/snapshot';
import { share } from '../../features';
import type { Candidate } from './candidates';

/** A likely candidate, in a tree of only those. */
interface Choice {
  candidate: Candidate;
  parent: number;
  probability: number;
  /** What it holds outside the choices below it, by characters and by area. */
  own: [number, number];
}

const MOST_CHOICES = 150;
const LEAST_PROBABILITY = 0.04;
const MOST_PASSES = 4;

/**
 * The candidates that make the best partition, given each one's chance of being a block. A threshold would take
 * neither of two rival wrappers, or both. This turns candidates on and off while the expected BCubed F rises.
 */
export function choose(candidates: Candidate[], probabilities: number[], cost = 0.002, thr = 0.5): Candidate[] {
  const choices = likeliest(candidates, probabilities);
  const chosen = choices.map(({ probability }, at) => at > 0 && probability > 0.5);
  const measures = [0, 1].map((measure) =>
    expectation(
      choices,
      choices.map(({ own }) => own[measure]),
    ),
  );
  const worth = (): number =>
    measures[0](chosen) +
    measures[1](chosen) +
    cost * choices.reduce((sum, { probability }, at) => sum + (chosen[at] ? probability - thr : 0), 0);
  let best = worth();
  const attempt = (...flips: number[]): void => {
    for (const at of flips) chosen[at] = !chosen[at];
    const value = worth();
    if (value > best) best = value;
    else for (const at of flips) chosen[at] = !chosen[at];
  };
  for (let pass = 0, before = -Infinity; pass < MOST_PASSES && best > before; pass++) {
    before = best;
    for (let at = 1; at < choices.length; at++) {
      attempt(at);
      const { parent } = choices[at];
      if (parent > 0 && chosen[at] !== chosen[parent]) attempt(at, parent);
    }
  }
  return choices.filter((_, at) => chosen[at]).map(({ candidate }) => candidate);
}

function likeliest(candidates: Candidate[], probabilities: number[]): Choice[] {
  const floor = Math.max(probabilities.toSorted((a, b) => b - a)[MOST_CHOICES] ?? 0, LEAST_PROBABILITY);
  const choices: Choice[] = [];
  const holders: number[] = [];
  for (const candidate of candidates) {
    const parent = candidate.parent ? holders[candidate.parent.index] : -1;
    const probability = parent < 0 ? 0 : probabilities[candidate.index];
    holders.push(parent < 0 || probability > floor ? choices.length : parent);
    if (holders[candidate.index] === parent) continue;
    const own: Choice['own'] = [candidate.node.chars, area(candidate.node.box)];
    choices.push({ candidate, parent, probability, own });
    if (parent >= 0)
      choices[parent].own = choices[parent].own.map((weight, at) => Math.max(weight - own[at], 0)) as Choice['own'];
  }
  return choices;
}

/** Two points share a true block when no choice on the way from one to the other is a block. */
function expectation(choices: Choice[], own: number[]): (chosen: boolean[]) => number {
  const count = choices.length;
  // The expected weight of the true segment around each choice's own part, and its chance of being in any block.
  const reach = [...own];
  for (let at = count - 1; at > 0; at--) reach[choices[at].parent] += (1 - choices[at].probability) * reach[at];
  const size = [...reach];
  const covered = choices.map(() => 0);
  for (let at = 1; at < count; at++) {
    const { parent, probability } = choices[at];
    size[at] += (1 - probability) * (size[parent] - (1 - probability) * reach[at]);
    covered[at] = probability + (1 - probability) * covered[parent];
  }
  const trueTotal = own.reduce((sum, weight, at) => sum + weight * covered[at], 0);
  const [weight, near, nearShare, pairs, pairShares] = Array.from({ length: 5 }, () => new Float64Array(count));

  return (chosen) => {
    for (let at = 0; at < count; at++) {
      weight[at] = near[at] = own[at];
      nearShare[at] = share(own[at], size[at]);
      pairs[at] = own[at] * own[at] * covered[at];
      pairShares[at] = own[at] * nearShare[at] * covered[at];
    }
    let [precision, recall, total] = [0, 0, 0];
    for (let at = count - 1; at > 0; at--) {
      const { parent, probability } = choices[at];
      if (chosen[at]) {
        precision += share(pairs[at], weight[at]);
        recall += pairShares[at];
        total += weight[at];
        continue;
      }
      const joined = (1 - probability) * covered[parent];
      pairs[parent] += pairs[at] + 2 * joined * near[at] * near[parent];
      pairShares[parent] += pairShares[at] + joined * (near[at] * nearShare[parent] + nearShare[at] * near[parent]);
      weight[parent] += weight[at];
      near[parent] += (1 - probability) * near[at];
      nearShare[parent] += (1 - probability) * nearShare[at];
    }
    const [p, r] = [share(precision, total), share(recall, trueTotal)];
    return share(2 * p * r, p + r);
  };
}
