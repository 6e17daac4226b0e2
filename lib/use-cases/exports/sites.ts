import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { comparisonFile, siteReportFile, type ReadPicture } from '@/lib/report/file';
import { junitOf } from '@/lib/report/junit';
import { sampleReasons } from '@/lib/report/wording';
import {
  SEVERITIES,
  type CompareWith,
  type Excerpt,
  type OnDevice,
  type PageFindings,
  type SiteComparison,
  type SiteReport,
} from '@/lib/schemas';
import { addressIn } from '@/lib/site/captures';
import { readyResult } from '../analyses/ask';
import { compareSites } from '../sites/comparison';
import { getSiteReport } from '../sites/report';
import type { Sheet } from './sheet';

const WAIT_SECS = 60;

/** A report as a table, as one HTML file, or as JUnit's XML. */
export interface SiteExport {
  sheet: Sheet;
  html(): Promise<string>;
  junit(): string;
}

export async function exportSiteReport(db: Db, actor: Actor, corpus: string, on: OnDevice): Promise<SiteExport> {
  const report = readyResult(await getSiteReport(db, actor, corpus, on, WAIT_SECS));
  const cases = report.pages.map((page) => ({ ...page, path: addressIn(report.origin, page.url) }));
  return {
    sheet: reportSheet(report),
    html: () => siteReportFile(report, pictureReader(db)),
    junit: () => junitOf(report.corpus.name, report, cases),
  };
}

export async function exportComparison(
  db: Db,
  actor: Actor,
  corpus: string,
  other: CompareWith,
): Promise<SiteExport & { redirects: Sheet }> {
  const comparison = readyResult(await compareSites(db, actor, corpus, other, WAIT_SECS));
  const { name } = comparison.corpus;
  const rows = comparison.pages.flatMap(({ path, movedTo }) => (movedTo ? [[path, movedTo, 301]] : []));
  return {
    sheet: comparisonSheet(comparison),
    html: () => comparisonFile(comparison, pictureReader(db)),
    junit: () => junitOf(name, comparison, comparison.pages),
    redirects: { name: `${name} redirects`, columns: ['from', 'to', 'status'], rows },
  };
}

const FINDING_COLUMNS = ['errors', 'warnings', 'rules', 'findings', 'causes', 'notChecked'];

/** Where a page has several findings, each has a line of its own in its cells. */
function findingCells({ findings, notChecked }: PageFindings): (string | number)[] {
  return [
    ...SEVERITIES.map((severity) => findings.filter((finding) => finding.severity === severity).length),
    ...(['rule', 'message', 'cause'] as const).map((field) => findings.map((finding) => finding[field]).join('\n')),
    notChecked.join(' '),
  ];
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
      ...FINDING_COLUMNS,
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
        ...findingCells(page),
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
      'movedTo',
      ...FINDING_COLUMNS,
    ],
    rows: pages.map(
      ({ path, change, contentScore, designScore, changes, reason, before, after, lost, added, movedTo, ...page }) => [
        ...[path, change, contentScore, designScore, changes.join(' '), reason],
        ...[before?.url ?? null, after?.finalUrl ?? after?.url ?? null, wordsOf(lost), wordsOf(added)],
        movedTo,
        ...findingCells(page),
      ],
    ),
  };
}
