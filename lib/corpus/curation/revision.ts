import { enqueue, FARM, type Tx } from '@/lib/db';
import { found } from './lookup';

/** How long labels must rest before the model is trained again. */
const AFTER_LABEL_SECS = 3;
export const AFTER_CAPTURE_SECS = 15;

/**
 * Starts a change to a corpus's pages, and returns the revision to stamp them with. It must come
 * first in its transaction: the row lock makes revisions commit in order, so that an index which
 * has seen one has seen all before it, and it gives every writer the same order of locks.
 */
export async function beginRevision(tx: Tx, corpusId: string): Promise<number> {
  const rows = await tx.$queryRaw<{ revision: number }[]>`
    UPDATE "Corpus" SET revision = revision + 1 WHERE id = ${corpusId} RETURNING revision`;
  return found(rows[0], 'corpus').revision;
}

/** Says that the revision under way changed the examples, and so outdates the model. */
export async function examplesChanged(tx: Tx, corpusId: string, restSecs: number = AFTER_LABEL_SECS): Promise<void> {
  await tx.$executeRaw`UPDATE "Corpus" SET "labelRevision" = revision WHERE id = ${corpusId}`;
  await scheduleTraining(tx, corpusId, restSecs);
}

export function scheduleTraining(tx: Tx, corpusId: string, delaySecs: number): Promise<void> {
  const key = `train:${corpusId}`;
  return enqueue(tx, 'train', [{ payload: { id: corpusId }, owner: FARM, key, lane: key, delaySecs }]);
}
