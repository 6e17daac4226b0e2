// Tests a method on pages that it was not trained on. Everything that is fitted (tags, scaling, vocabulary, trust,
// calibration) is fitted on the training fold alone.
import { estimateFor, FEWEST_UNLABELLED } from './estimate';
import type { Plan } from './evaluation-plan';
import { answersOf, fit } from './model';
import { scoresOf, trialsIn, type Scores } from './report';
import type { Split } from './splits';
import { chooseTrainingSet } from './training-set';
import type { Estimate, EvaluationRecipe, Example, HeldOut } from './types';

/** The folds' models share most of their examples, and so their luck. docs/benchmarks/teaching.md measures the result. */
const FOLD_VARIANCE = 3;

/** `unlabelled` is a random sample of the corpus's other pages. `onTested` hears how many more pages are done. */
export function runPlan(
  { examples, protocol, splits }: Plan,
  options: EvaluationRecipe,
  unlabelled: Example[],
  onTested: (pages: number) => void,
): { heldOut: HeldOut[]; scores: Scores; estimate: Estimate } {
  const isOfCategories = options.target === 'category';
  const guesses: HeldOut[] = [];
  let waiting =
    isOfCategories && protocol.startsWith('by-') && unlabelled.length >= FEWEST_UNLABELLED ? unlabelled : [];
  const run = ({ training, test }: Split<Example>): HeldOut[] => {
    const model = fit(chooseTrainingSet(training, options), options);
    // To stand for a new site's, a page is guessed by the first model that has not learned its site.
    const known = new Set(protocol === 'by-site' ? training.map(({ site }) => site) : []);
    guesses.push(
      ...answersOf(
        model,
        waiting.filter(({ site }) => !known.has(site)),
        true,
      ),
    );
    waiting = waiting.filter(({ site }) => known.has(site));
    onTested(test.length);
    return answersOf(model, test, isOfCategories);
  };

  if (waiting.length > 0) run({ training: examples, test: [] });
  const heldOut =
    splits?.flatMap(run) ??
    examples.flatMap((example, index) => run({ training: examples.toSpliced(index, 1), test: [example] }));
  const tested = splits?.flatMap(({ test }) => test) ?? examples;
  const trials = trialsIn(heldOut, tested, protocol === 'by-page' ? 'page' : 'site');
  const scores = scoresOf(heldOut, protocol === 'test-set' ? trials : trials / FOLD_VARIANCE);
  const estimate =
    guesses.length >= FEWEST_UNLABELLED
      ? estimateFor(guesses, heldOut, trials)
      : { accuracy: scores.accuracy, interval: scores.interval, isUnlike: false };
  return { heldOut, scores, estimate };
}
