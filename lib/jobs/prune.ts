import type { Db } from '@/lib/db';
import { LIST_KINDS, type ById } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { pruneAccess } from '@/lib/store/access';
import { isResultBefore, listsEndedBefore } from '@/lib/store/results';
import { HOLDS_NO_PAGE } from '@/lib/store/sources';
import { deleteSomeRows, deleteSomeUrls, ROWS_PER_CHUNK } from './chunks';

/** Captures and sources are large, so fewer go in one statement. */
const LARGE_ROWS_PER_STEP = 100;

/** Nothing that a person could miss goes unless someone has set `PAGEKIN_KEEP_DAYS`. */
export async function prune(db: Db): Promise<void> {
  const { keepDays } = settings();
  if (keepDays !== undefined) {
    const expiry = new Date(Date.now() - keepDays * 24 * 3600 * 1000);
    await deleteResults(db, expiry);
    await pruneImports(db, expiry);
    await pruneFrontiers(db, expiry);
  }
  await pruneFailedReadings(db);
  await db.$executeRaw`DELETE FROM "Analysis" WHERE "updatedAt" < now() - interval '1 day'`;
  await db.$executeRaw`DELETE FROM "SiteDelay" WHERE until < now() - interval '1 day'`;
  await pruneAccess(db);
  await pruneResources(db);
  await pruneSources(db);
}

/** Deletes the results that ended before a time, with their lists. Returns how many they were. */
export async function deleteResults(db: Db, before: Date): Promise<number> {
  const lists = await listsEndedBefore(db, before);
  const isResult = isResultBefore(before, lists);
  // Postgres checks only the outer condition again on a row that someone has just added to a corpus, or retried.
  const results = await untilNoneLeft(
    () => db.$executeRaw`
    DELETE FROM "Capture" WHERE num_nulls("pageId") = 1 AND outcome IS NOT NULL
      AND id = ANY(ARRAY(SELECT id FROM "Capture" WHERE ${isResult} LIMIT ${LARGE_ROWS_PER_STEP}))`,
  );
  await untilNoneLeft(() => deleteSomeRows(db, lists));
  for (const importId of lists) {
    await db.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM "Import" WHERE id = ${importId} FOR UPDATE`;
      if (await tx.capture.findFirst({ where: { importId, pageId: null }, select: { id: true } })) return;
      // Those that were added to a corpus outlive their list.
      await tx.prediction.updateMany({ where: { importId }, data: { importId: null, position: null, arrival: null } });
      await tx.capture.updateMany({ where: { importId }, data: { importId: null } });
      await tx.import.deleteMany({ where: { id: importId } });
    });
  }
  return results;
}

/** Old imports that stopped before they added a page. */
async function pruneImports(db: Db, expiry: Date): Promise<void> {
  const old = await db.$queryRaw<ById[]>`
    SELECT id FROM "Import" WHERE "createdAt" < ${expiry} AND kind::text <> ALL(${LIST_KINDS}::text[])
      AND state IN ('preview', 'cancelled', 'failed') AND NOT EXISTS (SELECT FROM "Capture" WHERE "importId" = "Import".id)`;
  const ids = old.map(({ id }) => id);
  await untilNoneLeft(() => deleteSomeRows(db, ids));
  for (const id of ids) await db.import.deleteMany({ where: { id } });
}

/** A report reads a corpus's last crawl, and a comparison its first or the one before the last. The others keep only their counts. */
async function pruneFrontiers(db: Db, expiry: Date): Promise<void> {
  const old = await db.$queryRaw<ById[]>`
    SELECT id FROM (
      SELECT id, "createdAt", count(*) FILTER (WHERE "Crawl".state = 'done') OVER (
        PARTITION BY "corpusId", options->>'device' ORDER BY id DESC ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS newer,
        count(*) FILTER (WHERE "Crawl".state = 'done') OVER (PARTITION BY "corpusId", options->>'device' ORDER BY id) AS nth, "Crawl".state
      FROM "Crawl" JOIN "Import" USING (id) WHERE opened) AS crawl
    WHERE newer >= 2 AND NOT (nth = 1 AND state = 'done') AND "createdAt" < ${expiry}`;
  const ids = old.map(({ id }) => id);
  await untilNoneLeft(() => deleteSomeUrls(db, ids));
}

/** A reading that failed part-way cannot be resumed, and its rows were never counted. */
async function pruneFailedReadings(db: Db): Promise<void> {
  const unread = await db.$queryRaw<ById[]>`SELECT id FROM "Import" WHERE state = 'failed' AND tally->>'total' = '0'`;
  const ids = unread.map(({ id }) => id);
  await untilNoneLeft(() => deleteSomeRows(db, ids));
}

async function pruneResources(db: Db): Promise<void> {
  const archives = await db.$queryRaw<ById[]>`
    SELECT id FROM (SELECT DISTINCT "archiveId" AS id FROM "Resource") AS archive
    WHERE NOT EXISTS (SELECT FROM "Capture" WHERE source IS NOT NULL AND replay->>'archiveId' = archive.id)
      AND NOT EXISTS (SELECT FROM "Capture" WHERE id = archive.id AND outcome IS NULL)
      AND NOT EXISTS (SELECT FROM "Import" WHERE id = archive.id AND state = 'reading')
      AND NOT EXISTS (SELECT FROM "ImportRow" WHERE "importId" = archive.id AND source IS NOT NULL)`;
  for (const { id } of archives) {
    await untilNoneLeft(
      () => db.$executeRaw`
      DELETE FROM "Resource" WHERE id IN (SELECT id FROM "Resource" WHERE "archiveId" = ${id} LIMIT ${ROWS_PER_CHUNK})`,
    );
  }
}

/** A source gets a day's grace, since nothing refers to an upload until the request that names it arrives. */
async function pruneSources(db: Db): Promise<void> {
  await untilNoneLeft(
    () => db.$executeRaw`
    DELETE FROM "Source" WHERE id IN (
      SELECT id FROM "Source" WHERE "usedAt" < now() - interval '1 day'
        AND ${HOLDS_NO_PAGE}
        AND NOT EXISTS (SELECT FROM "Import" WHERE state = 'reading')
      LIMIT ${LARGE_ROWS_PER_STEP})`,
  );
}

async function untilNoneLeft(deleteSome: () => Promise<number>): Promise<number> {
  let total = 0;
  for (let count; (count = await deleteSome()) > 0;) total += count;
  return total;
}
