import { z } from 'zod';
import { LIKENESSES } from '@/lib/analyse/types';
import { Access } from '@/lib/access';
import { CrawlRendering, RenderChoices, RenderMode } from '@/lib/render-request';
import { Count, FailureName, Id, Method, Name, Paging, SeenVersion, Time, whole } from './common';
import { PageTypeCount } from './page-types';

export const MAX_UPLOAD_BYTES = 1_000_000_000;
export const MAX_UPLOADS = 10_000;

export const Upload = z
  .strictObject({
    source: z.string().regex(/^[\da-f]{64}$/, 'must be what an upload returned'),
    name: z.string().min(1).max(1000).describe('The file’s name, with any folders.'),
  })
  .meta({ id: 'Upload' });
export type Upload = z.infer<typeof Upload>;

/** How pages are to be fetched, wherever many are. */
export const FetchOptions = z.strictObject({
  ignoreRobots: z.boolean().optional(),
  ...RenderChoices.shape,
  access: Access.optional(),
});
export type FetchOptions = z.infer<typeof FetchOptions>;

const ImportOptions = z.object({
  category: Name.optional().describe('The category of rows that name none. It is created if it is new.'),
  categoryId: Id.optional().describe('A category’s id, in place of `category`. It still holds after a rename.'),
  sample: whole(1, 500_000).optional().describe('Keep this many rows of each list or sitemap, chosen at random.'),
  dateOrder: z.enum(['dmy', 'mdy']).optional(),
  encoding: z
    .string()
    .max(40)
    .optional()
    .describe('The encoding of uploaded lists, and of the names in zips, where it is guessed wrongly.'),
  baseUrl: z.string().max(2000).optional().describe('The site that paths such as `/about` belong to.'),
  foldersAsCategories: z.boolean().optional(),
  ...FetchOptions.shape,
});

export const DEFAULT_CRAWL_PAGES = 500;
export const MAX_CRAWL_PAGES = 200_000;

const Globs = z.array(z.string().trim().min(1, 'must not be empty').max(500)).max(100);

export const CrawlLimits = z.object({
  maxPages: whole(1, MAX_CRAWL_PAGES).default(DEFAULT_CRAWL_PAGES).describe('The most pages to capture.'),
  include: Globs.default([]).describe(
    'Only paths that match one of these, such as `/blog/*`. `*` stands for anything.',
  ),
  exclude: Globs.default([]).describe('No path that matches one of these.'),
  render: CrawlRendering.default('always'),
});
export type CrawlLimits = z.infer<typeof CrawlLimits>;

export const AnswerOptions = z.object({
  method: Method.optional().describe('The method to answer with. The default is the corpus’s own.'),
  map: z
    .string()
    .max(2000)
    .optional()
    .describe(
      'Merges categories in the answer, as in `collection=listing,*=other`. With no corpus, it may name page types.',
    ),
  keep: z.enum(['all', 'none']).optional().describe('`none` stores the answer, but no snapshot or screenshot.'),
  extract: z.boolean().optional().describe('Give the page’s main content and fields too, as `content`.'),
  render: RenderMode.optional().describe(
    '`never` answers from the markup alone. `auto` renders only pages that scripts build or whose answer is weak. The default is `always`, which the methods `paper` and `layout` keep to in any case.',
  ),
});
export type AnswerOptions = z.infer<typeof AnswerOptions>;

const Inputs = z.object({
  text: z.string().optional().describe('URLs, one on each line, or a pasted table.'),
  uploads: z.array(Upload).max(MAX_UPLOADS).optional().describe('Tables, sitemaps, saved pages and archives.'),
});

export const NewImport = z.strictObject({
  ...Inputs.shape,
  ...ImportOptions.shape,
  render: RenderMode.optional().describe(
    '`never` reads the markup alone, and keeps no screenshot. `auto` renders only pages that scripts build or whose type is unclear. The default is `always`.',
  ),
  preview: z.boolean().optional().describe('Stop at a preview, and add nothing until it is confirmed.'),
  createCorpus: z
    .boolean()
    .optional()
    .describe(
      'If there is no corpus of this name, create it when the rows are added. A preview or a refusal creates none.',
    ),
});
export type NewImport = z.infer<typeof NewImport>;

export const NewBatch = z.strictObject({
  corpus: Id.optional().describe('A name or id. Without one, the category is the page type.'),
  ...Inputs.shape,
  ...ImportOptions.omit({ category: true, categoryId: true, foldersAsCategories: true }).shape,
  ...AnswerOptions.shape,
  similar: whole(1, 200).optional().describe('Instead of classifying, list this many similar pages, labelled or not.'),
  by: z.enum(LIKENESSES).optional().describe('What `similar` compares. The default is `layout`.'),
  pasted: z
    .boolean()
    .optional()
    .describe(
      'If the list has one row, treat it as a pasted URL: it renders at once, even during a pause, and is tried once.',
    ),
});
export type NewBatch = z.infer<typeof NewBatch>;

export const ImportKind = z
  .enum(['import', 'crawl', 'recapture', 'list', 'checks'])
  .describe(
    'The first three capture pages of a corpus: given ones, found ones, or all of them again. A `list` is classified. `checks` is a list by which a comparison asks a site for missing paths.',
  );
export type ImportKind = z.infer<typeof ImportKind>;

/** The kinds whose rows become predictions, and not pages. */
export const LIST_KINDS = ['list', 'checks'] satisfies ImportKind[];

export function isList<T extends { kind: ImportKind }>(one: T): one is T & { kind: (typeof LIST_KINDS)[number] } {
  return LIST_KINDS.some((kind) => kind === one.kind);
}

// What each kind keeps of its request. Access is stored apart, and only named here.
const RecaptureOptions = z.object(FetchOptions.shape).omit({ access: true }).extend({ accessId: Id.optional() });
/** `passwordId` names the password that `baseUrl` came with. */
const ReadingOptions = RecaptureOptions.extend({ passwordId: Id.optional() });
const NOT_KEPT = { text: true, uploads: true, access: true } as const;
const CorpusImportOptions = ReadingOptions.extend({
  ...NewImport.omit({ ...NOT_KEPT, createCorpus: true }).shape,
  /** The name of a corpus that did not exist. The import has no `corpusId` until its rows are added. */
  newCorpus: Name.optional(),
});
const ListOptions = ReadingOptions.extend(NewBatch.omit({ ...NOT_KEPT, corpus: true }).shape);
/** It asks the site of `withId` for the paths that only `corpusId` has. */
const ChecksOptions = ListOptions.extend({ checks: z.object({ corpusId: Id, withId: Id }) });
export const CrawlOptions = RecaptureOptions.extend({
  preview: z.boolean().optional(),
  crawl: CrawlLimits,
});
export type CrawlOptions = z.infer<typeof CrawlOptions>;

/** The options of an import or a list, for code that reads the inputs of both. */
export type ImportSettings = z.infer<typeof CorpusImportOptions> & z.infer<typeof ListOptions>;

/** A crawl's import has only these. Its progress is the crawl's own state. */
const ADDED = ['added', 'cancelling', 'cancelled'] as const;
const ADDING = ['adding', 'failed', ...ADDED] as const;
const ListState = z.enum(['reading', ...ADDING]);

/** The columns of a stored import that depend on its kind. */
export const ImportByKind = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('import'),
    corpusId: Id.nullable(),
    options: CorpusImportOptions,
    state: z.enum(['reading', 'preview', ...ADDING]),
  }),
  z.object({ kind: z.literal('crawl'), corpusId: Id, options: CrawlOptions, state: z.enum(ADDED) }),
  z.object({ kind: z.literal('recapture'), corpusId: Id, options: RecaptureOptions, state: z.enum(ADDING) }),
  z.object({ kind: z.literal('list'), corpusId: Id.nullable(), options: ListOptions, state: ListState }),
  z.object({ kind: z.literal('checks'), corpusId: z.null(), options: ChecksOptions, state: ListState }),
]);
export type ImportByKind = z.infer<typeof ImportByKind>;

export type OptionsByKind = { [One in ImportByKind as One['kind']]: Pick<One, 'kind' | 'options'> }[ImportKind];

export const Tally = z.object({
  total: Count.describe('The number of rows. Once all are added, it is the sum of added, duplicates and rejected.'),
  added: Count,
  duplicates: Count,
  labelled: Count.describe('Duplicates that gave an unlabelled page its label.'),
  updated: Count.optional().describe('Duplicates that gave a page its URL or another site. Absent if none did.'),
  rejected: Count,
  conflicts: Count.describe('Rejected rows that would have changed a label.'),
  restored: Count.default(0).describe('Added rows that brought a deleted page back.'),
  relabelled: Count.default(0).describe('Restored pages that were given another label than they had.'),
});
export type Tally = z.infer<typeof Tally>;

export const Rejection = z.object({ row: Count, input: z.string(), reason: z.string() }).meta({ id: 'Rejection' });
export type Rejection = z.infer<typeof Rejection>;

export const FailedInput = z.object({
  input: z.string(),
  outcome: FailureName,
  message: z.string(),
  pageId: Id.nullable(),
});
export type FailedInput = z.infer<typeof FailedInput>;

export const TablesRead = z.array(
  z.object({
    name: z.string(),
    format: z.string(),
    columns: z.record(z.string(), z.string()),
    encoding: z.string().optional().describe('Given unless it is Unicode.'),
    names: z
      .array(z.string())
      .optional()
      .describe('With `encoding`: some of its names as they were read, to check it by.'),
  }),
);

export const Preview = z.object({
  tally: Tally,
  tables: TablesRead,
  newCategories: z.array(z.string()),
  firstRows: z.array(z.object({ row: Count, input: z.string(), category: z.string().nullable() })),
  firstRejections: z.array(Rejection),
  firstRestorations: z
    .array(z.object({ row: Count, input: z.string(), from: z.string().nullable(), to: z.string().nullable() }))
    .default([])
    .describe('Deleted pages that would come back, with their label before and after.'),
});
export type Preview = z.infer<typeof Preview>;

export const Import = z
  .object({
    id: Id,
    kind: ImportKind,
    purpose: z.enum(['pages', 'predictions']).describe('`predictions` for the kinds `list` and `checks`.'),
    corpusId: Id.nullable(),
    name: z.string(),
    actor: z.string(),
    state: z.enum(['reading', 'preview', 'adding', 'rendering', 'done', 'cancelled', 'failed']),
    message: z.string().nullable(),
    createdAt: Time,
    preview: Preview.nullable(),
    tables: TablesRead.describe('How each of its tables was read.'),
    tally: Tally,
    renders: z.object({ waiting: Count, ok: Count, failed: Count }),
    corpusName: z.string().nullable(),
    firstInput: z.string().nullable().describe('Its first URL or file, once it has been read.'),
    version: Count.describe('Rises each time that someone confirms, cancels or retries it, or settles its conflicts.'),
    checkingLinks: z.boolean().describe('Its pages are captured, and the files that they link to are being checked.'),
    paused: z.boolean().describe('Its pages wait because the farm, or its crawl, is paused.'),
    diskFull: z.boolean().describe('It waits because the embedded database’s disk is full.'),
    cancelling: z.boolean().describe('It is cancelled, and its waiting pages are still being taken off the queue.'),
    resumable: z.boolean().describe('It stopped before all its rows were added. Retrying it adds the rest.'),
    map: z.string().nullable().describe('The map that a list was given.'),
    crawl: z.boolean().describe('It is a crawl, and `/crawls/{id}` says more.'),
    pageTypes: z
      .array(PageTypeCount)
      .describe('Its good captures by page type, commonest first. Those that have none yet are left out.'),
  })
  .meta({ id: 'Import' });
export type Import = z.infer<typeof Import>;

export const ImportFilter = Paging.extend({
  corpus: Id.optional(),
  kind: ImportKind.optional(),
  purpose: Import.shape.purpose.optional(),
  unfinished: z.boolean().optional().describe('Only those that still have work to do, or wait at a preview.'),
  cancelledPages: z.boolean().optional().describe('Only those whose cancelling left pages of a corpus failed.'),
});
export type ImportFilter = z.infer<typeof ImportFilter>;

export function isOver({ state, cancelling }: Pick<Import, 'state' | 'cancelling'>): boolean {
  return ['done', 'cancelled', 'failed'].includes(state) && !cancelling;
}

export const ImportChange = z.strictObject({ version: SeenVersion });
export type ImportChange = z.infer<typeof ImportChange>;

export const ImportRetry = ImportChange.extend({
  outcome: FailureName.optional().describe('Only the failures with this cause.'),
});
export type ImportRetry = z.infer<typeof ImportRetry>;

/** Rows that were read, and have not been added or turned away. */
export function rowsLeft({ total, added, duplicates, rejected }: Tally): number {
  return total - added - duplicates - rejected;
}
