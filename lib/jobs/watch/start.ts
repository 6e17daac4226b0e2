import { z } from 'zod';
import { enqueue, needRoom, storable, type Rows, type Tx } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import { isUnfinished } from '@/lib/schemas';
import { latestCrawl } from '@/lib/store/crawls';
import { beginRevision } from '@/lib/store/revision';
import { insertCrawl, insertRecapture } from '@/lib/store/runs';
import { defineJob } from '../define';
import { queueImport } from '../imports/import';
import { endCheckJob, endJobFor } from './end';
import { matcherOf } from './schedule';

const ACTOR = 'The schedule';
const MINUTE_MS = 60_000;
/** A check that fell due while no worker ran is made up for once, if that was no longer ago than this. */
const CATCH_UP_MS = 32 * 24 * 60 * MINUTE_MS;

/** Starts the checks that are due. The queue's cron queues it each minute, once for the whole farm. */
export const startChecksJob = defineJob({
  name: 'start-checks',
  payload: z.object({ _cron: z.object({ ts: z.string() }) }),
  pool: 'quick',
  async run({ db }, { _cron }) {
    const now = new Date(_cron.ts);
    for (const watch of await db.watch.findMany({ where: { corpus: { deletedAt: null } }, omit: { reported: true } })) {
      if (!isDue(watch, now)) continue;
      const { corpusId } = watch;
      try {
        await db.$transaction((tx) => startCheck(tx, watch, now));
      } catch (error) {
        if (!isUserError(error)) throw error;
        await db.watch.updateMany({
          where: { corpusId },
          data: { dueAfter: now, message: storable(`The check could not start. ${error.message}`) },
        });
      }
    }
  },
  // The next minute's job takes its place.
  fail: async () => {},
  unfinished: async () => [],
});

function isDue({ schedule, dueAfter }: Pick<Rows.Watch, 'schedule' | 'dueAfter'>, now: Date): boolean {
  const matches = matcherOf(schedule);
  for (let time = +now; time > +dueAfter && time > +now - CATCH_UP_MS; time -= MINUTE_MS)
    if (matches(new Date(time))) return true;
  return false;
}

/** A crawled corpus is crawled again, so that new and moved pages are found. One that is busy is tried a minute later. */
async function startCheck(
  tx: Tx,
  { corpusId, dueAfter }: Pick<Rows.Watch, 'corpusId' | 'dueAfter'>,
  now: Date,
): Promise<void> {
  needRoom();
  await beginRevision(tx, corpusId);
  const where = { corpusId, dueAfter, runId: null };
  if ((await tx.watch.count({ where })) === 0) return;
  const crawl = await latestCrawl(tx, corpusId);
  if (crawl && isUnfinished(crawl)) {
    const message = `A check is due, and waits for the crawl that ${crawl.actor} has not ended.`;
    return void (await tx.watch.updateMany({ where, data: { message } }));
  }
  const runId = crawl
    ? await insertCrawl(tx, ACTOR, corpusId, crawl.url, { ...crawl.options, preview: undefined })
    : await insertRecapture(tx, ACTOR, corpusId, {});
  if (!crawl) await queueImport(tx, runId);
  await tx.watch.updateMany({ where, data: { runId, dueAfter: now } });
  await enqueue(tx, endCheckJob, [endJobFor({ corpusId })]);
}
