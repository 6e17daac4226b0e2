import type { Tx } from '@/lib/db';
import { choicesIn, requestFor } from '@/lib/render-request';
import { Tally, type ById } from '@/lib/schemas';
import { queueAgain } from '@/lib/store/capture-again';
import { latestCrawl } from '@/lib/store/crawls';
import { urgencyOf, type ImportRecord } from '@/lib/store/imports';
import { noteRecaptured } from '@/lib/store/runs';
import { ROWS_PER_CHUNK } from '../chunks';

/** Queues the next pages of an import that captures its corpus again. Returns whether more may be left. */
export async function addCapturesAgain(tx: Tx, record: ImportRecord<'recapture'>, revision: number): Promise<boolean> {
  const { id: importId, corpusId } = record;
  const { ignoreRobots, accessId, ...choices } = record.options;
  const request = {
    ...choicesIn(choices),
    // In the way of the last crawl, so that the two can be compared.
    ...requestFor((await latestCrawl(tx, corpusId))?.limits.render ?? 'always'),
    ...(ignoreRobots && { honourRobots: false }),
    ...(accessId && { accessId }),
  };
  // Ids are in the order of time, so the upper bound leaves out pages that were added since.
  const pages = await tx.$queryRaw<ById[]>`
    SELECT id FROM "Page" WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL AND url IS NOT NULL AND id < ${importId}
      AND id > (SELECT coalesce(max("pageId"), '') FROM "Capture" WHERE "importId" = ${importId})
    ORDER BY id LIMIT ${ROWS_PER_CHUNK}`;
  const ids = pages.map(({ id }) => id);
  const tally = Tally.parse(record.tally);
  tally.added += await queueAgain(tx, { corpusId, revision }, ids, {
    urgency: urgencyOf(record),
    importId,
    request,
  });
  const goesOn = ids.length === ROWS_PER_CHUNK;
  // Someone may have deleted pages since they were counted.
  if (!goesOn) tally.total = tally.added;
  await tx.import.updateMany({ where: { id: importId }, data: { tally, state: goesOn ? 'adding' : 'added' } });
  await noteRecaptured(tx, importId);
  return goesOn;
}
