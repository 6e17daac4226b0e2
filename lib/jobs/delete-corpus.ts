import { dropJobs, type Db, type Tx } from '@/lib/db';
import { ById } from '@/lib/schemas';
import { defineJob } from './define';
import {
  deleteSomeLinkChecks,
  deleteSomeRows,
  deleteSomeUrls,
  ROWS_PER_CHUNK,
  chunkedJobFor,
  inChunks,
} from './chunks';

/** Removes the rows of a corpus that is already hidden. */
export const deleteCorpusJob = defineJob({
  name: 'delete-corpus',
  payload: ById,
  pool: 'quick',
  run: ({ db }, { id }) => inChunks(db, (tx) => removeSome(tx, id)),
  // The corpus stays hidden, and maintenance queues this job again.
  fail: async () => {},
  unfinished: async (tx) =>
    (await tx.corpus.findMany({ where: { deletedAt: { not: null } }, select: { id: true } })).map(chunkedJobFor),
});

/** One chunk. Returns whether the corpus is gone. */
export async function removeSome(tx: Tx, corpusId: string): Promise<boolean> {
  // Locks are taken in the order of every other writer: the corpus, its imports, and then captures.
  const locked = await tx.$queryRaw<
    unknown[]
  >`SELECT 1 FROM "Corpus" WHERE id = ${corpusId} AND "deletedAt" IS NOT NULL FOR NO KEY UPDATE`;
  if (locked.length === 0) return true;
  const imports = await tx.$queryRaw<
    ById[]
  >`SELECT id FROM "Import" WHERE "corpusId" = ${corpusId} ORDER BY id FOR NO KEY UPDATE`;

  let removed = 0;
  const importIds = imports.map(({ id }) => id);
  const parts = [
    removePredictions,
    removePages,
    removeEvaluationItems,
    () => deleteSomeRows(tx, importIds),
    () => deleteSomeUrls(tx, importIds),
    () => deleteSomeLinkChecks(tx, importIds),
  ];
  for (const remove of parts) {
    const count = await remove(tx, corpusId);
    removed += count;
    if (count < ROWS_PER_CHUNK) continue;
    await tx.corpus.updateMany({ where: { id: corpusId }, data: { rowsRemoved: { increment: removed } } });
    return false;
  }
  await tx.corpus.deleteMany({ where: { id: corpusId } });
  return true;
}

/** How many rows the chunks will remove. */
export async function countRows(db: Db, corpusId: string): Promise<number> {
  const counts = [
    await db.prediction.count({ where: { corpusId } }),
    await db.page.count({ where: { corpusId } }),
    await db.evaluationItem.count({ where: { evaluation: { corpusId } } }),
    await db.importRow.count({ where: { import: { corpusId } } }),
    await db.crawlUrl.count({ where: { crawl: { import: { corpusId } } } }),
    await db.linkCheck.count({ where: { import: { corpusId } } }),
  ];
  return counts.reduce((sum, count) => sum + count);
}

/** A capture that has become a page's stays with that page, which may be another corpus's. */
async function removePredictions(tx: Tx, corpusId: string): Promise<number> {
  const rows = await tx.$queryRaw<
    ById[]
  >`SELECT id FROM "Prediction" WHERE "corpusId" = ${corpusId} LIMIT ${ROWS_PER_CHUNK}`;
  if (rows.length === 0) return 0;
  const ids = rows.map(({ id }) => id);
  // `IS NULL` could lead Postgres to the index by page, where every prediction's capture stands under null.
  await tx.$executeRaw`DELETE FROM "Capture" WHERE id = ANY(${ids}::text[]) AND num_nulls("pageId") = 1`;
  await tx.$executeRaw`DELETE FROM "Prediction" WHERE id = ANY(${ids}::text[])`;
  await dropJobs(tx, 'bulk', ids);
  return ids.length;
}

async function removePages(tx: Tx, corpusId: string): Promise<number> {
  const rows = await tx.$queryRaw<
    ById[]
  >`SELECT id FROM "Page" WHERE "corpusId" = ${corpusId} ORDER BY id LIMIT ${ROWS_PER_CHUNK}`;
  const ids = rows.map(({ id }) => id);
  const captures = await tx.$queryRaw<ById[]>`DELETE FROM "Capture" WHERE "pageId" = ANY(${ids}::text[]) RETURNING id`;
  await dropJobs(
    tx,
    'bulk',
    captures.map(({ id }) => id),
  );
  return tx.$executeRaw`DELETE FROM "Page" WHERE id = ANY(${ids}::text[])`;
}

function removeEvaluationItems(tx: Tx, corpusId: string): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "EvaluationItem" WHERE ctid = ANY(ARRAY(
      SELECT item.ctid FROM "EvaluationItem" AS item JOIN "Evaluation" ON id = item."evaluationId"
      WHERE "corpusId" = ${corpusId} LIMIT ${4 * ROWS_PER_CHUNK}))`;
}
