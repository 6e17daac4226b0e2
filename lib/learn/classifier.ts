// A linear classifier over several blocks of signals. One expert learns from each block and one from all of them;
// their answers on held-out groups decide how far each is trusted, and that also calibrates the probabilities.
import { encode, fitEncoder, widthOf } from './encoders';
import type { Block, Encoder } from './encoders';
import { stratifiedFolds } from './folds';
import { fitStack } from './stacking';
import type { HeldOutScores } from './stacking';
import { scoreOf, trainSvm } from './svm';
import type { Problem } from './svm';
import { groupBy, range, sum } from './vectors';
import type { Sparse } from './vectors';

const INNER_FOLDS = 4;
const COST = 1;
const PRIOR_TRUST = { joint: 2, blocks: 1 };

export interface Lesson {
  blocks: Block[];
  label: number;
  /** Examples of one group are alike for reasons other than their label, and are held out together. */
  group: string;
}

export interface Classifier {
  /** `weights` holds one run for each label, in units of `scale`. */
  blocks: { encoder: Encoder; weights: Int8Array; scale: number }[];
  offsets: number[];
}

export function trainClassifier(lessons: Lesson[], labelCount: number): Classifier {
  const labels = lessons.map(({ label }) => label);
  const groups = lessons.map(({ group }) => group);
  const columns = lessons[0].blocks.map((_, block) => lessons.map(({ blocks }) => blocks[block]));
  const encoders = columns.map((column) => fitEncoder(column, groups));
  const shares = groupShares(lessons);
  const common = { labels, labelCount, costs: balanced(shares, labels).map((weight) => COST * weight) };
  const singles = encoders.map((encoder, block): Problem => {
    return { ...common, width: widthOf(encoder), rows: columns[block].map((value) => encode(encoder, value)) };
  });
  const experts = [joined(singles), ...singles];

  const prior = [PRIOR_TRUST.joint, ...singles.map(() => PRIOR_TRUST.blocks / singles.length)];
  const { trust, offsets } = fitStack(heldOutScores(experts, groups, shares), prior, labelCount);

  // The experts are linear, so their weighted sum is one set of weights.
  const [joint, ...own] = experts.map((expert) => trainSvm(expert, range(lessons.length)));
  let start = 0;
  const blocks = encoders.map((encoder, block) => {
    const { width } = singles[block];
    const merged = new Float32Array(labelCount * width).map((_, at) => {
      const [label, feature] = [Math.floor(at / width), at % width];
      const shared = joint[label][start + feature] / Math.sqrt(singles.length);
      return trust[0] * shared + trust[block + 1] * own[block][label][feature];
    });
    start += width;
    return { encoder, ...quantised(merged) };
  });
  const biasOf = (label: number): number => sum([joint, ...own].map((svm, at) => trust[at] * svm[label].at(-1)!));
  return { blocks, offsets: offsets.map((offset, label) => offset + biasOf(label)) };
}

/** One logit for each label. */
export function logitsOf(classifier: Classifier, blocks: Block[]): number[] {
  const logits = [...classifier.offsets];
  classifier.blocks.forEach(({ encoder, weights, scale }, block) => {
    const { indices, values } = encode(encoder, blocks[block]);
    for (let label = 0, start = 0; label < logits.length; label++, start += widthOf(encoder)) {
      for (let at = 0; at < indices.length; at++) logits[label] += scale * weights[start + indices[at]] * values[at];
    }
  });
  return logits;
}

/** How much each measure, or each token, of a block adds to a weighted sum of the logits. */
export function contributions(classifier: Classifier, block: number, value: Block, mix: number[]): Map<number, number> {
  const { encoder, weights, scale } = classifier.blocks[block];
  const { indices, values } = encode(encoder, value);
  return new Map(
    Array.from(indices, (feature, at) => [
      'tokens' in encoder ? encoder.tokens[feature] : feature,
      scale * values[at] * sum(mix.map((share, label) => share * weights[label * widthOf(encoder) + feature])),
    ]),
  );
}

/** A group's n examples of one label count as √n, so that one large site does not define a label. */
function groupShares(lessons: Lesson[]): number[] {
  const keyOf = ({ label, group }: Lesson): string => `${label} ${group}`;
  const alike = groupBy(lessons, keyOf);
  return lessons.map((lesson) => 1 / Math.sqrt(alike.get(keyOf(lesson))!.length));
}

/** Gives every label the same total weight. */
function balanced(weights: number[], labels: number[]): number[] {
  const totals = new Map<number, number>();
  labels.forEach((label, index) => totals.set(label, (totals.get(label) ?? 0) + weights[index]));
  const each = sum(weights) / totals.size;
  return weights.map((weight, index) => (weight * each) / totals.get(labels[index])!);
}

/** The blocks side by side, scaled back to unit length. */
function joined(problems: Problem[]): Problem {
  const rows = problems[0].rows.map((_, row): Sparse => {
    const size = sum(problems.map((problem) => problem.rows[row].indices.length));
    const result = { indices: new Uint32Array(size), values: new Float32Array(size) };
    let [filled, start] = [0, 0];
    for (const { rows, width } of problems) {
      const { indices, values } = rows[row];
      for (let at = 0; at < indices.length; at++, filled++) {
        result.indices[filled] = start + indices[at];
        result.values[filled] = values[at] / Math.sqrt(problems.length);
      }
      start += width;
    }
    return result;
  });
  return { ...problems[0], rows, width: sum(problems.map(({ width }) => width)) };
}

function heldOutScores(experts: Problem[], groups: string[], weights: number[]): HeldOutScores[] {
  const { labels } = experts[0];
  const folds = stratifiedFolds(labels, groups, INNER_FOLDS, 0);
  return range(INNER_FOLDS).flatMap((fold) => {
    const training = range(labels.length).filter((index) => folds[index] !== fold);
    const taught = new Set(training.map((index) => labels[index]));
    // An example whose label the fold never saw says nothing about the experts.
    const held = range(labels.length).filter((index) => folds[index] === fold && taught.has(labels[index]));
    if (held.length === 0 || taught.size < 2) return [];
    const svms = experts.map((expert) => trainSvm(expert, training));
    return held.map((index) => ({
      scores: svms.map((svm, expert) => svm.map((ofLabel) => scoreOf(ofLabel, experts[expert].rows[index]))),
      label: labels[index],
      weight: weights[index],
    }));
  });
}

function quantised(weights: Float32Array): { weights: Int8Array; scale: number } {
  const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127;
  return { weights: new Int8Array(weights.map((weight) => Math.round(weight / scale))), scale };
}
