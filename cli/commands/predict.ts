import { UserError } from '@/lib/errors';
import { isOver, type BatchLine, type BatchPaging, type NewBatch } from '@/lib/schemas';
import type { WantedOf } from '../answerer';
import type { Client } from '../client';
import type { Submission } from '../client/uploads';
import { COLUMNS } from '../columns';
import { note, SOME_FAILED } from '../output';
import { openResults, type Results } from '../results';
import { answerLines } from './answer-lines';
import { batchOf, type Batch, type BatchFlags } from './batch';
import { follow } from './follow';

const LINES_PER_READ = 500;

export interface PredictFlags extends BatchFlags, Pick<NewBatch, 'corpus' | 'by' | 'method' | 'map' | 'keep'> {
  /** The path of a model file. */
  model?: string;
  store?: boolean;
  server?: string;
  /** Makes it a search for similar pages. */
  limit?: number;
}

type PrintLine = (line: Omit<BatchLine, 'position' | 'prediction'>, position: number) => Promise<void>;

export async function predictCommand(given: string[], flags: PredictFlags): Promise<void> {
  const { corpus, model, method, map, keep, limit, by } = flags;
  const isAlone = model !== undefined || flags.store === false;
  if (isAlone) refuseWhatNeedsData(flags);
  const batch = await batchOf(
    given,
    flags,
    { method, map, keep: limit ? 'none' : keep, similar: limit, by },
    'predict',
  );
  if (isAlone) return predictAlone(batch, flags);

  const { inputs, options, access, run } = batch;
  // The database resumes the run, and gives all its lines again.
  const results = await openResults(flags, { sources: run.sources, columns: COLUMNS.predict });
  const printLine = linePrinter(flags, results);
  const submission = {
    kind: 'list' as const,
    corpus,
    options,
    inputs: [inputs.list],
    identity: inputs.identity,
    access,
  };
  const { withClient } = await import('../client');
  await withClient((client) =>
    predictStored(client, submission, flags.unordered ? 'arrival' : 'input', (line, position) =>
      printLine({ ...line, id: undefined, ...inputs.lineOf({ id: line.id, input: line.input }) }, position),
    ),
  );
  await results.finish();
}

async function predictAlone({ inputs, options, access, run }: Batch, flags: PredictFlags): Promise<void> {
  const { answerInputs } = await import('../answer-inputs');
  const { map } = options;
  const model =
    flags.model === undefined ? undefined : await (await import('@/lib/answer/model-file')).readModelFile(flags.model);
  if (map !== undefined)
    (await import('@/lib/analyse/genre-map')).checkGenreMap(map, model && Object.values(model.rendered.names));
  const render = model && !model.markup ? 'always' : options.render;
  const results = await openResults(flags, {
    ...run,
    identity: [run.identity, model?.rendered.id],
    columns: COLUMNS.predict,
  });
  const printLine = linePrinter(flags, results);
  const wantedOf: WantedOf = (rendered) => ({ map, own: rendered ? model?.rendered : model?.markup });
  const asked = { ...options, access, render, unordered: flags.unordered };
  for await (const { result, position, ...line } of answerInputs(inputs, asked, wantedOf, results)) {
    const said =
      result.outcome === 'ok'
        ? { finalUrl: result.finalUrl, ...result.answer, neighbours: [] }
        : { message: result.message };
    await printLine({ ...line, outcome: result.outcome, ...said }, position);
  }
  await results.finish();
}

function refuseWhatNeedsData({ model, corpus, method, server }: PredictFlags): void {
  const flag = model === undefined ? '--no-store' : '--model';
  const refuse = (other: string, advice: string): never => {
    throw new UserError('invalid', `${flag} opens no database, so it cannot go with ${other}. ${advice}`);
  };
  if (corpus !== undefined)
    refuse('--corpus', 'Write the model to a file with `pagekin model export`, and give only --model.');
  if (method !== undefined) refuse('--method', 'A model keeps the method that it was trained with.');
  if (server !== undefined) refuse('--server', 'To have a server keep only the answers, use --keep none.');
}

function linePrinter(flags: PredictFlags, results: Results): PrintLine {
  const hasCategories = (flags.corpus ?? flags.model) !== undefined;
  let [corpusSuggested, renderExplained] = [hasCategories || !!flags.json || !!flags.output, flags.render !== 'never'];
  return async (given, position) => {
    const line = { ...given, position: flags.unordered ? position : undefined };
    if (line.model && !corpusSuggested)
      note('These are built-in page types. For categories of your own, name a corpus with --corpus.');
    if (line.rendered && !renderExplained)
      note('This method reads the layout, so pages are rendered in spite of --render.');
    corpusSuggested ||= line.model !== undefined;
    renderExplained ||= !!line.rendered;
    await results.add(line, () => answerLines(line, hasCategories || flags.map !== undefined));
  };
}

async function predictStored(
  client: Client,
  submission: Submission,
  order: BatchPaging['order'],
  printLine: PrintLine,
): Promise<void> {
  let cursor: string | null = '0';
  for await (const current of follow(client, submission, true)) {
    for (let full = true; full && cursor !== null;) {
      const query: BatchPaging = { cursor, limit: LINES_PER_READ, order };
      const { items, next } = await client.api.GET('/batches/{id}/answers', {
        params: { path: { id: current.id }, query },
      });
      for (const { position, ...line } of items) await printLine(line, position);
      [cursor, full] = [next, items.length === LINES_PER_READ];
    }
    if (current.state === 'cancelled') process.exitCode = SOME_FAILED;
    if (cursor === null && isOver(current)) return client.local?.leave(current);
  }
}
