import { z } from 'zod';
import { Device } from '@/lib/render-request';
import { NOTES, type Note } from '@/lib/snapshot/outcome';
import { Count, FailureName, Id, Name, OutcomeName, Paging, Time } from './common';
import { CategoryTag } from './corpora';
import { PageType, PageTypeName } from './page-types';

export const MAX_PAGES_PER_CHANGE = 20_000;

export const STAGES = ['queued', 'rendering', 'comparing'] as const;

export const Capture = z
  .object({
    id: Id,
    status: z
      .enum([...STAGES, ...OutcomeName.options])
      .describe('The stage of a capture that is under way, or the outcome of one that has ended.'),
    message: z.string().nullable().describe('Why it failed, or why it is waiting.'),
    name: z.string(),
    finalUrl: z.string().nullable(),
    title: z.string().nullable(),
    saved: z.boolean().describe('True if it was rendered from a saved file, and not from the live URL.'),
    date: Time.nullable(),
    notes: z.array(z.enum(Object.keys(NOTES) as Note[])),
    renderMs: z.number().nullable(),
    picture: z
      .object({ width: Count, height: Count })
      .nullable()
      .describe('The part of the page that the screenshot shows, in page pixels.'),
    rendered: z.boolean().describe('False if only its markup was read.'),
    triedAt: Time.describe('When the capture ended. Until then, when it was first queued.'),
    pageType: PageType.nullable().describe(
      'Null unless the capture is good. For one that an earlier release made, null until a worker has given it one.',
    ),
    device: Device,
    httpStatus: z
      .int()
      .nullable()
      .describe('That of the last answer. Null for a saved page, or where it is not known.'),
  })
  .meta({ id: 'Capture' });
export type Capture = z.infer<typeof Capture>;

export const Predicted = z
  .object({
    category: CategoryTag.describe('The likeliest, even where none seems to fit.'),
    confidence: z.number(),
    unsure: z.boolean(),
    noneOfThese: z.boolean().describe('It is unsure because the page seems to belong to none of the categories.'),
  })
  .meta({ id: 'Predicted' });
export type Predicted = z.infer<typeof Predicted>;

export const Page = z
  .object({
    id: Id,
    corpusId: Id,
    url: z.string().nullable(),
    name: z.string().describe('The URL, or else the name of the file.'),
    site: z.string(),
    title: z.string(),
    category: CategoryTag.nullable(),
    labelledBy: z
      .enum(['person', 'model'])
      .nullable()
      .describe('`model` for an accepted guess, which is never learned from or scored against.'),
    predicted: Predicted.nullable().describe('The model’s latest guess, unless a person has labelled the page.'),
    version: Count.describe('Rises with each change of label.'),
    status: z
      .enum(['waiting', 'ok', 'failed'])
      .describe('`failed` if its last capture failed, even when an earlier one succeeded.'),
    cover: Id.nullable().describe('The id of the newest good capture. A page that has failed since keeps it.'),
    rendered: z.boolean().describe('False if it is known only by its markup, and so has no screenshot.'),
    failure: z.object({ outcome: FailureName, message: z.string(), captureId: Id }).nullable(),
    deleted: z.boolean(),
    pageType: PageType.nullable().describe('That of its newest good capture. Null while it has none.'),
    notes: Capture.shape.notes.describe('Those of its newest good capture.'),
  })
  .meta({ id: 'Page' });
export type Page = z.infer<typeof Page>;

export const LabelEvent = z.object({
  id: Id,
  page: z.object({ id: Id, name: z.string() }),
  action: z.enum(['label', 'confirm', 'delete', 'restore', 'accept']),
  actor: z.string(),
  from: z.string().nullable(),
  to: z.string().nullable(),
  at: Time,
});
export type LabelEvent = z.infer<typeof LabelEvent>;

export const PageDetail = Page.extend({ captures: z.array(Capture), history: z.array(LabelEvent) });
export type PageDetail = z.infer<typeof PageDetail>;

export const PageSelection = z.object({
  category: Id.optional().describe('Only pages with this category, given by its id.'),
  site: z.string().optional().describe('Only pages of this site.'),
  show: z
    .enum(['unlabelled', 'accepted', 'waiting', 'failed', 'deleted'])
    .optional()
    .describe('Only pages in this state. `accepted` are those whose label is the model’s.'),
  guess: z
    .string()
    .max(100)
    .optional()
    .describe('Only pages whose guess is `sure`, `unsure`, `none` of the categories, or the category with this id.'),
  pageType: PageTypeName.optional().describe('Only pages of this page type.'),
  search: z.string().max(200).optional().describe('Only pages whose title or URL contains this text.'),
});
export type PageSelection = z.infer<typeof PageSelection>;

export const PageFilter = Paging.extend({
  ...PageSelection.shape,
  sort: z
    .enum(['newest', 'surest', 'least-sure'])
    .optional()
    .describe('The default is `newest`. The others go by the guess’s confidence, and list only pages that have one.'),
});
export type PageFilter = z.infer<typeof PageFilter>;

export const PageVersion = z.object({ id: Id, version: Count });
export type PageVersion = z.infer<typeof PageVersion>;

/** A page as the caller last read it. */
export const SeenPage = z.strictObject({
  id: Id,
  version: Count.describe('The `version` that you last read. If any page has changed since, no page is changed.'),
  deleted: z.boolean().optional().describe('Whether it was deleted when you read it. If given, this is checked too.'),
});
export type SeenPage = z.infer<typeof SeenPage>;

function somePages<T extends z.ZodType>(page: T): z.ZodArray<T> {
  return z.array(page).min(1).max(MAX_PAGES_PER_CHANGE);
}

export const PageIds = z.strictObject({ pages: somePages(Id) });

export const PageRefs = z.strictObject({
  pages: somePages(z.union([Id, SeenPage], 'must be a page’s id, or an object with its id and version')).describe(
    'Ids, or ids with versions. With versions, nothing is done if someone has changed one of the pages since.',
  ),
});

/** How a request names the label to give. */
export const LabelChoice = z.object({
  category: Name.nullable().optional().describe('A category’s name. A new name creates it. Null takes the label off.'),
  categoryId: Id.optional().describe('A category’s id, in place of `category`. It still holds after a rename.'),
});
export type LabelChoice = z.infer<typeof LabelChoice>;

const PageToLabel = SeenPage.extend({
  categoryId: Id.nullable()
    .optional()
    .describe('This page’s own label, or null for none. It is used only if the request names no label for all pages.'),
  byModel: z.boolean().optional().describe('Its own label is the model’s, as in an undo.'),
  confirmed: z.boolean().optional().describe('Also confirm its label, so that Health does not doubt it.'),
});

export const Labelling = z.strictObject({
  pages: somePages(PageToLabel),
  ...LabelChoice.shape,
  confirm: z.boolean().optional().describe('With false, a page that already has its label is left untouched.'),
});
export type Labelling = z.infer<typeof Labelling>;

export const Labelled = z.object({
  pages: z.array(PageVersion),
  undo: z
    .array(PageToLabel)
    .describe('The pages that changed. Send them back as `pages` to give them their old labels.'),
});
export type Labelled = z.infer<typeof Labelled>;

export const DuplicatesChoice = z.strictObject({
  keep: somePages(SeenPage).describe('Health stops listing these pages as near-duplicates of each other.'),
  delete: z.array(SeenPage).max(MAX_PAGES_PER_CHANGE).default([]).describe('These are deleted, and can be restored.'),
});
export type DuplicatesChoice = z.infer<typeof DuplicatesChoice>;
