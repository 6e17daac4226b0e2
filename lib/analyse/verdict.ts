import { NONE, type Verdict } from './types';

const WEAK_CONFIDENCE = 0.5;
const NARROW_LEAD = 0.2;
/** On unseen sources, about 3% of all pages get a wrong type with a higher confidence than this. */
const TYPE_SURE_FROM = 0.8;

const WEAK = 'Even the best guess has less than a 50% chance of being right.';
export const NONE_OF_THESE = 'The page is unlike those of every category that the model learned.';
const CLOSE = 'The two best guesses are too close to tell apart.';
const DOUBTFUL = 'On sites that the model never saw, guesses that are no surer than this are often wrong.';
const UNUSUAL = 'The model is surer than this of nearly every page in its categories.';

/**
 * `doubt` is a reason to be unsure whatever the probabilities, and a confidence under `sureFrom` is unusually low for
 * the model. Of equally likely labels, the earlier wins.
 */
export function verdictOf(labels: string[], shares: number[], doubt: string | null, sureFrom = 0): Verdict {
  const probabilities = labels
    .map((label, index) => ({ label, probability: shares[index] }))
    .sort((a, b) => b.probability - a.probability);
  const [{ label, probability: confidence }, second] = probabilities;
  const close = confidence - (second?.probability ?? 0) < NARROW_LEAD;
  const weakness = confidence < WEAK_CONFIDENCE ? WEAK : confidence < sureFrom ? UNUSUAL : null;
  const unsure = doubt ?? (close ? CLOSE : weakness);
  return { label, confidence, probabilities, unsure, nearest: null };
}

/** A method learns `NONE` like any label. Its verdict then names the nearest category, and says that none fits. */
export function withoutNone(verdict: Verdict): Verdict {
  const rest = verdict.probabilities.filter(({ label }) => label !== NONE);
  if (rest.length === verdict.probabilities.length || rest.length === 0) return verdict;
  const total = rest.reduce((sum, { probability }) => sum + probability, 0);
  const probabilities = rest.map(({ label, probability }) => ({
    label,
    probability: total > 0 ? probability / total : 1 / rest.length,
  }));
  const [{ label, probability: confidence }] = probabilities;
  return {
    ...verdict,
    label,
    confidence,
    probabilities,
    unsure: verdict.label === NONE ? NONE_OF_THESE : verdict.unsure,
  };
}

/** 1 minus the best guess's lead over the second. The lead counts half for a page that is unlike the corpus. */
export function uncertaintyOf(verdict: Verdict): number {
  const lead = verdict.confidence - (verdict.probabilities[1]?.probability ?? 0);
  return 1 - (doubtOf(verdict) ? lead / 2 : lead);
}

/** For a verdict of the page-type model, whose types may have been merged. */
export function withTypeDoubt<Own extends Verdict>(verdict: Own): Own {
  return verdict.unsure || verdict.confidence >= TYPE_SURE_FROM ? verdict : { ...verdict, unsure: DOUBTFUL };
}

/** The reason to be unsure that does not follow from the probabilities, if any. */
export function doubtOf({ unsure }: Verdict): string | null {
  return [WEAK, CLOSE, UNUSUAL, DOUBTFUL].includes(unsure!) ? null : unsure;
}

/** Whether the page seems to belong to no category, as against being hard to place among them. */
export function isNoneOfThese({ unsure }: Verdict): boolean {
  return unsure === NONE_OF_THESE;
}

export function probabilitiesOf({ probabilities }: Verdict): Record<string, number> {
  return Object.fromEntries(probabilities.map(({ label, probability }) => [label, probability]));
}
