import { z } from 'zod';
import {
  analysed,
  Approval,
  AsSeen,
  CompareWith,
  Crawl,
  CrawlFilter,
  CrawlResume,
  ExportFormat,
  FetchOptions,
  Import,
  ImportChange,
  LapsedAccess,
  NewApproval,
  NewChecks,
  NewCrawl,
  NewSavedAccess,
  OnDevice,
  paged,
  Paging,
  SavedAccess,
  SiteComparison,
  SiteReport,
  Watch,
  WatchChange,
} from '@/lib/schemas';
import * as use from '@/lib/use-cases';
import { download, downloadHtml, downloadXml, SHEETS } from '../responses';
import { route, Wait } from '../route';

const FORMATS = ['html', 'junit', ...ExportFormat.options] as const;
const REPORT_TYPES = ['text/html', 'application/xml', ...SHEETS];

async function downloadReport(
  { sheet, html, junit }: use.SiteExport,
  format: (typeof FORMATS)[number],
): Promise<Response> {
  if (format === 'junit') return downloadXml(sheet.name, junit());
  return format === 'html' ? downloadHtml(sheet.name, await html()) : download(sheet, format);
}

export const sites = [
  route('POST', '/crawls', {
    summary: 'Crawl a site into a corpus',
    access: 'curator',
    submits: true,
    body: NewCrawl,
    status: 202,
    response: Crawl,
    run: ({ db, actor, body }) => use.startCrawl(db, actor, body),
  }),
  route('GET', '/crawls', {
    summary: 'List crawls, newest first',
    access: 'viewer',
    query: CrawlFilter,
    response: paged(Crawl),
    run: ({ db, actor, query }) => use.listCrawls(db, actor, query),
  }),
  route('GET', '/crawls/{id}', {
    summary: 'Read the progress of a crawl',
    access: 'viewer',
    response: Crawl,
    run: ({ db, actor, params }) => use.getCrawl(db, actor, params.id),
  }),
  route('POST', '/crawls/{id}/pause', {
    summary: 'Pause a crawl; the few pages that are queued still render',
    access: 'curator',
    body: ImportChange,
    response: Crawl,
    run: ({ db, actor, params, body }) => use.pauseCrawl(db, actor, params.id, body),
  }),
  route('POST', '/crawls/{id}/resume', {
    summary: 'Go on from a preview, a pause or a stop, or with a larger budget',
    access: 'curator',
    submits: true,
    body: CrawlResume,
    response: Crawl,
    run: ({ db, actor, params, body }) => use.resumeCrawl(db, actor, params.id, body),
  }),
  route('POST', '/crawls/{id}/cancel', {
    summary: 'Stop a crawl; what has rendered stays',
    access: 'curator',
    body: ImportChange,
    response: Crawl,
    run: ({ db, actor, params, body }) => use.cancelCrawl(db, actor, params.id, body),
  }),
  route('GET', '/corpora/{corpus}/report', {
    summary: 'Get a site’s page types, templates, problems and audit sample',
    access: 'viewer',
    query: Wait.extend(OnDevice.shape),
    response: analysed(SiteReport),
    run: ({ db, actor, params, query }) => use.getSiteReport(db, actor, params.corpus, query, query.wait),
  }),
  route('GET', '/corpora/{corpus}/report/export', {
    summary: 'Download the report, as one HTML file, a table of its pages, or JUnit’s XML',
    access: 'viewer',
    query: OnDevice.extend({ format: z.enum(FORMATS).default('html') }),
    produces: REPORT_TYPES,
    run: async ({ db, actor, params, query }) =>
      downloadReport(await use.exportSiteReport(db, actor, params.corpus, query), query.format),
  }),
  route('POST', '/corpora/{corpus}/capture', {
    summary: 'Capture every page that has a URL again',
    access: 'curator',
    submits: true,
    body: FetchOptions,
    status: 202,
    response: Import,
    run: ({ db, actor, params, body }) => use.captureCorpusAgain(db, actor, params.corpus, body),
  }),
  route('GET', '/corpora/{corpus}/comparison', {
    summary: 'Compare a site with its baseline, or with another corpus',
    access: 'viewer',
    query: Wait.extend(CompareWith.shape),
    response: analysed(SiteComparison),
    run: ({ db, actor, params, query }) => use.compareSites(db, actor, params.corpus, query, query.wait),
  }),
  route('POST', '/corpora/{corpus}/comparison/checks', {
    summary: 'Ask the newer site for the paths that only this corpus has; the list is null if there are none',
    access: 'curator',
    submits: true,
    body: NewChecks,
    status: 202,
    response: z.object({ list: Import.nullable() }),
    run: async ({ db, actor, params, body }) => ({ list: await use.checkMissingPaths(db, actor, params.corpus, body) }),
  }),
  route('GET', '/corpora/{corpus}/comparison/export', {
    summary: 'Download the comparison, as one HTML file, a table or JUnit’s XML; or its missing redirects, as CSV',
    access: 'viewer',
    query: CompareWith.extend({ format: z.enum([...FORMATS, 'redirects']).default('html') }),
    produces: REPORT_TYPES,
    async run({ db, actor, params, query }) {
      const exported = await use.exportComparison(db, actor, params.corpus, query);
      return query.format === 'redirects'
        ? download(exported.redirects, 'csv')
        : downloadReport(exported, query.format);
    },
  }),
  route('POST', '/corpora/{corpus}/approvals', {
    summary: 'Approve the changes of a comparison: by page, by cause or all',
    access: 'curator',
    body: NewApproval,
    status: 201,
    response: Approval,
    run: ({ db, actor, params, body }) => use.approveChanges(db, actor, params.corpus, body),
  }),
  route('GET', '/corpora/{corpus}/approvals', {
    summary: 'List a corpus’s approvals, newest first',
    access: 'viewer',
    query: Paging,
    response: paged(Approval),
    run: ({ db, actor, params, query }) => use.listApprovals(db, actor, params.corpus, query),
  }),
  route('GET', '/corpora/{corpus}/watch', {
    summary: 'Read a corpus’s schedule of checks, which is null if it has none',
    access: 'viewer',
    response: z.object({ watch: Watch.nullable() }),
    run: async ({ db, actor, params }) => ({ watch: await use.getWatch(db, actor, params.corpus) }),
  }),
  route('POST', '/corpora/{corpus}/watch', {
    summary: 'Check a site on a schedule, and call a webhook when there are new findings',
    access: 'curator',
    body: WatchChange,
    response: Watch,
    run: ({ db, actor, params, body }) => use.setWatch(db, actor, params.corpus, body),
  }),
  route('DELETE', '/corpora/{corpus}/watch', {
    summary: 'End a corpus’s schedule of checks',
    access: 'curator',
    query: AsSeen,
    run: ({ db, actor, params, query }) => use.deleteWatch(db, actor, params.corpus, query.version),
  }),
  route('GET', '/access', {
    summary: 'List the sites that have saved access, without the access itself',
    access: 'curator',
    response: z.object({
      items: z.array(SavedAccess),
      lapsed: z.array(LapsedAccess).describe('The sites whose access, saved or not, must be entered again.'),
    }),
    run: ({ db, actor }) => use.listSavedAccess(db, actor),
  }),
  route('POST', '/access', {
    summary: 'Save access for a site, to be used whenever a curator asks for its pages',
    access: 'curator',
    body: NewSavedAccess,
    response: SavedAccess,
    run: ({ db, actor, body }) => use.saveAccess(db, actor, body),
  }),
  route('DELETE', '/access/{id}', {
    summary: 'Delete a site’s saved access',
    access: 'curator',
    query: AsSeen,
    run: ({ db, actor, params, query }) => use.deleteSavedAccess(db, actor, params.id, query.version),
  }),
];
