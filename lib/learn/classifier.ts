// A linear classifier over several feature sets, by stacking. One expert learns from each set, and one from all of
// them. Their scores on held-out groups decide how far each is trusted, which also calibrates the probabilities.
import { encode, widthOf } from './encoders';
import type { Encoder, FeatureSet } from './encoders';
import { balanced, expertsOf, groupShares } from './experts';
import type { TrainingExample } from './experts';
import { stratifiedFolds } from './folds';
import { fitStack, stackedLogits } from './stacking';
import type { HeldOutScores, Stack } from './stacking';
import { trainSvm } from './svm';
import type { SvmProblem } from './svm';
import { range, softmax, sum } from './vectors';

const INNER_FOLDS = 4;
const PRIOR_TRUST = { joint: 2, singles: 1 };

/** A label's size in a small corpus says little about how common it is, so each counts as this many examples larger. */
const PRIOR_EXAMPLES = 50;

export interface Classifier {
  /**
   * One entry for each feature set; stored models fix this field's name. `weights` holds the first label's weights,
   * then the second's and so on, in units of `scale`.
   */
  blocks: { encoder: Encoder; weights: Int8Array; scale: number }[];
  offsets: number[];
}

export interface Trained {
  classifier: Classifier;
  /** By example, its logits from experts that never saw its group. One is left out when no other fold has its label. */
  heldOut: Map<number, number[]>;
}

export function trainClassifier(examples: TrainingExample[], labelCount: number): Trained {
  const { encoders, problems } = expertsOf(examples, labelCount);
  const { stack, heldOut } = stackOf(problems, examples);
  const { trust, offsets } = stack;

  // The experts are linear, so their weighted sum is one set of weights.
  const experts = problems.map((problem) => trainSvm(problem, range(examples.length)));
  const [joint, ...singles] = experts;
  let start = 0;
  const blocks = encoders.map((encoder, set) => {
    const width = widthOf(encoder);
    const merged = new Float32Array(labelCount * width);
    for (let feature = 0; feature < width; feature++) {
      for (let label = 0; label < labelCount; label++) {
        const shared = joint.weight(label, start + feature) / Math.sqrt(encoders.length);
        merged[label * width + feature] = trust[0] * shared + trust[set + 1] * singles[set].weight(label, feature);
      }
    }
    start += width;
    return { encoder, ...quantised(merged) };
  });
  const biasOf = (label: number): number => sum(experts.map((expert, at) => trust[at] * expert.bias(label)));
  return {
    classifier: { blocks, offsets: offsets.map((offset, label) => offset + biasOf(label)) },
    heldOut: new Map(heldOut.map(({ index, scores }) => [index, stackedLogits(stack, scores)])),
  };
}

/**
 * Each label's probability for each example, by experts that never saw the example's group. These come from the scores
 * that training computes anyway, so they cost less than one training. An example is left out when no other fold has
 * its label.
 */
export function heldOutProbabilities(examples: TrainingExample[], labelCount: number): Map<number, number[]> {
  const { stack, heldOut } = stackOf(expertsOf(examples, labelCount).problems, examples);
  return new Map(heldOut.map(({ index, scores }) => [index, softmax(stackedLogits(stack, scores))]));
}

/** One logit for each label. */
export function logitsOf(classifier: Classifier, featureSets: FeatureSet[]): number[] {
  const logits = [...classifier.offsets];
  classifier.blocks.forEach(({ encoder, weights, scale }, set) => {
    const { indices, values } = encode(encoder, featureSets[set]);
    for (let label = 0, start = 0; label < logits.length; label++, start += widthOf(encoder)) {
      let logit = logits[label];
      for (let at = 0; at < indices.length; at++) logit += scale * weights[start + indices[at]] * values[at];
      logits[label] = logit;
    }
  });
  return logits;
}

/** How much each measure, or each token, of one feature set adds to the sum of the logits weighted by `mix`. */
export function contributions(
  classifier: Classifier,
  set: number,
  features: FeatureSet,
  mix: number[],
): Map<number, number> {
  const { encoder, weights, scale } = classifier.blocks[set];
  const { indices, values } = encode(encoder, features);
  return new Map(
    Array.from(indices, (feature, at) => [
      'tokens' in encoder ? encoder.tokens[feature] : feature,
      scale * values[at] * sum(mix.map((share, label) => share * weights[label * widthOf(encoder) + feature])),
    ]),
  );
}

function stackOf(problems: SvmProblem[], examples: TrainingExample[]): { stack: Stack; heldOut: HeldOutScores[] } {
  const [{ labelCount }, ...singles] = problems;
  const prior = [PRIOR_TRUST.joint, ...singles.map(() => PRIOR_TRUST.singles / singles.length)];
  const heldOut = heldOutScores(problems, examples);
  return { stack: fitStack(heldOut, prior, labelCount), heldOut };
}

function heldOutScores(problems: SvmProblem[], examples: TrainingExample[]): HeldOutScores[] {
  const { labels, labelCount } = problems[0];
  const groups = examples.map(({ group }) => group);
  const weights = balanced(groupShares(examples), labels, PRIOR_EXAMPLES);
  const folds = stratifiedFolds(labels, groups, INNER_FOLDS, 0);
  const everyLabel = range(labelCount);
  return range(INNER_FOLDS).flatMap((fold) => {
    const training = range(labels.length).filter((index) => folds[index] !== fold);
    const taught = new Set(training.map((index) => labels[index]));
    // An example whose label the experts never saw says nothing about how good they are.
    const test = range(labels.length).filter((index) => folds[index] === fold && taught.has(labels[index]));
    if (test.length === 0 || taught.size < 2) return [];
    const byExpert = problems.map((problem) => {
      const expert = trainSvm(problem, training);
      return test.map((index) => expert.scores(problem.rows[index], everyLabel));
    });
    return test.map((index, at) => ({
      index,
      scores: byExpert.map((scores) => scores[at]),
      label: labels[index],
      weight: weights[index],
    }));
  });
}

export function quantised(weights: Float32Array): { weights: Int8Array; scale: number } {
  const scale = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9) / 127;
  return { weights: new Int8Array(weights.map((weight) => Math.round(weight / scale))), scale };
}
