// Weighs several experts' held-out scores into calibrated probabilities: softmax(Σ trust × score + offset).
import { range, softmax, sum } from './vectors';

export interface Stack {
  /** By expert; never negative. */
  trust: number[];
  /** By label. */
  offsets: number[];
}

export interface HeldOutScores {
  /** By expert, then label. */
  scores: number[][];
  label: number;
  weight: number;
}

const PASSES = 40;

/** How firmly the fit is held to the prior. With a handful of examples, the prior is most of the answer. */
const TRUST_PULL = 2;
const OFFSET_PULL = 2;

/** Maximises the likelihood, by Newton steps on one parameter at a time. */
export function fitStack(examples: HeldOutScores[], priorTrust: number[], labelCount: number): Stack {
  const stack = { trust: [...priorTrust], offsets: new Array<number>(labelCount).fill(0) };
  const logits = examples.map(({ scores }) => combine(stack, scores));
  const units = range(labelCount).map((label) => range(labelCount).map((other) => Number(other === label)));

  /** Moves a parameter, whose effect on an example's logits is `effectOn`, and returns by how much. */
  const move = (effectOn: (example: HeldOutScores) => number[], drift: number, pull: number, least: number): number => {
    let slope = pull * drift;
    let curvature = pull;
    examples.forEach((example, index) => {
      const effect = effectOn(example);
      const probabilities = softmax(logits[index]);
      let mean = 0;
      let square = 0;
      for (let label = 0; label < labelCount; label++) {
        mean += probabilities[label] * effect[label];
        square += probabilities[label] * effect[label] ** 2;
      }
      slope += example.weight * (mean - effect[example.label]);
      curvature += example.weight * (square - mean ** 2);
    });
    const step = Math.max(least, -0.5, Math.min(0.5, -slope / curvature));
    examples.forEach((example, index) => {
      effectOn(example).forEach((effect, label) => (logits[index][label] += step * effect));
    });
    return step;
  };

  for (let pass = 0; pass < PASSES; pass++) {
    const { trust, offsets } = stack;
    trust.forEach((value, expert) => {
      trust[expert] += move(({ scores }) => scores[expert], value - priorTrust[expert], TRUST_PULL, -value);
    });
    offsets.forEach((value, label) => (offsets[label] += move(() => units[label], value, OFFSET_PULL, -Infinity)));
  }
  return stack;
}

function combine({ trust, offsets }: Stack, scores: number[][]): number[] {
  return offsets.map((offset, label) => offset + sum(trust.map((weight, expert) => weight * scores[expert][label])));
}
