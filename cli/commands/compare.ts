import { isUserError, UserError } from '@/lib/errors';
import { counted, number, percent } from '@/lib/quantities';
import { readablePath } from '@/lib/formats/urls';
import { groupBy } from '@/lib/learn/vectors';
import { cautionsOf, limitsOf } from '@/lib/report/wording';
import {
  isOver,
  SITE_CHANGES,
  type ComparedPage,
  type CompareWith,
  type NewChecks,
  type SiteComparison,
} from '@/lib/schemas';
import { fetchOptionsOf, type AccessFlags } from '../access';
import { untilReady, withClient, type Client } from '../client';
import { note, print, SOME_FAILED, type Printing } from '../output';
import { watch } from './follow';
import { storeSelectors, type IgnoreFlags } from './ignore';
import { checkReportFiles, checkWritable, writeParts, writeReports, type ReportFormat } from './report-file';

interface CompareFlags extends Printing, AccessFlags, IgnoreFlags, CompareWith {
  corpus: string;
  failOn?: string[];
  report?: string[];
  redirects?: string;
  check: boolean;
  approve?: true | string[];
  approveCause?: string[];
}

/** A cause lists this many of its pages. */
const SHOWN_PAGES = 5;

export async function compareCommand(flags: CompareFlags): Promise<void> {
  const { corpus, failOn = [], report: files = [], approve, approveCause: causes, baseline } = flags;
  const options = fetchOptionsOf(flags);
  const other = { with: flags.with, device: options.device };
  const params = <Query>(query: Query): { path: { corpus: string }; query: Query & CompareWith } => ({
    path: { corpus },
    query: { ...other, baseline, ...query },
  });
  checkReportFiles(files);
  if (flags.redirects) checkWritable(flags.redirects, 'list of redirects');
  if ((approve || causes) && baseline === 'previous')
    throw new UserError('invalid', 'An approval moves the baseline, so it cannot be given with --baseline previous.');
  await withClient(async (client) => {
    const { api } = client;
    await storeSelectors(api, corpus, flags.ignore);
    if (flags.with !== undefined && flags.check) await checkPaths(client, corpus, { ...options, with: flags.with });
    const read = (): Promise<SiteComparison> =>
      untilReady((wait) => api.GET('/corpora/{corpus}/comparison', { params: params({ wait }) }));
    let comparison = await read();
    // A gate that compared nothing must not pass.
    if (comparison.pages.length === 0)
      throw new UserError(
        'invalid',
        `No page has been captured twice. Run \`pagekin capture\` or \`pagekin site\` on “${corpus}” again, or name a newer corpus with --with.`,
      );
    if (approve || causes) {
      const body = { ...other, paths: approve === true ? undefined : approve, causes, digest: comparison.digest };
      const { pages, findings } = await api.POST('/corpora/{corpus}/approvals', { params: { path: { corpus } }, body });
      note(`Approved ${counted(pages, 'page')}, with ${counted(findings, 'finding')}.`);
      comparison = await read();
    }

    await printComparison(comparison, flags);
    const download = (format: 'redirects' | ReportFormat): Promise<Response['body']> =>
      api.GET('/corpora/{corpus}/comparison/export', { params: params({ format }), parseAs: 'stream' });
    await writeReports(files, download);
    if (flags.redirects)
      await writeParts(flags.redirects, await download('redirects')).then(() => note(`Wrote ${flags.redirects}.`));
    if (comparison.pages.some((page) => namesOf(page).some((name) => failOn.includes(name))))
      process.exitCode = SOME_FAILED;
  });
}

/** All that `--fail-on` may know a page by. An error is at least a warning, and an approved page is no longer gone. */
function namesOf({ changes, findings }: ComparedPage): string[] {
  if (findings.length === 0) return changes.filter((change) => change !== 'gone');
  return [...changes, 'warning', ...findings.flatMap(({ rule, severity }) => [rule, severity])];
}

async function printComparison(comparison: SiteComparison, flags: Printing): Promise<void> {
  const { pages, causes, verdict } = comparison;
  if (flags.json) note(verdict);
  else {
    const all = pages.flatMap(({ path, findings }) => findings.map((finding) => ({ path, ...finding })));
    const byCause = groupBy(all, ({ cause }) => cause);
    const blocks = causes.flatMap(({ severity, title, cause }) => {
      const own = byCause.get(cause)!;
      const rows = own.slice(0, SHOWN_PAGES).map(({ path, message }) => `${readablePath(path)}  ${message}`);
      const more =
        own.length > SHOWN_PAGES
          ? [`…and ${number(own.length - SHOWN_PAGES)} more, which --json and --report list.`]
          : [];
      return [
        `${severity.padEnd(9)}${title}`,
        ...[...rows, ...more, `Cause: ${cause}`].map((line) => `         ${line}`),
        '',
      ];
    });
    await print(flags, {}, () => [verdict, '', ...blocks]);
  }
  for (const page of pages) if (flags.json || page.change !== 'same') await print(flags, page, () => lineOf(page));
  const counts = SITE_CHANGES.flatMap((change) => {
    const own = pages.filter(({ changes }) => changes.includes(change)).length;
    return own > 0 ? `${number(own)} ${change}` : [];
  });
  for (const text of [
    `${counted(pages.length, 'page')}: ${counts.join(', ')}.`,
    ...cautionsOf(comparison),
    ...limitsOf(comparison),
  ])
    note(text);
}

async function checkPaths(client: Client, corpus: string, body: NewChecks): Promise<void> {
  const checks = await client.api
    .POST('/corpora/{corpus}/comparison/checks', { params: { path: { corpus } }, body })
    .catch((error: unknown) => {
      if (!isUserError(error) || error.kind !== 'forbidden') throw error;
      return note('Only a curator can ask the newer site for the paths that its corpus lacks.');
    });
  if (!checks?.list) return;
  const { id } = checks.list;
  note('Asking the newer site for the paths that its corpus lacks.');
  for await (const current of watch(client, id, true)) if (isOver(current)) break;
  const { items } = await client.api.GET('/imports/{id}/failures', {
    params: { path: { id }, query: { limit: 1000 } },
  });
  const refusal = items.find(({ outcome }) => outcome === 'refused');
  if (refusal) note(refusal.message);
}

function lineOf({ change, path, reason, contentScore, designScore }: ComparedPage): string {
  const scores = contentScore === null ? '' : `(content ${percent(contentScore)}, design ${percent(designScore!)})`;
  return [change.padEnd(12), readablePath(path), reason, scores].filter(Boolean).join('  ');
}
