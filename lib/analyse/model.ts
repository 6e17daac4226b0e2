import { UserError } from '@/lib/errors';
import { pack, unpack } from '@/lib/learn';
import { heldOutOf, newestCaptures } from './examples';
import { descriptorKeys, METHOD_TABLE } from './methods';
import type { Fitted } from './methods';
import { trainingWarnings, whatIsLacking } from './training-set';
import { NONE } from './types';
import type { DescriptorKey, Descriptors, Example, HeldOut, NameOf, Recipe, Verdict } from './types';
import { isNoneOfThese, withoutNone } from './verdict';

export const MODEL_VERSION = 1;

export type Model = Fitted & {
  version: number;
  /** The descriptors that it reads. */
  keys: DescriptorKey[];
  /** Where the corpus gave it too little to learn from. */
  warnings: string[];
};

/** Learns from each page's newest capture. */
export function trainModel(captures: Example[], recipe: Recipe, nameOf: NameOf = String): Model {
  const examples = newestCaptures(captures);
  const lacking = whatIsLacking(examples, recipe, nameOf);
  if (lacking) throw new UserError('conflict', lacking);
  const warnings = trainingWarnings(examples, nameOf);
  return { version: MODEL_VERSION, keys: descriptorKeys(recipe), warnings, ...fit(examples, recipe) };
}

/** Unlike `trainModel`, this accepts examples of a single label, which a small training fold may have. */
export function fit(examples: Example[], recipe: Recipe): Fitted {
  return METHOD_TABLE[recipe.method].fit(examples, recipe);
}

/** `skip` names examples, such as the page's own captures, that must not vote as its neighbours. */
export function classify(model: Fitted, descriptors: Descriptors, skip?: (exampleId: string) => boolean): Verdict {
  return withoutNone(METHOD_TABLE[model.method].classify(model, descriptors, skip));
}

/** Unless it `turnsAway`, every page gets its best guess. */
export function answersOf(model: Fitted, test: Example[], turnsAway: boolean = false): HeldOut[] {
  return test.map((example) => {
    const verdict = classify(model, example.descriptors);
    return { ...heldOutOf(example, verdict), ...(turnsAway && isNoneOfThese(verdict) && { predicted: NONE }) };
  });
}

export function encodeModel(model: Model): Uint8Array {
  return pack(model);
}

export function decodeModel(bytes: Uint8Array): Model {
  const model = unpack(bytes) as Model;
  if (model.version !== MODEL_VERSION) {
    throw new UserError('conflict', 'This model was stored by another version of Pagekin. Train it again.');
  }
  return model;
}
