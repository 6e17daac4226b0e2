// What an evaluation's figures say: how good the model is, and what to do next.
import { sum } from '@/lib/learn';
import { counted, listed, percent } from '@/lib/quantities';
import { NONE, type Advice, type EvaluationRecipe, type EvaluationReport, type Protocol } from './types';

/** With fewer, each fold takes so much from the model that it does far worse than the one in use. */
const ENOUGH = { pages: 30, ofEachLabel: 5 };
const WIDEST_INTERVAL = 0.4;
/** Doubling the labels must have gained this much. */
const LEAST_GAIN = 0.02;
/** With fewer labels for each category, a flat curve is only noise. */
const CURVE_TELLS_FROM = 20;
const ADVISED_CATEGORIES = 3;

const UNLIKE = 'The labelled pages are unlike the rest, so check some random guesses to know more.';

const ON: Record<Protocol, string> = {
  'by-site': 'On new sites',
  'by-page': 'On the rest of these sites',
  'leave-one-out': 'On the rest of these sites',
  'test-set': 'On your test set',
};

type Figures = Pick<EvaluationReport, 'protocol' | 'total' | 'estimate' | 'perLabel' | 'learningCurve'>;

export function headlineOf(
  {
    protocol,
    total,
    estimate: {
      accuracy,
      interval: [low, high],
      isUnlike,
    },
    perLabel,
  }: Omit<Figures, 'learningCurve'>,
  target: EvaluationRecipe['target'],
): Pick<EvaluationReport, 'headline' | 'tooFew'> {
  const thin = sum(perLabel.map(({ support }) => (support < ENOUGH.ofEachLabel ? support : 0)));
  if (total < ENOUGH.pages || (protocol !== 'test-set' && thin > total / 4)) {
    const needs = `${ENOUGH.pages} pages${protocol === 'test-set' ? '' : `, and ${ENOUGH.ofEachLabel} of each ${target}`}`;
    return {
      tooFew: true,
      headline: `There are too few labels to judge. That takes ${needs}. This test had ${counted(total, 'page')}.`,
    };
  }
  if (isUnlike) {
    const isVague = high - low > WIDEST_INTERVAL;
    const least = `${ON[protocol]}, it names the right ${target} for at least ${percent(low)} of pages.`;
    return { tooFew: isVague, headline: `${isVague ? 'These labels cannot judge it.' : least} ${UNLIKE}` };
  }
  if (high - low > WIDEST_INTERVAL)
    return { tooFew: true, headline: 'There are too few labels to judge, or they come from too few sites.' };
  const range = `95% interval ${percent(low)} to ${percent(high)}`;
  return {
    tooFew: false,
    headline: `${ON[protocol]}, it names the right ${target} for ${percent(accuracy)} of pages (${range}).`,
  };
}

/** More labels help most where a category's own pages are missed, and less for each that it has already. */
export function adviceOf({ learningCurve, perLabel, total }: Figures, tooFew: boolean): Advice {
  const gain = (learningCurve.at(-1)?.accuracy ?? 0) - (learningCurve.at(-2)?.accuracy ?? 0);
  const isRising = gain >= LEAST_GAIN && gain * total > 1.5;
  const isEarly = total < CURVE_TELLS_FROM * perLabel.length && (learningCurve.at(-1)?.accuracy ?? 0) < 1 - LEAST_GAIN;
  const moreLabelsHelp = tooFew || isRising || isEarly;
  const own = perLabel.filter(({ label, support }) => label !== NONE && support > 0);
  const thin = own.filter(({ support }) => support < ENOUGH.ofEachLabel).sort((a, b) => a.support - b.support);
  const weak = own
    .map(({ label, support, recall }) => ({ label, worth: (1 - recall) * Math.sqrt(support) }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  const categories = (tooFew && thin.length > 0 ? thin : weak).slice(0, ADVISED_CATEGORIES).map(({ label }) => label);
  const names = listed(categories.map((name) => `“${name}”`));
  if (moreLabelsHelp) {
    const why =
      tooFew || !isRising ? '' : `The last doubling of the labels gained ${counted(Math.round(100 * gain), 'point')}. `;
    return { moreLabelsHelp, categories, text: `${why}Label more pages${names ? `, above all of ${names}` : ''}.` };
  }
  const text = names
    ? `The learning curve has flattened. Look at the mistakes in ${names} for wrong labels or overlapping guidelines.`
    : 'The model made no mistake that more labels could mend.';
  return { moreLabelsHelp, categories, text };
}
