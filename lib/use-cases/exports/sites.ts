import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { comparisonFile, siteReportFile, type ReadPicture } from '@/lib/report/file';
import { sampleReasons } from '@/lib/report/wording';
import type { Analysed, CompareWith, Excerpt, OnDevice, SiteComparison, SiteReport } from '@/lib/schemas';
import { compareSites } from '../sites/comparison';
import { getSiteReport } from '../sites/report';
import type { Sheet } from './sheet';

const WAIT_SECS = 60;

/** A report as a table, or as one HTML file. */
export interface SiteExport {
  sheet: Sheet;
  html(): Promise<string>;
}

export async function exportSiteReport(db: Db, actor: Actor, corpus: string, on: OnDevice): Promise<SiteExport> {
  const report = resultOf(await getSiteReport(db, actor, corpus, on, WAIT_SECS));
  return { sheet: reportSheet(report), html: () => siteReportFile(report, pictureReader(db)) };
}

export async function exportComparison(db: Db, actor: Actor, corpus: string, other: CompareWith): Promise<SiteExport> {
  const comparison = resultOf(await compareSites(db, actor, corpus, other, WAIT_SECS));
  return { sheet: comparisonSheet(comparison), html: () => comparisonFile(comparison, pictureReader(db)) };
}

/** A file is handed on, so it is never made from an answer that is out of date. */
function resultOf<T>({ status, message, result }: Analysed<T>): T {
  if (status === 'ready') return result!;
  throw new UserError('unavailable', message ?? 'The report is still being worked out.', { retryAfterSecs: 10 });
}

function pictureReader(db: Db): ReadPicture {
  return async (captureId, kind) => {
    const select = { image: kind === 'screenshot', thumbnail: kind === 'thumbnail' };
    const row = await db.screenshot.findUnique({ where: { captureId }, select });
    return row?.image ?? row?.thumbnail;
  };
}

function reportSheet(report: SiteReport): Sheet {
  const { broken, soft404s, redirects, unchecked, duplicates, templates } = report;
  const lists = {
    broken,
    'soft-404': soft404s,
    redirect: redirects,
    'not-checked': unchecked,
    'near-duplicate': duplicates.flatMap(({ pages }) => pages),
  };
  const problems = Object.entries(lists).map(([name, rows]) => ({
    name,
    rows: new Map(rows.map((row) => [row.page, row])),
  }));
  const sets = new Map(duplicates.flatMap(({ pages }, at) => pages.map(({ page }) => [page, at + 1])));
  const sample = new Map(report.sample.map((chosen) => [chosen.page, chosen]));
  return {
    name: `${report.corpus.name} report`,
    columns: [
      'url',
      'outcome',
      'status',
      'finalUrl',
      'title',
      'pageType',
      'pageTypeUnsure',
      'template',
      'templateName',
      'urlPatterns',
      'representative',
      'problems',
      'duplicateSet',
      'links',
      'linkedFrom',
      'sample',
      'message',
    ],
    rows: report.pages.map((page) => {
      const { id, url, outcome, status, finalUrl, title, pageType, pageTypeUnsure, message } = page;
      const template = page.template === null ? undefined : templates[page.template - 1];
      const own = problems.filter(({ rows }) => rows.has(id));
      const linked = own[0]?.rows.get(id);
      return [
        ...[url, outcome, status, finalUrl, title, pageType, pageType && pageTypeUnsure],
        ...[page.template, template?.name ?? null, template?.urlPatterns.join(' ') ?? null, template?.pages[0] === id],
        ...[
          own.map(({ name }) => name).join(' '),
          sets.get(id) ?? null,
          linked?.links ?? null,
          linked?.linkedFrom.join(' ') ?? null,
        ],
        sample.has(id) ? sampleReasons(sample.get(id)!, page).join(', ') : null,
        message,
      ];
    }),
  };
}

function comparisonSheet({ corpus, pages }: SiteComparison): Sheet {
  const wordsOf = (excerpts: Excerpt[]): string => excerpts.map(({ words }) => words).join(' … ');
  return {
    name: `${corpus.name} comparison`,
    columns: [
      'path',
      'change',
      'contentScore',
      'designScore',
      'changes',
      'reason',
      'urlBefore',
      'urlAfter',
      'lostWords',
      'addedWords',
    ],
    rows: pages.map(({ path, change, contentScore, designScore, changes, reason, before, after, lost, added }) => [
      ...[path, change, contentScore, designScore, changes.join(' '), reason],
      ...[before?.url ?? null, after?.finalUrl ?? after?.url ?? null, wordsOf(lost), wordsOf(added)],
    ]),
  };
}
