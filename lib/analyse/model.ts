import { UserError } from '@/lib/errors';
import { pack, unpack } from '@/lib/learn';
import { descriptorKeys } from './descriptors';
import { classifyLinear, trainLinear } from './linear-model';
import type { LinearModel } from './linear-model';
import { classifyByPaper, trainPaper } from './paper-model';
import type { PaperModel } from './paper-model';
import { labelsOf, trainingWarnings, whatIsLacking } from './training-set';
import type { DescriptorKey, Descriptors, Example, NameOf, Recipe, Verdict } from './types';

export const MODEL_VERSION = 1;

/** The part of a model that classifies. */
export type Fitted = PaperModel | LinearModel;

export type Model = Fitted & {
  version: number;
  /** The descriptors that it reads. */
  keys: DescriptorKey[];
  /** What is thin about the corpus that it learned from. */
  warnings: string[];
};

export function trainModel(examples: Example[], recipe: Recipe, nameOf: NameOf = String): Model {
  const lacking = whatIsLacking(examples, recipe, nameOf);
  if (lacking) throw new UserError('conflict', lacking);
  const warnings = trainingWarnings(examples, nameOf);
  return { version: MODEL_VERSION, keys: descriptorKeys(recipe), warnings, ...fit(examples, recipe) };
}

/** Takes any examples, even those of a single label, as a small training fold may be. */
export function fit(examples: Example[], { method, paper }: Recipe): Fitted {
  const labels = labelsOf(examples);
  return method === 'paper' ? trainPaper(examples, labels, paper) : trainLinear(examples, labels, method);
}

/** `skip` keeps examples, such as the page's own captures, from being its neighbours under `paper`. */
export function classify(
  model: Fitted,
  descriptors: Descriptors,
  { skip }: { skip?: (exampleId: string) => boolean } = {},
): Verdict {
  return model.method === 'paper' ? classifyByPaper(model, descriptors, skip) : classifyLinear(model, descriptors);
}

export function encodeModel(model: Model): Uint8Array {
  return pack(model);
}

export function decodeModel(bytes: Uint8Array): Model {
  const model = unpack(bytes) as Model;
  if (model.version !== MODEL_VERSION) {
    throw new UserError('conflict', `This model has format ${model.version}, not ${MODEL_VERSION}. Retrain it.`);
  }
  return model;
}
