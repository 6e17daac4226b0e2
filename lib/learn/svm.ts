// Linear support vector machines with the squared hinge loss, one label against the rest, by coordinate descent on
// the dual problem (Hsieh and others, 2008).
import { seededRandom, shuffled } from './random';
import { range, squaredLength } from './vectors';
import type { Sparse } from './vectors';

const MAX_PASSES = 30;
const TOLERANCE = 0.2;
const RESTING_MARGIN = 0.2;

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

interface Machine {
  label: number;
  weights: Float32Array;
  duals: Float64Array;
  /** Rows well outside the margin rest until the others have settled. */
  resting: Uint8Array;
  /** The largest violation in the current pass. */
  worst: number;
  /** Whether the current pass began with no row resting. */
  thorough: boolean;
}

/** For each label, `width` weights and then its bias. */
export function trainSvm(problem: Problem, members: number[]): Float32Array[] {
  const { rows, width, labelCount } = problem;
  const squares = rows.map(({ values }) => squaredLength(values) + BIAS_FEATURE ** 2);
  const machines = range(labelCount).map((label): Machine => {
    const [duals, resting] = [new Float64Array(rows.length), new Uint8Array(rows.length)];
    return { label, weights: new Float32Array(width + 1), duals, resting, worst: 0, thorough: true };
  });
  const random = seededRandom(0);
  for (let pass = 0, running = machines; pass < MAX_PASSES && running.length > 0; pass++) {
    // All labels take a row in turn, while it is in the processor's cache.
    for (const row of shuffled(members, random)) {
      for (const machine of running) if (!machine.resting[row]) descend(machine, problem, row, squares[row]);
    }
    running = running.filter(({ worst, thorough }) => worst >= TOLERANCE || !thorough);
    for (const machine of running) {
      machine.thorough = machine.worst < TOLERANCE;
      if (machine.thorough) machine.resting.fill(0);
      machine.worst = 0;
    }
  }
  return machines.map(({ weights }) => weights);
}

export function scoreOf(weights: Float32Array, { indices, values }: Sparse): number {
  let score = weights[weights.length - 1];
  for (let at = 0; at < indices.length; at++) score += weights[indices[at]] * values[at];
  return score;
}

function descend(machine: Machine, { rows, labels, costs }: Problem, row: number, square: number): void {
  const { weights, duals } = machine;
  const sign = labels[row] === machine.label ? 1 : -1;
  const softness = 0.5 / costs[row];
  const gradient = sign * scoreOf(weights, rows[row]) - 1 + softness * duals[row];
  if (duals[row] === 0 && gradient >= 0) {
    machine.resting[row] = Number(gradient > RESTING_MARGIN);
    return;
  }
  machine.worst = Math.max(machine.worst, Math.abs(gradient));
  const step = Math.max(-duals[row], -gradient / (square + softness));
  duals[row] += step;
  add(weights, rows[row], sign * step);
}

function add(weights: Float32Array, { indices, values }: Sparse, times: number): void {
  for (let at = 0; at < indices.length; at++) weights[indices[at]] += times * values[at];
  weights[weights.length - 1] += times * BIAS_FEATURE ** 2;
}
