// A linear classifier over several blocks of signals. One expert learns from each block and one from all of them;
// their answers on held-out groups decide how far each is trusted, and that also calibrates the probabilities.
import { encode, widthOf } from './encoders';
import type { Block, Encoder } from './encoders';
import { balanced, expertsOf, groupShares } from './experts';
import type { Lesson } from './experts';
import { stratifiedFolds } from './folds';
import { fitStack } from './stacking';
import type { HeldOutScores } from './stacking';
import { scoreOf, trainSvm } from './svm';
import type { Problem } from './svm';
import { range, sum } from './vectors';

const INNER_FOLDS = 4;
const PRIOR_TRUST = { joint: 2, blocks: 1 };

/** The labels' sizes in a small corpus say little of how common they are, so each is taken to have this many more. */
const PRIOR_EXAMPLES = 50;

export interface Classifier {
  /** `weights` holds one run for each label, in units of `scale`. */
  blocks: { encoder: Encoder; weights: Int8Array; scale: number }[];
  offsets: number[];
}

export function trainClassifier(lessons: Lesson[], labelCount: number): Classifier {
  const { encoders, problems } = expertsOf(lessons, labelCount);
  const prior = [PRIOR_TRUST.joint, ...encoders.map(() => PRIOR_TRUST.blocks / encoders.length)];
  const { trust, offsets } = fitStack(heldOutScores(problems, lessons), prior, labelCount);

  // The experts are linear, so their weighted sum is one set of weights.
  const [joint, ...own] = problems.map((problem) => trainSvm(problem, range(lessons.length)));
  let start = 0;
  const blocks = encoders.map((encoder, block) => {
    const width = widthOf(encoder);
    const merged = new Float32Array(labelCount * width).map((_, at) => {
      const [label, feature] = [Math.floor(at / width), at % width];
      const shared = joint[label][start + feature] / Math.sqrt(encoders.length);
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

function heldOutScores(experts: Problem[], lessons: Lesson[]): HeldOutScores[] {
  const groups = lessons.map(({ group }) => group);
  const weights = balanced(groupShares(lessons), experts[0].labels, PRIOR_EXAMPLES);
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
