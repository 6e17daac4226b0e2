// What the commands that answer a run of pages have in common.
import { choicesIn } from '@/lib/render-request';
import { NewBatch } from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { settings } from '@/lib/settings';
import { accessOf, sayWhereAccessGoes, type AccessFlags } from '../access';
import { inputsOf, type Inputs } from '../inputs';
import type { OutputFlags, Run } from '../results';
import { VERSION } from '@/lib/version';

export interface BatchFlags
  extends
    OutputFlags,
    AccessFlags,
    Pick<NewBatch, 'render' | 'ignoreRobots' | 'sample' | 'dateOrder' | 'encoding' | 'baseUrl'> {
  from?: string;
}

export interface Batch {
  inputs: Inputs;
  options: NewBatch;
  access: NewBatch['access'];
  run: Run;
}

/** `own` holds the command's further options, and `question` all else that decides its lines. */
export async function batchOf(given: string[], flags: BatchFlags, own: NewBatch, question: unknown): Promise<Batch> {
  const { render, sample, dateOrder, encoding, baseUrl, ignoreRobots, unordered } = flags;
  const inputs = await inputsOf(given, flags);
  const reading = { render, sample, dateOrder, encoding, baseUrl, ignoreRobots };
  const options = parse(NewBatch, { ...own, ...reading, ...inputs.options, ...choicesIn(settings()) });
  const access = accessOf(flags);
  sayWhereAccessGoes(access, inputs.urls);
  const identity = [VERSION, inputs.identity, options, question, unordered, access !== undefined];
  return { inputs, options, access, run: { identity, sources: (inputs.files ?? []).map(({ path }) => path) } };
}
