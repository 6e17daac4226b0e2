// Carries an evaluation over to the unlabelled pages. The model is right far more often when it is sure, and how often
// it is sure of those pages is known without their labels. This is post-stratification.
import { sum, wilsonInterval } from '@/lib/learn';
import { NONE, type Estimate, type HeldOut } from './types';

export const FEWEST_UNLABELLED = 30;
/** A difference of this many standard errors shows that the labelled pages are no fair sample. */
const UNLIKE_FROM = 1.65;

const STRATA: { holds(answer: HeldOut): boolean; accuracyIfUnseen: number }[] = [
  { holds: ({ unsure }) => !unsure, accuracyIfUnseen: 1 },
  { holds: ({ unsure, predicted }) => unsure && predicted !== NONE, accuracyIfUnseen: 1 / 2 },
  { holds: ({ predicted }) => predicted === NONE, accuracyIfUnseen: 0 },
];

/** `trials` is how many independent pages the held-out ones are worth. The guesses' `truth` is not read. */
export function estimateFor(guesses: HeldOut[], heldOut: HeldOut[], trials: number): Estimate {
  const strata = STRATA.map(({ holds, accuracyIfUnseen }) => {
    const own = heldOut.filter(holds);
    const right = own.filter(({ truth, predicted }) => truth === predicted).length;
    return {
      weight: guesses.filter(holds).length / guesses.length,
      accuracy: own.length > 0 ? right / own.length : accuracyIfUnseen,
      // A few answers that are all right must leave some doubt.
      smoothed: (right + 1 / 2) / (own.length + 1),
      size: ((own.length + 1) * trials) / heldOut.length,
    };
  });
  const accuracy = sum(strata.map((one) => one.weight * one.accuracy));
  const smoothed = sum(strata.map((one) => one.weight * one.smoothed));
  const variance = sum(
    strata.map(
      (one) =>
        (one.weight ** 2 * one.smoothed * (1 - one.smoothed)) / one.size +
        (one.weight * (one.accuracy - accuracy) ** 2) / guesses.length,
    ),
  );
  const [low, high] = wilsonInterval(accuracy, (smoothed * (1 - smoothed)) / variance);
  // Review picks the hardest pages of each stratum too.
  const isUnlike = differInDoubt(heldOut, guesses);
  // Until some page is labelled so, nothing tells how many of those that are turned away are of no category.
  const unknown = heldOut.some(({ truth }) => truth === NONE) ? 0 : strata.at(-1)!.weight;
  return { accuracy, interval: [low, isUnlike ? 1 : Math.min(1, high + unknown)], isUnlike };
}

function differInDoubt(some: HeldOut[], others: HeldOut[]): boolean {
  const [a, b, both] = [some, others, [...some, ...others]].map(
    (answers) => answers.filter(({ unsure }) => unsure).length / answers.length,
  );
  return Math.abs(a - b) > UNLIKE_FROM * Math.sqrt(both * (1 - both) * (1 / some.length + 1 / others.length));
}
