import { z } from 'zod';
import { Count, Id, Method, Name, PaperOptions, SeenVersion, Time } from './common';

const Colour = z.string().regex(/^#[\da-f]{6}$/i, 'must be a colour like #4f46e5');

export const CategoryTag = z.object({ id: Id, name: z.string(), colour: Colour }).meta({ id: 'CategoryTag' });
export type CategoryTag = z.infer<typeof CategoryTag>;

/** The query of a DELETE. */
export const AsSeen = z.object({ version: SeenVersion });

const PagesDigest = z.string().describe('Changes when one of its pages is added, labelled, deleted or restored.');

/** The query of a DELETE that takes pages or labels with it. */
export const PagesAsSeen = AsSeen.extend({
  pagesDigest: PagesDigest.optional().describe(
    'The `pagesDigest` that you last read. If its pages or their labels have changed since, nothing is deleted.',
  ),
});
export type PagesAsSeen = z.infer<typeof PagesAsSeen>;

export const Category = CategoryTag.extend({
  description: z.string().describe('The labelling guideline.'),
  pages: Count.describe('Deleted pages are not counted here.'),
  sites: Count,
  deletedPages: Count.describe('Deleted pages that have this label.'),
  version: Count.describe('Rises with each edit, and when another category is merged into this one.'),
  pagesDigest: PagesDigest,
}).meta({
  id: 'Category',
});
export type Category = z.infer<typeof Category>;

export const NewCategory = z.strictObject({
  name: Name,
  colour: Colour.optional(),
  description: z.string().max(2000).optional().describe('The labelling guideline.'),
});
export type NewCategory = z.infer<typeof NewCategory>;

export const CategoryChange = NewCategory.partial().extend({ version: SeenVersion });
export type CategoryChange = z.infer<typeof CategoryChange>;

export const CategoryRemoval = PagesAsSeen.extend({
  into: Id.optional().describe('The id of the category that takes its pages. Without one, they lose their label.'),
  background: z
    .boolean()
    .optional()
    .describe('Answer before all pages have moved. The corpus’s `categoryRemovals` shows the progress.'),
});
export type CategoryRemoval = z.infer<typeof CategoryRemoval>;

export const CategoryEvent = z
  .object({
    id: Id,
    category: z.object({ id: Id, name: z.string().describe('Its name just before the change.') }),
    action: z.enum(['create', 'rename', 'recolour', 'describe', 'merge', 'delete']),
    actor: z.string(),
    from: z.string().nullable().describe('The old name, colour or guideline.'),
    to: z.string().nullable().describe('The new one. For a merge, the name of the category that took the pages.'),
    at: Time,
  })
  .meta({ id: 'CategoryEvent' });
export type CategoryEvent = z.infer<typeof CategoryEvent>;

export const ModelStatus = z.object({
  state: z.enum(['current', 'training', 'lacking', 'failed']),
  message: z.string().nullable().describe('What the corpus needs before it can train, or why its training failed.'),
  latest: z.object({ id: Id, examples: Count, trainedAt: Time, warnings: z.array(z.string()) }).nullable(),
});
export type ModelStatus = z.infer<typeof ModelStatus>;

export const CorpusSummary = z
  .object({
    id: Id,
    name: z.string(),
    method: Method,
    sample: z.boolean(),
    pages: Count,
    categories: z.array(CategoryTag),
  })
  .meta({ id: 'CorpusSummary' });
export type CorpusSummary = z.infer<typeof CorpusSummary>;

export const Corpus = CorpusSummary.extend({
  paper: PaperOptions,
  categories: z.array(Category),
  unlabelled: Count,
  accepted: Count.describe('Pages whose label is a guess that was accepted. They count in their categories.'),
  hasRuns: z.boolean().describe('It has been crawled, or some page has been captured again.'),
  waiting: Count,
  failed: Count,
  deleted: Count,
  model: ModelStatus,
  curatorsOnly: z
    .boolean()
    .nullable()
    .describe(
      'Hides it from viewers. Null becomes true when it gains a page that was captured with access. False stays.',
    ),
  ignore: z.array(z.string()).describe('Selectors for the parts of its pages that checks pass over.'),
  version: Count.describe('Rises with each change of its settings.'),
  pagesDigest: PagesDigest,
  categoryRemovals: z
    .array(z.object({ category: CategoryTag, into: CategoryTag.nullable(), done: Count, total: Count }))
    .describe('Categories that were merged or deleted, and whose pages are still being moved.'),
}).meta({ id: 'Corpus' });
export type Corpus = z.infer<typeof Corpus>;

export const NewCorpus = z.strictObject({ name: Name, method: Method.optional(), paper: PaperOptions.optional() });
export type NewCorpus = z.infer<typeof NewCorpus>;

export const CorpusChange = NewCorpus.partial().extend({
  curatorsOnly: z
    .boolean()
    .optional()
    .describe('False lets viewers see it, with the pages that were captured with access.'),
  ignore: z
    .array(z.string().trim().min(1, 'must not be empty').max(500))
    .max(100)
    .optional()
    .describe('In place of those that it has.'),
  version: SeenVersion,
});
export type CorpusChange = z.infer<typeof CorpusChange>;
