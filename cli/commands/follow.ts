import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Import } from '@/lib/corpus/shapes';
import { UserError } from '@/lib/errors';
import type { Client, Submission } from '../clients/client';
import { note } from '../output';
import { Progress } from '../progress';

const SHORTEST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

/** Files, by what would show that they have changed. */
export function stampsOf(files: string[]): unknown[] {
  return files.map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return [file, stats?.size, stats?.mtimeMs];
  });
}

/** Submits inputs, and gives their import as it moves on. The caller stops when it has seen enough. */
export async function* follow(
  client: Client,
  submission: Submission,
  needsFarm: boolean,
): AsyncGenerator<Import, never> {
  const { id, resumed } = await client.submit(submission);
  if (resumed) note('Resuming the same command’s unfinished run.');
  const progress = new Progress();
  for (;;) {
    const current = await client.getImport(id, needsFarm);
    const { state, tally, renders } = current;
    if (state === 'failed') throw new UserError('invalid', current.message ?? 'The import failed.');
    yield current;
    if (state === 'reading') progress.update('Reading', 0, 0);
    else if (state === 'adding')
      progress.update('Queueing', tally.added + tally.duplicates + tally.rejected, tally.total);
    else progress.update('Rendering', renders.ok + renders.failed, renders.ok + renders.failed + renders.waiting);
    // Counting a long import's pages is itself work for the database.
    await sleep(Math.min(LONGEST_PAUSE_MS, SHORTEST_PAUSE_MS + tally.total));
  }
}
