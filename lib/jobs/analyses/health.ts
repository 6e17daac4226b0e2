import { z } from 'zod';
import { auditCorpus, chooseTrainingSet, STORED_KEYS, descriptorKeys } from '@/lib/analyse';
import { Count, Health, Id } from '@/lib/schemas';
import { withDescriptors } from '@/lib/store/descriptors';
import { keepersOf } from '@/lib/store/duplicates';
import { listExamples } from '@/lib/store/examples';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { defineAnalysis, OfCorpus } from './define';

const SHOWN_FINDINGS = 100;

/** A page, as it was labelled when the answer was worked out. A label is a category's id, or `NONE`. */
const Seen = z.object({ page: Id, label: Id });
export type Seen = z.infer<typeof Seen>;

export const health = defineAnalysis({
  kind: 'health',
  version: 3,
  scope: 'corpus',
  question: OfCorpus,
  answer: z.object({
    examples: Count,
    suspects: z.array(Seen.extend({ suggested: Id, confidence: z.number() })),
    duplicates: z.array(z.object({ pages: z.array(Id), similarity: z.number() })),
    outliers: z.array(Seen.extend({ similarity: z.number() })),
    thin: z.array(Health.shape.thin.element.omit({ category: true }).extend({ label: Id })),
  }),
  async compute(db, { corpusId }) {
    const recipe = recipeOf(await findCorpus(db, corpusId));
    const keys = [...(recipe.modality === 'markup' ? [] : STORED_KEYS), ...descriptorKeys(recipe)];
    const chosen = chooseTrainingSet(await listExamples(db, corpusId, recipe), recipe);
    const examples = await withDescriptors(db, chosen, [...new Map(keys.map((key) => [key.kind, key])).values()]);
    const { suspects, duplicates, outliers, thin } = auditCorpus(examples, recipe);

    const seen = new Map<string, Seen>(examples.map(({ id, page, label }) => [id, { page, label }]));
    const byPage = <T extends { id: string }>(findings: T[]): (T & Seen)[] => {
      const pages = new Set<string>();
      return findings
        .map((finding) => ({ ...finding, ...seen.get(finding.id)! }))
        .filter(({ page }) => !pages.has(page) && pages.add(page));
    };
    const sets = duplicates
      .map(({ ids, similarity }) => ({
        pages: [...new Set(ids.map((id) => seen.get(id)!.page))].slice(0, SHOWN_FINDINGS),
        similarity,
      }))
      .filter(({ pages }) => pages.length > 1);
    // Sets that someone chose to keep must not use up the places of those that are still open.
    const keepers = await keepersOf(
      db,
      sets.map(({ pages }) => pages),
    );
    return {
      examples: examples.length,
      suspects: byPage(suspects)
        .filter(({ suggested, label }) => suggested !== label)
        .slice(0, SHOWN_FINDINGS),
      duplicates: sets.filter((_, index) => keepers[index] === null).slice(0, SHOWN_FINDINGS),
      outliers: byPage(outliers).slice(0, SHOWN_FINDINGS),
      thin,
    };
  },
});
