// Linear support vector machines with the squared hinge loss, one label against the rest, by coordinate descent on
// the dual problem (Hsieh and others, 2008).
import { seededRandom, shuffled } from './random';
import { range } from './vectors';
import type { Sparse } from './vectors';

const MAX_PASSES = 30;
const TOLERANCE = 0.1;

/** The value of the constant feature whose weight is the bias. */
const BIAS_FEATURE = 0.5;

export interface Problem {
  rows: Sparse[];
  width: number;
  labels: number[];
  labelCount: number;
  /** What it costs to get each row wrong. */
  costs: number[];
}

/** For each label, `width` weights and then its bias. */
export function trainSvm(problem: Problem, members: number[]): Float32Array[] {
  const squares = problem.rows.map(({ values }) => values.reduce((total, value) => total + value * value, 0));
  return range(problem.labelCount).map((label) => separate(problem, members, label, squares));
}

export function scoreOf(weights: Float32Array, { indices, values }: Sparse): number {
  let score = weights[weights.length - 1];
  for (let at = 0; at < indices.length; at++) score += weights[indices[at]] * values[at];
  return score;
}

function separate({ rows, width, labels, costs }: Problem, members: number[], label: number, squares: number[]) {
  const weights = new Float32Array(width + 1);
  const duals = new Float64Array(rows.length);
  const random = seededRandom(label);
  let active = members;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const stillActive: number[] = [];
    let worst = 0;
    for (const row of shuffled(active, random)) {
      const sign = labels[row] === label ? 1 : -1;
      const softness = 0.5 / costs[row];
      const gradient = sign * scoreOf(weights, rows[row]) - 1 + softness * duals[row];
      // A row well outside the margin rests until the others have settled.
      if (duals[row] > 0 || gradient < TOLERANCE) stillActive.push(row);
      if (duals[row] === 0 && gradient >= 0) continue;
      worst = Math.max(worst, Math.abs(gradient));
      const step = Math.max(-duals[row], -gradient / (squares[row] + BIAS_FEATURE ** 2 + softness));
      duals[row] += step;
      add(weights, rows[row], sign * step);
    }
    if (worst < TOLERANCE && active.length === members.length) break;
    active = worst < TOLERANCE ? members : stillActive;
  }
  return weights;
}

function add(weights: Float32Array, { indices, values }: Sparse, times: number): void {
  for (let at = 0; at < indices.length; at++) weights[indices[at]] += times * values[at];
  weights[weights.length - 1] += times * BIAS_FEATURE ** 2;
}
