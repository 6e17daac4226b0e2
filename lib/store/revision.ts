import type { Tx } from '@/lib/db';
import { found } from './lookup';
import { scheduleTraining } from './training';

/** How long labels must rest before the model is trained again. */
const AFTER_LABEL_SECS = 3;
export const AFTER_CAPTURE_SECS = 15;

/**
 * Starts a change to a corpus's pages, and returns the revision to stamp them with.
 *
 * It must come first in its transaction. The row lock makes revisions commit in order, so an index
 * that has seen one has seen all before it. It also prevents deadlocks: every writer locks the
 * corpus first, then the import, then captures.
 */
export async function beginRevision(tx: Tx, corpusId: string): Promise<number> {
  const rows = await tx.$queryRaw<{ revision: number }[]>`
    UPDATE "Corpus" SET revision = revision + 1 WHERE id = ${corpusId} AND "deletedAt" IS NULL RETURNING revision`;
  return found(rows[0], 'corpus').revision;
}

/** Notes whether some page is known only by its markup. The corpus's model is of the one kind or the other. */
export async function followModality(tx: Tx, corpusId: string): Promise<void> {
  const flipped = await tx.$executeRaw`
    UPDATE "Corpus" SET markup = NOT markup WHERE id = ${corpusId}
      AND markup <> EXISTS (SELECT FROM "Page" WHERE "corpusId" = ${corpusId} AND NOT rendered AND "deletedAt" IS NULL)`;
  if (flipped > 0) await examplesChanged(tx, corpusId, AFTER_CAPTURE_SECS);
}

/** Says that the revision under way changed the examples, and so outdates the model. */
export async function examplesChanged(tx: Tx, corpusId: string, restSecs: number = AFTER_LABEL_SECS): Promise<void> {
  await tx.$executeRaw`UPDATE "Corpus" SET "labelRevision" = revision WHERE id = ${corpusId}`;
  await scheduleTraining(tx, corpusId, restSecs);
}
