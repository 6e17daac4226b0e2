import { z } from 'zod';
import { Access, ACCESS_KINDS } from '@/lib/access';
import { CrawlRendering, Device } from '@/lib/render-request';
import { Count, Id, Name, Paging, SeenVersion, Time } from './common';
import { CrawlLimits, FetchOptions, Import, ImportChange } from './imports';

export const NewCrawl = z.strictObject({
  url: z.string().max(4096).describe('Any page of the site, or its sitemap.'),
  corpus: Name.optional().describe('A name or id. It is made if it is new. The default is the site’s host.'),
  ...CrawlLimits.shape,
  ...FetchOptions.shape,
  saveAccess: z.boolean().optional().describe('Also save the access for the site, unless some is saved already.'),
  preview: z.boolean().optional().describe('Read the first page and the sitemaps, and then wait to be resumed.'),
  replace: z
    .boolean()
    .optional()
    .describe('Resume the corpus’s unfinished crawl if it is the same as this. Otherwise stop it, if it is yours.'),
});
export type NewCrawl = z.infer<typeof NewCrawl>;

export const CrawlResume = ImportChange.extend({
  maxPages: CrawlLimits.shape.maxPages.unwrap().optional().describe('A new budget.'),
  render: CrawlRendering.optional().describe('For the pages that it has yet to capture.'),
  access: Access.optional().describe('In place of the access that it had.'),
});
export type CrawlResume = z.infer<typeof CrawlResume>;

/** Why a crawl does not capture a URL that it has seen. */
export const SKIP_REASONS = {
  excluded: 'Excluded by a pattern, or deleted from the corpus',
  robots: 'Forbidden by robots.txt',
  unsafe: 'May sign out or change something',
  file: 'A file, and not a page',
  long: 'Too long to follow',
  trap: 'May be a trap for robots',
  twin: 'Another spelling of a page’s address',
} as const;
export type SkipReason = keyof typeof SKIP_REASONS;

export const Crawl = z
  .object({
    id: Id.describe('Also the id of its import.'),
    corpusId: Id,
    corpusName: z.string(),
    url: z.string(),
    origin: z.string().describe('The origin that it stays on.'),
    state: z.enum(['opening', 'preview', 'crawling', 'paused', 'done', 'stopped']),
    message: z.string().nullable().describe('Why it stopped.'),
    notes: z
      .array(z.string())
      .describe('What went wrong without stopping it, such as a sitemap that could not be read.'),
    complete: z.boolean().describe('It has ended, and the budget left no URL out.'),
    ...Import.pick({ actor: true, createdAt: true, version: true, renders: true, checkingLinks: true }).shape,
    ...CrawlLimits.shape,
    secsIf: z
      .record(CrawlRendering, Count)
      .describe('About how long its planned pages take in each way, on two cores.'),
    device: Device,
    farmPaused: z.boolean(),
    seen: Count.describe('How many URLs it has found that it may capture.'),
    planned: Count.describe('How many of them fit in its budget.'),
    patterns: z
      .array(z.object({ pattern: z.string(), seen: Count, taken: Count }))
      .describe('The URL patterns that share the budget, largest first. `seen` less `taken` were not captured.'),
    skipped: z.array(
      z.object({
        reason: z.enum(Object.keys(SKIP_REASONS) as SkipReason[]),
        urls: Count,
        examples: z.array(z.string()),
      }),
    ),
  })
  .meta({ id: 'Crawl' });
export type Crawl = z.infer<typeof Crawl>;

export function isUnfinished({ state }: Pick<Crawl, 'state'>): boolean {
  return state !== 'done' && state !== 'stopped';
}

export const CrawlFilter = Paging.extend({ corpus: Id.optional() });
export type CrawlFilter = z.infer<typeof CrawlFilter>;

export const SavedAccess = z
  .object({
    id: Id,
    origin: z.string(),
    kinds: z.array(z.enum(ACCESS_KINDS)).describe('What it holds. The values are never given out.'),
    savedBy: z.string(),
    savedAt: Time,
    version: Count,
  })
  .meta({ id: 'SavedAccess' });
export type SavedAccess = z.infer<typeof SavedAccess>;

export const ACCESS_FAULTS = {
  'other-key': 'was encrypted with another key',
  expired: 'has only cookies that have expired',
} as const;
export type AccessFault = keyof typeof ACCESS_FAULTS;

export const LapsedAccess = z.object({
  origin: z.string(),
  fault: z.enum(Object.keys(ACCESS_FAULTS) as AccessFault[]),
});
export type LapsedAccess = z.infer<typeof LapsedAccess>;

export function adviceOnLapsed({ origin, fault }: LapsedAccess): string {
  return `The access for ${origin} ${ACCESS_FAULTS[fault]}. Enter it again.`;
}

export const NewSavedAccess = z.strictObject({
  url: z.string().max(4096).describe('Any address of the site. Its origin gets the access, with or without `www.`.'),
  access: Access,
  version: SeenVersion.nullable().describe(
    'The `version` of the saved access that this replaces. Null says that you saw none.',
  ),
});
export type NewSavedAccess = z.infer<typeof NewSavedAccess>;
