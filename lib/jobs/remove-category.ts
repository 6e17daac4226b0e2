import { enqueue, type Tx } from '@/lib/db';
import { ById } from '@/lib/schemas';
import { relabel } from '@/lib/store/edits';
import { beginRevision } from '@/lib/store/revision';
import { defineJob, type Job } from './define';
import { ROWS_PER_CHUNK, chunkedJobFor, inChunks } from './chunks';

const AFTER_FAILURE_SECS = 60;

/** Moves the pages out of a category that was merged or deleted, and then deletes its row. */
export const removeCategoryJob: Job<ById> = defineJob({
  name: 'remove-category',
  payload: ById,
  pool: 'quick',
  run: ({ db }, { id }) => inChunks(db, (tx) => moveSomePages(tx, id)),
  // A half-done merge must not stay so.
  fail: (db, row) => enqueue(db, removeCategoryJob, [{ ...chunkedJobFor(row), delaySecs: AFTER_FAILURE_SECS }]),
  unfinished: async (tx) =>
    (await tx.category.findMany({ where: { removedBy: { not: null } }, select: { id: true } })).map(chunkedJobFor),
});

/** One chunk. Returns whether the category is gone. */
export async function moveSomePages(tx: Tx, id: string): Promise<boolean> {
  const category = await tx.category.findFirst({ where: { id, corpus: { deletedAt: null } } });
  if (!category?.removedBy) return true;
  const { corpusId, removedBy, mergeIntoId } = category;
  const revision = await beginRevision(tx, corpusId);
  // This is the order of an index. Without it, each chunk would scan past all the pages that have moved.
  const pages = await tx.$queryRaw<ById[]>`
    SELECT id FROM "Page" WHERE "categoryId" = ${id}
    ORDER BY "categoryId", "deletedAt", "coverId" LIMIT ${ROWS_PER_CHUNK}`;
  const target = mergeIntoId ? await tx.category.findUnique({ where: { id: mergeIntoId } }) : null;
  const pageIds = pages.map((page) => page.id);
  await relabel(tx, { actor: removedBy, corpusId, revision }, pageIds, target, null);
  if (pages.length === ROWS_PER_CHUNK) return false;
  await tx.category.deleteMany({ where: { id } });
  return true;
}
