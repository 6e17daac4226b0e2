import { z } from 'zod';
import { descriptorKeys, heldOutVerdicts, isNoneOfThese } from '@/lib/analyse';
import { Id, Predicted } from '@/lib/schemas';
import { withDescriptors } from '@/lib/store/descriptors';
import { listExamples } from '@/lib/store/examples';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { defineAnalysis, OfCorpus } from './define';

/** A guess for each labelled page, by a model that left it out. */
export const heldOut = defineAnalysis({
  kind: 'held-out',
  version: 1,
  scope: 'corpus',
  question: OfCorpus.extend({ signature: z.string() }),
  answer: z.array(Predicted.omit({ category: true }).extend({ page: Id, label: Id })),
  async compute(db, { corpusId }) {
    const recipe = recipeOf(await findCorpus(db, corpusId));
    const examples = await withDescriptors(db, await listExamples(db, corpusId, recipe), descriptorKeys(recipe));
    return Array.from(heldOutVerdicts(examples, recipe), ([page, verdict]) => ({
      page,
      label: verdict.label,
      confidence: verdict.confidence,
      unsure: verdict.unsure !== null,
      noneOfThese: isNoneOfThese(verdict),
    }));
  },
});
