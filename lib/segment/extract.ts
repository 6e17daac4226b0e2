// From a snapshot and its page type to the content, the fields and the records.
import type { Snapshot } from '@/lib/snapshot';
import { chooseContent, pagePassages, writeContent } from './content';
import { SLOTS, type ContentModel } from './content/model';
import { fieldsOf } from './fields';
import type { ContentChoices, Extraction, KnownType } from './types';
import weights from './weights/content.json';

export { recordsOf } from './records';

let shipped: ContentModel | undefined;

export function contentModel(): ContentModel {
  if (shipped) return shipped;
  const tokens = new Int8Array(SLOTS);
  let slot = 0;
  weights.slotSteps.forEach((step, at) => (tokens[(slot += step)] = weights.slotWeights[at]));
  return (shipped = { tokens, forest: weights.forest });
}

export function extract(
  snapshot: Snapshot,
  pageType: KnownType,
  { others, pictures }: ContentChoices = {},
): Extraction {
  const content = chooseContent(contentModel(), pagePassages(snapshot), pageType.name, others);
  return { ...writeContent(content, pictures), ...fieldsOf(content, pageType) };
}
