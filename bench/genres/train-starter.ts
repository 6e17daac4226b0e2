import { MODEL_VERSION } from '@/lib/analyse';
import type { Example, Model, Way } from '@/lib/analyse';
import { keyOf, MARKUP_KEYS } from '@/lib/analyse/descriptors';
import { setsOf } from '@/lib/analyse/features';
import { trainLinear } from '@/lib/analyse/methods/linear';
import { trainingWarnings } from '@/lib/analyse/training-set';

const KEYS = { rendered: [keyOf('layout'), keyOf('patterns'), keyOf('words')], markup: MARKUP_KEYS };

/** It does not build on the page-type model, which learned from the same pages and would be trusted too far. */
export function trainStarter(examples: Example[], way: Way): Model {
  const keys = KEYS[way];
  return {
    version: MODEL_VERSION,
    keys,
    warnings: trainingWarnings(examples, String),
    ...trainLinear(examples, 'full', { sets: setsOf(keys.map(({ kind }) => kind)), types: false }),
  };
}
