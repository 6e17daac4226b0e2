import { z } from 'zod';
import { UserError } from '@/lib/errors';
import { counted, number } from '@/lib/quantities';
import { choicesIn } from '@/lib/render-request';
import {
  FetchOptions,
  isOver,
  Name,
  NewImport,
  rowsLeft,
  type FailedInput,
  type Import,
  type Preview,
  type Rejection,
  type Tally,
} from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { settings } from '@/lib/settings';
import { accessOf, fetchOptionsOf, type AccessFlags } from '../access';
import { everyItem, withClient, type Client } from '../client';
import { fileInput, identityOf } from '../inputs';
import { print, SOME_FAILED, type Printing } from '../output';
import { follow, watch } from './follow';
import { storeSelectors, type IgnoreFlags } from './ignore';
import { schedule, type ScheduleFlags } from './schedule';

const SHOWN_PROBLEMS = 20;

export interface ImportFlags
  extends Printing, AccessFlags, Omit<NewImport, 'preview' | 'createCorpus' | 'text' | 'uploads' | 'access'> {
  corpus: string;
  dryRun?: boolean;
  wait: boolean;
}

export async function importCommand(files: string[], flags: ImportFlags): Promise<void> {
  const { category, sample, dateOrder, encoding, baseUrl, foldersAsCategories, ignoreRobots, render, dryRun, wait } =
    flags;
  const options = parse(NewImport, {
    category,
    sample,
    dateOrder,
    encoding,
    baseUrl,
    foldersAsCategories,
    ignoreRobots,
    render,
    preview: dryRun,
    ...choicesIn(settings()),
  });
  const { corpus } = parse(z.object({ corpus: Name }), flags);
  const inputs = await Promise.all(files.map(fileInput));
  const identity = inputs.map((input, at) => identityOf(files[at], input));
  const submission = { kind: 'import', corpus, options, inputs, identity, access: accessOf(flags) } as const;
  await withClient((client) => seeThrough(client, follow(client, submission, wait), flags));
}

interface CaptureFlags
  extends Pick<ImportFlags, 'corpus' | 'wait' | 'ignoreRobots'>, Printing, AccessFlags, IgnoreFlags, ScheduleFlags {}

export async function captureCommand(flags: CaptureFlags): Promise<void> {
  const body = parse(FetchOptions, fetchOptionsOf(flags));
  const isScheduled = flags.schedule !== undefined || flags.webhook !== undefined;
  if (isScheduled && (body.access || body.ignoreRobots))
    throw new UserError(
      'invalid',
      'A check on a schedule repeats the last crawl as it was made. To give it other access, run `pagekin access save`.',
    );
  await withClient(async (client) => {
    await storeSelectors(client.api, flags.corpus, flags.ignore);
    if (isScheduled) return schedule(client, flags);
    const { id } = await client.api.POST('/corpora/{corpus}/capture', {
      params: { path: { corpus: flags.corpus } },
      body,
    });
    await seeThrough(client, watch(client, id, flags.wait), flags);
  });
}

async function seeThrough(
  client: Client,
  states: AsyncIterable<Import>,
  flags: Printing & { wait: boolean },
): Promise<void> {
  for await (const current of states) {
    if (!isOver(current) && current.state !== 'preview' && (flags.wait || current.state !== 'rendering')) continue;
    await report(client, current, flags);
    if (current.state === 'preview')
      await client.api.POST('/imports/{id}/cancel', { params: { path: { id: current.id } }, body: {} });
    return client.local?.leave(current);
  }
}

async function report(
  { api }: Client,
  { id, state, preview, renders, ...rest }: Import,
  printing: Printing,
): Promise<void> {
  const tally = preview?.tally ?? rest.tally;
  const rejected =
    preview?.firstRejections ??
    (await everyItem((query) => api.GET('/imports/{id}/rejections', { params: { path: { id }, query } })));
  const failures = await everyItem((query) => api.GET('/imports/{id}/failures', { params: { path: { id }, query } }));
  const { total, added, duplicates, labelled, restored } = tally;
  const foreseen = preview && {
    rejectedCount: tally.rejected,
    tables: preview.tables,
    newCategories: preview.newCategories,
    restorations: preview.firstRestorations,
  };
  await print(
    printing,
    {
      total,
      added,
      duplicates,
      labelled,
      rejected,
      failed: renders.failed,
      failures,
      waiting: renders.waiting,
      ...foreseen,
      restored,
      updated: tally.updated,
    },
    () => [
      ...(preview?.tables ?? []).map(
        ({ name, format, columns }) =>
          `${name} (${format}): ${Object.entries(columns)
            .map(([role, heading]) => `${role} from “${heading}”`)
            .join(', ')}`,
      ),
      ...(preview?.newCategories.length ? [`New categories: ${preview.newCategories.join(', ')}`] : []),
      ...(preview?.firstRestorations ?? []).map(restorationLine),
      ...problems(rejected, failures),
      summary(tally, renders, state),
    ],
  );
  // When a site is captured again, a page that fails is a finding, and `compare` judges it.
  const hasFailed = renders.failed > 0 && rest.kind !== 'recapture';
  if (tally.rejected > 0 || hasFailed || state === 'cancelled') process.exitCode = SOME_FAILED;
}

function restorationLine({ row, input, from, to }: Preview['firstRestorations'][number]): string {
  const label = from !== null && from !== to ? `, and changes its label from “${from}” to “${to}”` : '';
  return `Row ${row} restores the deleted page ${input}${label}.`;
}

function problems(rejected: Rejection[], failures: FailedInput[]): string[] {
  const lines = [
    ...rejected.map(({ row, input, reason }) => `Row ${row} rejected (${input}): ${reason}`),
    ...failures.map(({ input, message }) => `${input} failed: ${message}`),
  ];
  const more = lines.length - SHOWN_PROBLEMS;
  return more > 0 ? [...lines.slice(0, SHOWN_PROBLEMS), `…and ${number(more)} more, which --json lists.`] : lines;
}

function summary(tally: Tally, { failed, waiting }: Import['renders'], state: Import['state']): string {
  const { total, added, duplicates, labelled, updated = 0, rejected, restored } = tally;
  const parts = [
    `${number(added)} added` + (restored > 0 ? ` (${number(restored)} restored)` : ''),
    counted(duplicates, 'duplicate') + (labelled > 0 ? ` (${number(labelled)} newly labelled)` : ''),
    updated > 0 && `${number(updated)} of them given a URL or site`,
    `${number(rejected)} rejected`,
    failed > 0 && `${number(failed)} failed to render`,
    waiting > 0 && `${number(waiting)} waiting to render`,
  ];
  const left = rowsLeft(tally);
  const ending =
    state === 'preview'
      ? ' This was a dry run, and nothing was changed.'
      : state === 'cancelled'
        ? ` It was cancelled${left > 0 ? ` before ${counted(left, 'row')} could be added` : ''}.`
        : '';
  return `${counted(total, 'row')}: ${parts.filter(Boolean).join(', ')}.${ending}`;
}
