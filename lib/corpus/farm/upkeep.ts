import { DEFAULT_KEYS } from '@/lib/analyse';
import { enqueue, FARM, type Db, type Tx } from '@/lib/db';
import { settings } from '@/lib/settings';
import { beginRevision, scheduleTraining } from '../curation/revision';
import { describeAgain } from '../models/descriptors';

const ROWS_PER_STEP = 100;

export function scheduleUpkeep(tx: Tx, delaySecs: number): Promise<void> {
  return enqueue(tx, 'upkeep', [{ payload: { id: FARM }, owner: FARM, key: 'upkeep', lane: 'upkeep', delaySecs }]);
}

/** Brings stored descriptors up to this version's, and removes what nothing needs any more. */
export async function runUpkeep(db: Db): Promise<void> {
  await describeOutdated(db);
  await prune(db);
}

/** Pages are stamped as they are done, so that neighbour indexes pick them up while the rest wait. */
async function describeOutdated(db: Db): Promise<void> {
  const keys = DEFAULT_KEYS.map(({ kind, version, parameters }) => ({ kind, version, parameters }));
  const outdated = { snapshot: { isNot: null }, OR: keys.map((key) => ({ descriptors: { none: key } })) };
  for (const { id: corpusId } of await db.corpus.findMany({ select: { id: true } })) {
    let after = '';
    for (;;) {
      const where = { ...outdated, id: { gt: after }, page: { corpusId } };
      const captures = await db.capture.findMany({
        where,
        select: { id: true, pageId: true },
        orderBy: { id: 'asc' },
        take: ROWS_PER_STEP,
      });
      if (captures.length === 0) break;
      for (const { id } of captures) await describeAgain(db, id, keys);
      await db.$transaction(async (tx) => {
        const revision = await beginRevision(tx, corpusId);
        await tx.page.updateMany({ where: { id: { in: captures.map(({ pageId }) => pageId!) } }, data: { revision } });
      });
      after = captures.at(-1)!.id;
    }
    await scheduleTraining(db, corpusId, 0);
  }
  await db.descriptor.deleteMany({
    where: { OR: keys.map(({ kind, version }) => ({ kind, version: { lt: version } })) },
  });
}

async function prune(db: Db): Promise<void> {
  const expiry = new Date(Date.now() - settings().keepDays * 24 * 3600 * 1000);
  await inSteps(
    () => db.$executeRaw`
    DELETE FROM "Capture" WHERE id IN (
      SELECT id FROM "Capture" WHERE "pageId" IS NULL AND "finishedAt" < ${expiry} AND NOT EXISTS (
        SELECT FROM "Capture" AS other WHERE other."importId" = "Capture"."importId" AND other.status = 'queued')
      LIMIT ${ROWS_PER_STEP})`,
  );
  await db.$executeRaw`
    DELETE FROM "Import" WHERE "createdAt" < ${expiry} AND (purpose = 'predictions' OR state <> 'added')
      AND NOT EXISTS (SELECT FROM "Capture" WHERE "importId" = "Import".id)`;
  await db.$executeRaw`DELETE FROM "Analysis" WHERE "updatedAt" < now() - interval '1 day'`;
  await db.$executeRaw`
    DELETE FROM "Resource"
    WHERE NOT EXISTS (SELECT FROM "Capture" WHERE source IS NOT NULL AND replay->>'archiveId' = "Resource"."archiveId")
      AND NOT EXISTS (SELECT FROM "Capture" WHERE id = "Resource"."archiveId" AND "finishedAt" IS NULL)
      AND NOT EXISTS (SELECT FROM "Import" WHERE id = "Resource"."archiveId" AND state IN ('reading', 'preview', 'adding'))`;
  // A day's grace, since an upload is nobody's until the request that names it arrives.
  await inSteps(
    () => db.$executeRaw`
    DELETE FROM "Source" WHERE id IN (
      SELECT id FROM "Source" WHERE "usedAt" < now() - interval '1 day'
        AND NOT EXISTS (SELECT FROM "Capture" WHERE source = hash)
        AND NOT EXISTS (SELECT FROM "Resource" WHERE source = hash)
        AND NOT EXISTS (SELECT FROM "ImportRow" WHERE source = hash)
        AND NOT EXISTS (SELECT FROM "Import" WHERE state = 'reading')
      LIMIT ${ROWS_PER_STEP})`,
  );
}

/** Short statements, so that the embedded database is never held for long. */
async function inSteps(step: () => Promise<number>): Promise<void> {
  while ((await step()) > 0);
}
