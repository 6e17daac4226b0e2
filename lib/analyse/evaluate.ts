// Everything fitted (tags, scaling, vocabulary, trust, calibration) is fitted by `fit`, which sees one training fold.
import { UserError } from '@/lib/errors';
import { groupBy, interleave, seededRandom, shuffled, sum } from '@/lib/learn';
import { answersOf, FOLDS, hasEnoughSites, splitsBy } from './held-out';
import type { Split } from './held-out';
import { fit } from './model';
import { scoresOf } from './report';
import { chooseTrainingSet, counted, countOf, labelsOf, whatIsLacking } from './training-set';
import type { EvaluationOptions, EvaluationReport, Example, HeldOut, NameOf } from './types';

const MIN_PAGES = 4;

/** Shares of each training fold. The whole of it gives the curve's last point. */
const CURVE_SHARES = [1 / 8, 1 / 4, 1 / 2];

/** Leave-one-out trains a model for every example, which takes more than a few minutes past these. */
const MAX_LEFT_OUT = { paper: 5000, layout: 250, full: 250 };
const MAX_LEFT_OUT_TIMES_LABELS = 3000;
const STAND_IN_FOLDS = 10;

interface Plan {
  protocol: EvaluationReport['protocol'];
  warnings: string[];
  /** Null to leave out each example in turn. */
  splits: Split<Example>[] | null;
}

export function evaluate(
  given: Example[],
  options: EvaluationOptions,
  onProgress: (share: number) => void = () => {},
  nameOf: NameOf = String,
): { report: EvaluationReport; heldOut: HeldOut[] } {
  const examples = options.target === 'site' ? given.map((example) => ({ ...example, label: example.site })) : given;
  check(examples, options, nameOf);
  const { protocol, warnings, splits } = planOf(examples, options, nameOf);

  const work = examples.length * (1 + sum(CURVE_SHARES));
  let done = 0;
  const run = ({ training, held }: Split<Example>, share = 1): HeldOut[] => {
    const answers = answersOf(fit(chooseTrainingSet(training, options), options), held);
    onProgress(Math.min(1, (done += held.length * share) / work));
    return answers;
  };

  const heldOut =
    splits?.flatMap((split) => run(split)) ??
    examples.flatMap((example, index) => run({ training: examples.toSpliced(index, 1), held: [example] }));
  const scores = scoresOf(heldOut, examples);

  const curveSplits = splits ?? splitsBy(examples, 'id', options.seed);
  const points = CURVE_SHARES.map((share) => {
    const smaller = curveSplits.map(({ training, held }) => ({
      training: partOf(training, share, options.seed),
      held,
    }));
    const right = smaller.flatMap((split) => run(split, share)).filter(({ truth, predicted }) => truth === predicted);
    return { examples: meanTrainingSize(smaller), accuracy: right.length / examples.length };
  });
  points.push({ examples: splits ? meanTrainingSize(splits) : examples.length - 1, accuracy: scores.accuracy });
  const learningCurve = points.filter((point, index) => point.examples !== points[index + 1]?.examples);
  return { report: { protocol, warnings, ...scores, learningCurve }, heldOut };
}

function check(examples: Example[], options: EvaluationOptions, nameOf: NameOf): void {
  const { protocol, target, method } = options;
  if (protocol === 'by-site' && target === 'site') {
    throw new UserError(
      'invalid',
      'A site that is held out whole cannot be named. Use leave-one-out to predict sites.',
    );
  }
  const lacking = whatIsLacking(examples, options, nameOf);
  if (lacking && target === 'site' && examples.length > 0) {
    const sites = labelsOf(examples).length;
    const cause = sites === 1 ? 'All labelled pages come from one site' : `${sites} sites are too many for ${method}`;
    throw new UserError(
      'conflict',
      `${cause}, so sites cannot be told apart.${sites > 1 ? ' Use the paper method.' : ''}`,
    );
  }
  if (lacking) throw new UserError('conflict', lacking);
  const pages = protocol === 'by-site' ? countOf(examples, 'page') : examples.length;
  if (pages < MIN_PAGES) {
    throw new UserError(
      'conflict',
      `An evaluation needs at least ${MIN_PAGES} labelled pages, and there are ${pages}.`,
    );
  }
}

function planOf(examples: Example[], { protocol, target, method, seed }: EvaluationOptions, nameOf: NameOf): Plan {
  if (protocol === 'leave-one-out') {
    const flattering = 'Leave-one-out flatters: pages of the same site stay in training. New sites will do worse.';
    const warnings = target === 'category' ? [flattering] : [];
    const fewLabels = method === 'paper' || examples.length * labelsOf(examples).length <= MAX_LEFT_OUT_TIMES_LABELS;
    if (fewLabels && examples.length <= MAX_LEFT_OUT[method]) return { protocol, warnings, splits: null };
    warnings.push(
      `The corpus is too large to train ${method} once for each example, so a tenth was left out at a time.`,
    );
    return { protocol, warnings, splits: splitsBy(examples, 'id', seed, STAND_IN_FOLDS) };
  }
  const field = hasEnoughSites(examples) ? 'site' : 'page';
  const warnings = [...groupBy(examples, ({ label }) => label)].flatMap(([label, own]) => {
    const count = countOf(own, field);
    const result = count === 1 ? 'it is never in training when it is tested' : `it is in ${count} of ${FOLDS} folds`;
    return count < FOLDS ? `“${nameOf(label)}” has only ${counted(count, field)}, so ${result}.` : [];
  });
  if (field === 'page') warnings.unshift('Too few sites to hold any out, so pages were: valid for these sites only.');
  return { protocol: `by-${field}`, warnings, splits: splitsBy(examples, field, seed) };
}

/** The same share of every label, and at least one of each. A smaller part lies within a larger. */
function partOf(training: Example[], share: number, seed: number): Example[] {
  const byLabel = groupBy(shuffled(training, seededRandom(seed)), ({ label }) => label);
  return interleave([...byLabel.values()].map((own) => own.slice(0, Math.ceil(own.length * share))));
}

function meanTrainingSize(splits: Split<Example>[]): number {
  return Math.round(sum(splits.map(({ training }) => training.length)) / splits.length);
}
