import { setTimeout as sleep } from 'node:timers/promises';
import { counted, number } from '@/lib/quantities';
import { readablePath } from '@/lib/formats/urls';
import { limitsOf } from '@/lib/report/wording';
import { isUnfinished, NewCrawl, SKIP_REASONS, type Crawl, type SiteReport } from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { fetchOptionsOf, type AccessFlags } from '../access';
import { untilReady, withClient } from '../client';
import type { Api } from '../client/api';
import { note, print, SOME_FAILED, table, type Printing } from '../output';
import { Progress } from '../progress';
import { checkSelectors, storeSelectors, type IgnoreFlags } from './ignore';
import { checkReportFiles, writeReports } from './report-file';

const LOOK_EVERY_MS = 400;
const SHOWN_ROWS = 12;

interface SiteFlags
  extends
    Printing,
    AccessFlags,
    IgnoreFlags,
    Partial<Pick<NewCrawl, 'corpus' | 'maxPages' | 'render' | 'include' | 'exclude' | 'ignoreRobots'>> {
  report?: string[];
}

/** Broken pages are findings, so only a crawl that stopped short is a failure. */
export async function siteCommand(url: string, flags: SiteFlags): Promise<void> {
  const { corpus, maxPages, render, include, exclude, report: files = [] } = flags;
  const body = parse(NewCrawl, {
    url,
    corpus,
    maxPages,
    render,
    include,
    exclude,
    ...fetchOptionsOf(flags),
    replace: true,
  });
  checkReportFiles(files);
  await checkSelectors(flags.ignore);
  await withClient(async ({ api }) => {
    const started = await api.POST('/crawls', { body });
    await storeSelectors(api, started.corpusId, flags.ignore);
    const crawl = await untilEnded(api, started);
    const path = { corpus: crawl.corpusId };
    const report = await untilReady((wait) =>
      api.GET('/corpora/{corpus}/report', { params: { path, query: { wait } } }),
    );
    const { corpus: named, crawl: _, pages, templates, ...findings } = report;
    const { complete, message, notes, patterns, skipped } = crawl;
    await print(
      flags,
      { corpus: named.name, complete, pages, templates, message, notes, patterns, skipped, ...findings },
      () => summaryOf(crawl, report),
    );
    await writeReports(files, (format) =>
      api.GET('/corpora/{corpus}/report/export', { params: { path, query: { format } }, parseAs: 'stream' }),
    );
    if (crawl.state !== 'stopped') return;
    note(`The crawl stopped. ${message}`);
    process.exitCode = SOME_FAILED;
  });
}

async function untilEnded(api: Api, started: Crawl): Promise<Crawl> {
  if (started.version > 0) note('Resuming an unfinished crawl of the same site.');
  const progress = new Progress();
  let said: string | null = null;
  for (let crawl = started; ; crawl = await api.GET('/crawls/{id}', { params: { path: { id: started.id } } })) {
    const { state, renders, planned } = crawl;
    if (!isUnfinished(crawl) && renders.waiting === 0) return crawl;
    const why = crawl.farmPaused
      ? 'The farm is paused, so the crawl waits. Resume it on the Farm screen.'
      : state === 'paused'
        ? 'The crawl is paused. Resume it on its Report screen.'
        : null;
    if (why && why !== said) note(why);
    said = why;
    if (state === 'opening') progress.update('Reading the first page and the sitemaps', 0, 0);
    else if (crawl.checkingLinks) progress.update('Checking links', 0, 0);
    else progress.update('Crawling', renders.ok + renders.failed, planned);
    // Counting a large crawl's pages takes the database's time.
    await sleep(LOOK_EVERY_MS + renders.ok / 20);
  }
}

function summaryOf({ patterns, skipped, notes }: Crawl, report: SiteReport): string[] {
  const { corpus, pages, templates, broken, soft404s, redirects, duplicates } = report;
  const part = (title: string, rows: (string | number)[][]): string[] => {
    const more = rows.length > SHOWN_ROWS ? [`…and ${number(rows.length - SHOWN_ROWS)} more, which --json lists.`] : [];
    return rows.length > 0
      ? ['', title, ...[...table(rows.slice(0, SHOWN_ROWS)), ...more].map((line) => `  ${line}`)]
      : [];
  };
  const byId = new Map(pages.map((page) => [page.id, page]));
  return [
    `${counted(pages.length, 'URL')} in the corpus “${corpus.name}”: ${counted(templates.length, 'template')}, ${number(broken.length)} broken, ${counted(soft404s.length, 'soft 404')}, ${counted(redirects.length, 'redirect')}, ${counted(duplicates.length, 'set')} of near-duplicates.`,
    report.verdict,
    ...part(
      'Findings:',
      report.causes.map(({ severity, title }) => [severity, title]),
    ),
    ...part(
      'Templates:',
      templates.map(({ size, name, urlPatterns }) => [
        size,
        name.replace(/ \(.*/, ''),
        urlPatterns.slice(0, 4).map(readablePath).join(' '),
      ]),
    ),
    ...part(
      'Broken:',
      broken.map(({ page, linkedFrom }) => [
        String(byId.get(page)!.status ?? byId.get(page)!.outcome),
        byId.get(page)!.url,
        linkedFrom[0] ? `linked from ${linkedFrom[0]}` : '',
      ]),
    ),
    ...part(
      'Seen, but not captured:',
      patterns.filter(({ seen, taken }) => seen > taken).map(({ pattern, seen, taken }) => [seen - taken, pattern]),
    ),
    ...part(
      'Not followed:',
      skipped.map(({ reason, urls }) => [urls, SKIP_REASONS[reason]]),
    ),
    ...part(
      'Notes:',
      [...notes, ...limitsOf(report)].map((text) => [text]),
    ),
  ];
}
