// An evaluation: its scores, its learning curve, and what they mean.
import { evenSample, groupBy, interleave, mean, seededRandom, shuffled, sum } from '@/lib/learn';
import { planEvaluation } from './evaluation-plan';
import { categoriesAmong } from './examples';
import { adviceOf, headlineOf } from './headline';
import { answersOf, fit } from './model';
import { recallsOf } from './report';
import { runPlan } from './run-plan';
import { splitsBy } from './splits';
import type { Split } from './splits';
import { chooseTrainingSet } from './training-set';
import {
  NONE,
  type EvaluationRecipe,
  type EvaluationReport,
  type Example,
  type HeldOut,
  type TurningAway,
} from './types';

/** The learning curve trains on these shares of each training fold. The whole fold gives its last point. */
const CURVE_SHARES = [1 / 8, 1 / 4, 1 / 2];
/** Leaving categories out takes a model for each, so there are few of them, and they are small. */
const LEFT_OUT = { categories: 6, examples: 400 };

/**
 * `captures` holds each page's captures from oldest to newest, and so does `testSet`, for that protocol.
 * `unlabelled` is a random sample of the corpus's other pages.
 */
export function evaluate(
  captures: Example[],
  options: EvaluationRecipe,
  onProgress: (share: number) => void = () => {},
  { testSet = [], unlabelled = [] }: { testSet?: Example[]; unlabelled?: Example[] } = {},
): { report: EvaluationReport; heldOut: HeldOut[] } {
  const plan = planEvaluation(captures, options, testSet);
  const { examples, protocol, warnings, splits } = plan;
  const work = (splits?.flatMap(({ test }) => test) ?? examples).length * (1 + sum(CURVE_SHARES));
  let done = 0;
  const advance = (pages: number): void => onProgress(Math.min(1, (done += pages) / work));
  const { heldOut, scores, estimate } = runPlan(plan, options, unlabelled, advance);

  const isOfCategories = options.target === 'category';
  const curveSplits = splits ?? splitsBy(examples, 'page', options.seed);
  const points = CURVE_SHARES.map((share) => {
    const smaller = curveSplits.map(({ training, test }) => ({
      training: partOf(training, share, options.seed),
      test,
    }));
    const answers = smaller.flatMap(({ training, test }) => {
      const model = fit(chooseTrainingSet(training, options), options);
      advance(test.length * share);
      return answersOf(model, test, isOfCategories);
    });
    return { examples: meanTrainingSize(smaller), ...recallsOf(answers, scores.labels) };
  });
  points.push({
    examples: splits ? meanTrainingSize(splits) : examples.length - 1,
    ...recallsOf(heldOut, scores.labels),
  });
  const learningCurve = points.filter((point, index) => point.examples !== points[index + 1]?.examples);

  const figures = { protocol, estimate, ...scores, learningCurve };
  const { headline, tooFew } = headlineOf(figures, options.target);
  const noneOfThese = isOfCategories ? turningAway(heldOut, examples, options) : null;
  const advice = isOfCategories ? adviceOf(figures, tooFew) : null;
  return { report: { headline, tooFew, ...figures, warnings, noneOfThese, advice }, heldOut };
}

function turningAway(heldOut: HeldOut[], examples: Example[], options: EvaluationRecipe): TurningAway {
  const shareOf = (answers: HeldOut[]): number | null =>
    answers.length > 0 ? answers.filter(({ predicted }) => predicted === NONE).length / answers.length : null;
  const labelled = heldOut.filter(({ truth }) => truth === NONE);
  const foreign = labelled.length > 0 ? labelled : leftOutAnswers(examples, options);
  return {
    turnedAway: shareOf(foreign),
    pages: foreign.length,
    from: labelled.length > 0 ? 'labels' : 'left-out-categories',
    wronglyTurnedAway: shareOf(heldOut.filter(({ truth }) => truth !== NONE)) ?? 0,
  };
}

/** The answers for each category's pages, from a model that knows only the others. */
function leftOutAnswers(examples: Example[], options: EvaluationRecipe): HeldOut[] {
  const categories = categoriesAmong(examples);
  if (categories.length < 3) return [];
  const some = partOf(examples, Math.min(1, LEFT_OUT.examples / examples.length), options.seed);
  return evenSample(categories, LEFT_OUT.categories).flatMap((category) => {
    const training = some.filter(({ label }) => label !== category);
    return answersOf(
      fit(training, options),
      some.filter(({ label }) => label === category),
      true,
    );
  });
}

/** The same share of every label, and at least one example of each. A smaller share is a subset of a larger. */
function partOf(training: Example[], share: number, seed: number): Example[] {
  const byLabel = groupBy(shuffled(training, seededRandom(seed)), ({ label }) => label);
  return interleave([...byLabel.values()].map((own) => own.slice(0, Math.ceil(own.length * share))));
}

function meanTrainingSize(splits: Split<Example>[]): number {
  return Math.round(mean(splits.map(({ training }) => training.length)));
}
