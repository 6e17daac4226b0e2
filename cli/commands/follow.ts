import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@/lib/errors';
import { rowsLeft, type Import } from '@/lib/schemas';
import type { Client } from '../client';
import { submitUploads, type Submission } from '../client/uploads';
import { note, noteEncodings } from '../output';
import { Progress } from '../progress';

const SHORTEST_PAUSE_MS = 50;
const MOST_PATIENCE_MS = 400;
const LONGEST_PAUSE_MS = 2000;

/** Submits inputs, and gives their import as it moves on. The caller stops when it has seen enough. */
export async function* follow(
  client: Client,
  submission: Submission,
  needsFarm: boolean,
): AsyncGenerator<Import, never> {
  const { id, resumed } = await (client.local?.submit(submission) ?? submitUploads(client.api, submission));
  if (resumed) note('Resuming an unfinished run of the same command.');
  return yield* watch(client, id, needsFarm);
}

export async function* watch(client: Client, id: string, needsFarm: boolean): AsyncGenerator<Import, never> {
  const progress = new Progress();
  let saidWhy: string | null = null;
  let wasRead = false;
  const start = Date.now();
  for (;;) {
    const current = await client.api.GET('/imports/{id}', { params: { path: { id } } });
    await client.local?.advance(current, needsFarm);
    const { state, tally, renders } = current;
    if (state === 'failed') throw failureOfImport(current);
    if (!wasRead) noteEncodings(current.tables);
    wasRead = state !== 'reading';
    yield current;
    const why = whyWaiting(current);
    if (why && why !== saidWhy) note(why);
    saidWhy = why;
    if (state === 'reading') progress.update('Reading', 0, 0);
    else if (state === 'adding') progress.update('Queueing', tally.total - rowsLeft(tally), tally.total);
    else if (current.checkingLinks) progress.update('Checking links', 0, 0);
    else progress.update('Rendering', renders.ok + renders.failed, renders.ok + renders.failed + renders.waiting);
    // Looking is itself work for the database, and more so for a long import. So it slows as the wait grows.
    const patience = Math.min(MOST_PATIENCE_MS, (Date.now() - start) / 20);
    await sleep(Math.min(LONGEST_PAUSE_MS, SHORTEST_PAUSE_MS + Math.max(tally.total, patience)));
  }
}

function failureOfImport({ message, resumable }: Import): UserError {
  const cause = message ?? 'The import failed.';
  return resumable
    ? new UserError(
        'unavailable',
        `${cause} The rows that were not added are kept. Run this command again to add them.`,
      )
    : new UserError('invalid', cause);
}

function whyWaiting({ paused, diskFull, message }: Import): string | null {
  if (diskFull) return 'The disk is full, so the work waits. Free some space, and it goes on.';
  return paused ? 'The farm is paused, so lists wait. Resume it on the Farm screen.' : message;
}
