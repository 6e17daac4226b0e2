import { z } from 'zod';
import { LIKENESSES } from '@/lib/analyse/types';
import { number, percent } from '@/lib/quantities';
import { BLOCK_ROLES, SEGMENTERS } from '@/lib/segment/types';
import { Box, Count, Id, whole } from './common';
import { CategoryTag } from './corpora';
import { PageType, PageTypeName } from './page-types';
import { Page } from './pages';

const Status = z
  .enum(['pending', 'stale', 'ready', 'failed'])
  .describe(
    'A worker answers. While it does, the result is null (`pending`) or from before the last change (`stale`).',
  );

export interface Analysed<T> {
  status: z.infer<typeof Status>;
  message: string | null;
  result: T | null;
}

export function analysed<T>(result: z.ZodType<T>): z.ZodType<Analysed<T>> {
  return z.object({ status: Status, message: z.string().nullable(), result: result.nullable() });
}

export const Histograms = z.object({
  anglogram: z.record(z.string(), z.array(z.number())).describe('36 counts for each tag that has any.'),
  roles: z.record(z.string(), z.number()).describe('The share of the page that each visual role covers.'),
});
export type Histograms = z.infer<typeof Histograms>;

export const Triangulations = z.record(
  z.string(),
  z.object({ points: z.array(z.array(z.number())), triangles: z.array(z.array(Count)) }),
);
export type Triangulations = z.infer<typeof Triangulations>;

export const ColourAnglograms = z.array(
  Triangulations.valueType.extend({
    name: z.string().describe('A hue, a shade of grey, or a range of saturation.'),
    swatch: z.string().describe('A CSS colour that stands for it.'),
    counts: z.array(Count).describe('Its 36 counts of angles.'),
  }),
);
export type ColourAnglograms = z.infer<typeof ColourAnglograms>;

export const SegmentOptions = z.object({
  method: z.enum(SEGMENTERS).default('learned'),
  granularity: whole(1, 10).optional().describe('From coarse to fine.'),
});

export const Block = Box.extend({
  role: z.enum(BLOCK_ROLES),
  parent: Count.nullable().describe('An index in the same list.'),
  importance: z.number(),
  record: z.boolean().describe('One of several repeats: a product, a post, a result.'),
  template: z.boolean().describe('Other pages of the site in the corpus share it.'),
  text: z.string(),
}).meta({ id: 'Block' });
export type Block = z.infer<typeof Block>;

export const Zone = z
  .object({
    parent: Count.nullable().describe('An index in the same list, which is in reading order.'),
    name: z.string().describe('Which part of the page it is, or else its heading or its first words.'),
    summary: z.string().describe('Its first words after the name.'),
    box: Box,
    passages: z
      .array(z.object({ text: z.string(), kind: z.enum(['heading', 'text', 'picture']) }))
      .describe('All of its text. Empty where the zone has others in it.'),
  })
  .meta({ id: 'Zone' });
export type Zone = z.infer<typeof Zone>;

const Change = z.object({
  kind: z.enum(['added', 'removed', 'moved', 'edited']),
  role: z.enum(BLOCK_ROLES),
  importance: z.number(),
  before: Box.nullable(),
  after: Box.nullable(),
  text: z.string(),
  oldText: z.string().describe('For an edit, an excerpt around the words that differ. Empty for an added block.'),
  newText: z.string().describe('The same place in the newer capture. Empty for a removed block.'),
  aspects: z
    .array(z.enum(['words', 'picture', 'style']))
    .describe('What was edited, or what an added or removed block holds.'),
});

export const Comparison = z.object({ score: z.number(), changes: z.array(Change) });
export type Comparison = z.infer<typeof Comparison>;

export const ChangedPage = z.object({
  page: Page,
  score: z.number().describe('From 0 for no change, to 1.'),
  before: Id,
  after: Id.describe('For a page whose status is `failed`, this is the capture that failed, and the score is 1.'),
  added: Count,
  removed: Count,
  moved: Count,
  edited: Count,
});
export type ChangedPage = z.infer<typeof ChangedPage>;

export const SimilarQuery = z.object({
  limit: whole(1, 200).default(12),
  by: z.enum(LIKENESSES).default('layout'),
});
export type SimilarQuery = z.infer<typeof SimilarQuery>;

export const SimilarPage = z.object({ page: Page, captureId: Id, similarity: z.number() });
export type SimilarPage = z.infer<typeof SimilarPage>;

export const GroupFilter = z.object({
  site: z.string().optional().describe('Only pages of this site.'),
  all: z.boolean().optional().describe('Include labelled pages. They are also included when every page is labelled.'),
});
export type GroupFilter = z.infer<typeof GroupFilter>;

export const Groups = z.object({
  labelledToo: z.boolean().describe('Whether labelled pages were grouped too.'),
  leftOut: Count.describe('How many pages were left out, because one run takes at most 20,000.'),
  groups: z.array(
    z.object({
      size: Count,
      urlPattern: z.string(),
      examples: z.array(Page),
      pages: z.array(z.object({ id: Id, version: Count, url: z.string(), categoryId: Id.nullable() })),
      labels: z
        .array(z.object({ category: CategoryTag, pages: Count }))
        .describe('The labels that its pages have now, commonest first.'),
      pageType: PageType.nullable().describe(
        'The commonest among its pages. The probabilities are shares of its pages, and it is unsure unless over half are surely of this type. Null while none of them has a page type.',
      ),
      notes: Page.shape.notes.describe('The notes that any of its pages has.'),
      urlPatterns: z.array(z.string()).describe('A few patterns that tell its pages from the others.'),
      adjusted: z.boolean().describe('A person has merged or split it.'),
    }),
  ),
  groupsVersion: Count.describe('Rises each time that someone merges, splits or resets groups.'),
});
export type Groups = z.infer<typeof Groups>;

/** Every pair of pages is compared, so the work grows with the square of this. */
export const MAX_MAP_PAGES = 2000;

export const CorpusMap = z.object({
  columns: Count,
  rows: Count,
  places: z
    .array(z.object({ page: Page, column: Count, row: Count }))
    .describe('Each page has a cell of the grid to itself, and pages that are alike have cells near each other.'),
  unrendered: Count.describe('How many pages have no good capture, and so no place.'),
  sampled: z
    .boolean()
    .describe(`Whether over ${number(MAX_MAP_PAGES)} pages are rendered, so that the map is a sample.`),
  leftOut: Count.describe('How many rendered pages have no place, because they are new or not in the sample.'),
});
export type CorpusMap = z.infer<typeof CorpusMap>;

export const Health = z.object({
  examples: Count.describe('How many examples were examined.'),
  suspects: z.array(z.object({ page: Page, suggested: CategoryTag, confidence: z.number() })),
  duplicates: z.array(z.object({ pages: z.array(Page), similarity: z.number() })),
  outliers: z.array(z.object({ page: Page, similarity: z.number() })),
  thin: z.array(
    z.object({
      category: CategoryTag,
      pages: Count,
      sites: Count,
      problem: z.enum(['few-pages', 'few-sites', 'one-site-dominates']),
    }),
  ),
});
export type Health = z.infer<typeof Health>;

const Guess = z.object({ category: CategoryTag, confidence: z.number() });

export const ReviewItem = z.object({
  page: Page,
  suggestion: Guess.extend({
    unsure: z.boolean(),
    noneOfThese: z.boolean().describe('It is unsure because the page seems to belong to none of the categories.'),
    runnersUp: z.array(Guess).describe('The next most likely categories.'),
    fromPageType: PageTypeName.nullable().describe(
      'The page type that it follows from. Null if the corpus’s model made it.',
    ),
  }).nullable(),
});
export type ReviewItem = z.infer<typeof ReviewItem>;

/** A change's score for people. One too small to round to 1% must not read as no change. */
export function changeShare(score: number): string {
  return score > 0 && score < 0.01 ? '<1%' : percent(score);
}
