// A site's report, and the comparison of two states of a site.
import { z } from 'zod';
import { Device } from '@/lib/render-request';
import { Block } from './analyses';
import { Box, Count, Id, OutcomeName, SeenVersion, Time } from './common';
import { Crawl } from './crawls';
import { PageFindings, Summary } from './findings';
import { FetchOptions } from './imports';
import { PageTypeCount, PageTypeName } from './page-types';
import { MAX_PAGES_PER_CHANGE } from './pages';

const Picture = z
  .object({ captureId: Id, width: Count, height: Count })
  .describe('The part of the page that its screenshot shows, in page pixels.')
  .meta({ id: 'Picture' });
export type Picture = z.infer<typeof Picture>;

export const SitePage = z
  .object({
    id: Id,
    url: z.string(),
    outcome: OutcomeName,
    status: z.int().nullable().describe('The HTTP status of the last answer, after any redirects.'),
    finalUrl: z.string().nullable(),
    message: z.string().nullable().describe('Why it failed.'),
    title: z.string(),
    pageType: PageTypeName.nullable(),
    pageTypeUnsure: z.boolean(),
    template: Count.nullable().describe(
      'A template’s id. Null if it failed, or redirects to another site or to a page that is listed too.',
    ),
    rendered: z.boolean().describe('False where only its markup was read.'),
    picture: Picture.nullable(),
    ...PageFindings.shape,
  })
  .meta({ id: 'SitePage' });
export type SitePage = z.infer<typeof SitePage>;

export const Template = z
  .object({
    id: Count.describe('Its place by size, counted from 1.'),
    name: z.string(),
    pageType: PageTypeName.nullable().describe('The commonest among its pages.'),
    size: Count,
    urlPatterns: z.array(z.string()),
    representative: z.string().describe('The URL of its most typical page.'),
    pages: z.array(Id).describe('Those that were rendered come first, and then the most typical.'),
    blocks: z
      .array(Block.pick({ x: true, y: true, width: true, height: true, role: true, template: true }))
      .describe('The representative’s main blocks. Empty for the smallest templates of a site that has very many.'),
    adjusted: z.boolean().describe('A person has merged or split it.'),
  })
  .meta({ id: 'Template' });
export type Template = z.infer<typeof Template>;

export const SiteComponent = z
  .object({
    role: Block.shape.role,
    text: z.string().describe('Its first words.'),
    pages: Count.describe('How many of the compared pages have it.'),
    example: Id.describe('One of those pages.'),
    box: Box.describe('Where it is on that page.'),
  })
  .meta({ id: 'SiteComponent' });
export type SiteComponent = z.infer<typeof SiteComponent>;

const LinkedPage = z.object({
  page: Id,
  links: Count.describe('How many of the crawl’s pages link to it.'),
  linkedFrom: z.array(z.string()).describe('The URLs of the first few.'),
});
export type LinkedPage = z.infer<typeof LinkedPage>;

export const SAMPLE_KINDS = ['home', 'login', 'contact', 'search_results', 'legal'] as const;

export const SiteFindings = Summary.extend({
  origin: z.string().nullable().describe('That of most of its pages.'),
  device: Device,
  devices: z.array(Device).describe('Those that the corpus has captures for.'),
  capturedAt: Time.nullable().describe('When its newest capture ended.'),
  pages: z.array(SitePage),
  leftOut: Count.describe('How many pages are past the limit of one report.'),
  pageTypes: z.array(PageTypeCount.extend({ unsure: Count.describe('How many of them are only a best guess.') })),
  templates: z.array(Template),
  broken: z.array(LinkedPage),
  soft404s: z.array(LinkedPage).describe('Pages that look like an error, and were sent as a success.'),
  redirects: z.array(LinkedPage),
  unchecked: z.array(LinkedPage).describe('Pages that gave no answer to judge, such as files and sign-in walls.'),
  duplicates: z.array(z.object({ pages: z.array(LinkedPage), similarity: z.number() })),
  sample: z
    .array(z.object({ page: Id, kinds: z.array(z.enum(SAMPLE_KINDS)), template: z.boolean(), random: z.boolean() }))
    .describe('Pages for an accessibility audit, each with the reasons that it was chosen for.'),
  components: z
    .array(SiteComponent)
    .describe('What pages share, such as a header or a sidebar. The most widespread come first.'),
  comparedPages: Count.describe('How many pages the components were sought in.'),
});
export type SiteFindings = z.infer<typeof SiteFindings>;

export const SiteReport = SiteFindings.extend({
  corpus: z.object({ id: Id, name: z.string() }),
  crawl: Crawl.nullable().describe('The corpus’s last crawl.'),
  groupsVersion: Count.describe('Rises each time that someone merges, splits or resets templates.'),
});
export type SiteReport = z.infer<typeof SiteReport>;

export const Regrouping = z.strictObject({
  groups: z
    .array(z.array(Id).min(1).max(MAX_PAGES_PER_CHANGE))
    .min(1)
    .max(100)
    .describe('Each list of page ids becomes one template. To merge, send one list. To split, send one for each part.'),
  version: SeenVersion.describe('The `groupsVersion` that you last read.'),
});
export type Regrouping = z.infer<typeof Regrouping>;

/** Gravest first. */
export const SITE_CHANGES = ['gone', 'redirected', 'content-lost', 'new', 'edited', 'restyled', 'same'] as const;
export const SiteChange = z.enum(SITE_CHANGES);
export type SiteChange = z.infer<typeof SiteChange>;

const Excerpt = z
  .object({ before: z.string(), words: z.string(), after: z.string() })
  .describe('Words that only one capture has, with a little of the text around them.')
  .meta({ id: 'Excerpt' });
export type Excerpt = z.infer<typeof Excerpt>;

const Side = z.object({
  captureId: Id,
  url: z.string(),
  finalUrl: z.string().nullable(),
  title: z.string(),
  picture: Picture.nullable(),
});

export const ComparedPage = z
  .object({
    path: z.string(),
    change: SiteChange.describe('The gravest of `changes`.'),
    contentScore: z.number().nullable().describe('From 0 for the same words, to 1 for none in common.'),
    designScore: z
      .number()
      .nullable()
      .describe('From 0 for the same look, to 1. Both are null unless it rendered twice.'),
    changes: z.array(SiteChange).describe('All that hold.'),
    reason: z.string().nullable(),
    before: Side.nullable(),
    after: Side.nullable(),
    lost: z.array(Excerpt),
    added: z.array(Excerpt),
    ...PageFindings.shape,
    movedTo: z.string().nullable().describe('The new path that has its content, where no redirect leads there.'),
  })
  .meta({ id: 'ComparedPage' });
export type ComparedPage = z.infer<typeof ComparedPage>;

export const ComparedPages = Summary.extend({
  device: Device,
  devices: z.array(Device).describe('Those that both states have captures for.'),
  beforeAt: Time.nullable(),
  afterAt: Time.nullable(),
  pages: z.array(ComparedPage).describe('Gravest first.'),
  notCompared: Count.describe('How many pages were rendered only once, though the site had them both times.'),
  unchecked: Count.describe('How many pages count as gone only because the newer corpus lacks them.'),
});
export type ComparedPages = z.infer<typeof ComparedPages>;

const Baseline = z.enum(['approved', 'previous']);

const Named = z.object({ id: Id, name: z.string() });
export const SiteComparison = ComparedPages.extend({
  corpus: Named,
  with: Named.nullable(),
  baseline: Baseline.nullable().describe('Null where two corpora are compared.'),
  digest: z.string().describe('Changes when a page is captured again.'),
});
export type SiteComparison = z.infer<typeof SiteComparison>;

export const OnDevice = z.object({
  device: Device.optional().describe('Which captures to read, where a corpus has both kinds.'),
});
export type OnDevice = z.infer<typeof OnDevice>;

export const CompareWith = OnDevice.extend({
  with: Id.optional().describe(
    'The newer corpus. Without one, the corpus’s last captures are set against its baseline.',
  ),
  baseline: Baseline.optional().describe(
    '`previous` compares with the run before the last. The default is `approved`.',
  ),
});
export type CompareWith = z.infer<typeof CompareWith>;

export const NewApproval = z.strictObject({
  ...CompareWith.omit({ baseline: true }).shape,
  paths: z.array(z.string().max(4096)).min(1).max(MAX_PAGES_PER_CHANGE).optional().describe('Only these pages.'),
  causes: z.array(z.string().max(4096)).min(1).max(1000).optional().describe('Only the findings with these causes.'),
  digest: z
    .string()
    .optional()
    .describe('The `digest` of the comparison that you read. If it has changed, nothing is approved.'),
});
export type NewApproval = z.infer<typeof NewApproval>;

export const Approval = z
  .object({
    id: Id,
    actor: z.string(),
    at: Time,
    subject: z.string().describe('What was approved, in words.'),
    pages: Count,
    findings: Count,
  })
  .meta({ id: 'Approval' });
export type Approval = z.infer<typeof Approval>;

export const NewChecks = FetchOptions.extend({ with: Id.describe('The newer corpus.') });
export type NewChecks = z.infer<typeof NewChecks>;
