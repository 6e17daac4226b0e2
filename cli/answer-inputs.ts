// Answers a command's inputs in this process, with no database.
import { PAGES_AHEAD } from '@/lib/answer/threads';
import type { Answered } from '@/lib/answer/types';
import { UserError } from '@/lib/errors';
import { readInputs, type TableNote } from '@/lib/formats/inputs';
import { ScratchArchive } from '@/lib/formats/saved';
import type { SavedPage } from '@/lib/formats/saved/types';
import {
  warcsAmong,
  WarcStream,
  type RecordCounts,
  type Streamed,
  type WarcFile,
} from '@/lib/formats/saved/warc-stream';
import { withoutCredentials } from '@/lib/formats/urls';
import { AnsweringArchive } from '@/lib/load/archive';
import { counted, number } from '@/lib/quantities';
import type { NewBatch } from '@/lib/schemas';
import { scratchFolder } from '@/lib/scratch';
import type { Failed } from '@/lib/snapshot';
import { mapAhead } from './ahead';
import { Answerer, type WantedOf } from './answerer';
import type { Inputs } from './inputs';
import { note, noteEncodings } from './output';
import { Progress } from './progress';
import type { Results } from './results';

/** How many inputs are under way at once. Where answers keep their order, this is also how far others get ahead of a slow one. */
const INPUTS_AHEAD = 200;

const RECORD_NAMES: Record<keyof RecordCounts, [string, string?]> = {
  page: ['page'],
  error: ['HTTP error'],
  problem: ['that could not be read', 'that could not be read'],
  part: ['frame, fragment or repeat', 'frames, fragments and repeats'],
  redirect: ['redirect'],
  file: ['picture or other file', 'pictures and other files'],
  metadata: ['request or note', 'requests and notes'],
};

export interface InputResult {
  /** Counted from 1. */
  position: number;
  /** A table's `id` column. */
  id?: string;
  input: string;
  result: Answered | Failed;
}

/** One page of the inputs, which has not been loaded yet. */
type Task = Pick<InputResult, 'id' | 'input'> & { answer(): Promise<Answered | Failed> };

/** Gives one result for each page of the inputs that `results` lacks. */
export async function* answerInputs(
  inputs: Inputs,
  options: NewBatch & { unordered?: boolean },
  wantedOf: WantedOf,
  results: Pick<Results, 'has'>,
): AsyncGenerator<InputResult> {
  const answerer = await Answerer.open(options);
  // A render needs a page's style sheets, which may come anywhere in the archive.
  const warcs = options.render === 'never' && inputs.files ? await warcsAmong(inputs.files) : null;
  const stream = warcs && new WarcStream(warcs);
  const tasks = stream
    ? streamedTasks(stream, inputs, answerer, wantedOf)
    : listedTasks(inputs, options, answerer, wantedOf);
  const totalBytes = warcs?.reduce((sum, { bytes }) => sum + bytes, 0) ?? 0;
  const progress = new Progress();
  let [found, done] = [0, 0];
  function showProgress(label: string): void {
    const [part, whole] = stream ? [stream.bytesRead, totalBytes] : [done, inputs.urlCount ?? 0];
    progress.update(label, part, whole, inputs.urlCount ? undefined : counted(done, 'page'));
  }

  async function* open(): AsyncGenerator<Task & { position: number }> {
    for await (const task of tasks) {
      if (!results.has(++found, task.input)) yield { ...task, position: found };
      else {
        done++;
        showProgress('Passing over what is done');
      }
    }
  }

  try {
    showProgress('Answering');
    const run = async ({ answer, ...line }: Task & { position: number }): Promise<InputResult> => ({
      ...line,
      result: await answer(),
    });
    for await (const line of mapAhead(open(), run, stream ? 4 * PAGES_AHEAD : INPUTS_AHEAD, options.unordered)) {
      yield line;
      done++;
      showProgress('Answering');
    }
    if (stream) noteRecords(stream.counts);
    if (found === 0) throw new UserError('invalid', 'No URL or saved page was found in what you gave.');
  } finally {
    await answerer.close();
  }
}

async function* streamedTasks(
  stream: WarcStream,
  inputs: Inputs,
  answerer: Answerer,
  wantedOf: WantedOf,
): AsyncGenerator<Task> {
  const taskOf = (entry: Streamed, input: string): Task => {
    if (entry.kind === 'problem') return { input, answer: async () => failureOf({ ...entry, unreadable: true }) };
    return {
      input,
      answer: () => answerer.ofSaved(async () => ({ ...entry, resource: async () => null }), 'never', wantedOf),
    };
  };
  // An archive of one page that was named on the command line goes by that name alone.
  let held: Streamed | undefined;
  let lastFile: WarcFile | undefined;
  const isNamed = ({ kind, file }: Streamed): boolean =>
    kind === 'page' && inputs.typed && file.name === inputs.files![file.input].name;
  for await (const entry of stream) {
    if (held) yield taskOf(held, entry.file === held.file ? held.name : held.file.name);
    held = entry.file !== lastFile && isNamed(entry) ? entry : undefined;
    lastFile = entry.file;
    if (!held) yield taskOf(entry, entry.name);
  }
  if (held) yield taskOf(held, held.file.name);
}

async function* listedTasks(
  inputs: Inputs,
  options: NewBatch,
  answerer: Answerer,
  wantedOf: WantedOf,
): AsyncGenerator<Task> {
  const { render = 'always' } = options;
  const folder = scratchFolder();
  const archive =
    render === 'always'
      ? new ScratchArchive(folder)
      : new AnsweringArchive(folder, render, answerer.toolsOf(wantedOf).answer);

  async function ofSaved(saved: SavedPage): Promise<Answered | Failed> {
    const first = archive instanceof AnsweringArchive && (await answerer.markupSlots(() => archive.answerOf(saved)));
    return first && first.outcome !== 'later'
      ? first
      : answerer.ofSaved(() => archive.replayOf(saved), 'always', wantedOf);
  }

  const tables: TableNote[] = [];
  const entries = readInputs([inputs.list], {
    ...options,
    onTable: (table) => tables.push(table),
    fetch: (url) => answerer.fetchTable(url),
    storeArchive: (files) => archive.split(files),
  });
  for await (const entry of entries) {
    const input = 'reason' in entry ? entry.text : (entry.file ?? withoutCredentials(entry.url!));
    const line = inputs.lineOf({ id: entry.id ?? undefined, input });
    if ('reason' in entry) yield { ...line, answer: async () => failureOf(entry) };
    else {
      const { url, saved } = entry;
      yield { ...line, answer: () => (saved ? ofSaved({ ...saved, url }) : answerer.ofUrl(url!, render, wantedOf)) };
    }
  }
  noteEncodings(tables);
}

function failureOf({
  reason,
  unreadable,
  httpStatus,
}: {
  reason: string;
  unreadable?: boolean;
  httpStatus?: number;
}): Failed {
  const outcome = httpStatus ? 'http-error' : unreadable ? 'bad-file' : 'bad-url';
  return { outcome, message: reason, retryable: false, httpStatus };
}

function noteRecords(counts: RecordCounts): void {
  const kinds = Object.entries(counts).filter(([, count]) => count > 0) as [keyof RecordCounts, number][];
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  const parts = kinds.map(([kind, count]) => counted(count, ...RECORD_NAMES[kind]));
  note(`Read ${number(total)} ${total === 1 ? 'record' : 'records'}: ${parts.join('; ')}.`);
}
