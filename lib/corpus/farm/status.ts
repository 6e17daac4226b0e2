import { need, type Actor } from '@/lib/auth/actor';
import { chunks, type Db, type Tx } from '@/lib/db';
import { reopen } from '../captures/again';
import { renderInBulk } from '../captures/jobs';
import { refreshPages } from '../captures/pages';
import { beginRevision } from '../curation/revision';
import { FAILED_STATUSES } from '../imports/view';
import { STAGES, type Farm, type Retry } from '../shapes';
import { liveWorkers } from './workers';

const PAUSED = 'paused';
const SHOWN_MINUTES = 30;
const RETRIES_PER_BATCH = 1000;
/** Outcomes that took no render, and so say nothing about speed. */
const RENDERED = ['ok', ...FAILED_STATUSES.filter((status) => !['cancelled', 'bad-url'].includes(status))];

export async function getFarm(db: Db, actor: Actor): Promise<Farm> {
  need(actor, 'viewer');
  const [paused, workers, stages, minutes, failures] = await Promise.all([
    isPaused(db),
    liveWorkers(db),
    db.capture.groupBy({ by: ['status'], where: { status: { in: [...STAGES] } }, _count: true }),
    recentMinutes(db),
    failuresByCause(db),
  ]);
  const waiting = stages.reduce((sum, { _count }) => sum + _count, 0);
  const queued = stages.find(({ status }) => status === 'queued')?._count ?? 0;
  const latest = minutes.find(({ ago }) => ago === 0);
  // Work that began under a minute ago is measured over the time that it has had.
  const measuredSecs = minutes.some(({ ago }) => ago === 1) ? 60 : Math.max(5, latest?.oldestSecs ?? 60);
  const pagesPerMinute = ((latest?.count ?? 0) * 60) / measuredSecs;
  return {
    paused,
    workers: workers.map(({ id, host, pid, concurrency, busy, forCommand, startedAt }) => ({
      id,
      host,
      pid,
      concurrency,
      busy,
      forCommand,
      startedAt: startedAt.toISOString(),
    })),
    queued,
    rendering: waiting - queued,
    pagesPerMinute,
    secondsLeft: waiting > 0 && pagesPerMinute > 0 && !paused ? (waiting * 60) / pagesPerMinute : null,
    throughput: Array.from(
      { length: SHOWN_MINUTES },
      (_, index) => minutes.find(({ ago }) => ago === SHOWN_MINUTES - 1 - index)?.count ?? 0,
    ),
    failures,
  };
}

export async function isPaused(tx: Tx): Promise<boolean> {
  return (await tx.setting.findUnique({ where: { key: PAUSED } }))?.value === 'true';
}

/** A pause holds imports and batches. Pasted URLs still render. */
export async function setPaused(db: Db, actor: Actor, paused: boolean): Promise<Farm> {
  need(actor, 'curator');
  const value = String(paused);
  await db.setting.upsert({ where: { key: PAUSED }, create: { key: PAUSED, value }, update: { value } });
  return getFarm(db, actor);
}

/** Queues again the failed captures of pages that have no good one. */
export async function retryFailures(db: Db, actor: Actor, { outcome, importId }: Retry): Promise<{ pages: number }> {
  need(actor, 'curator');
  let pages = 0;
  for (const { id: corpusId } of await db.corpus.findMany({ select: { id: true } })) {
    const where = {
      importId,
      status: outcome ?? { in: FAILED_STATUSES },
      page: { corpusId, status: 'failed', deletedAt: null },
    };
    const failed = await db.capture.findMany({
      where,
      select: { id: true },
      distinct: 'pageId',
      orderBy: { id: 'desc' },
    });
    for (const batch of chunks(failed, RETRIES_PER_BATCH)) {
      await db.$transaction(async (tx) => {
        const revision = await beginRevision(tx, corpusId);
        const captures = await reopen(
          tx,
          batch.map(({ id }) => id),
        );
        await renderInBulk(tx, captures);
        await refreshPages(
          tx,
          captures.map(({ pageId }) => pageId),
          revision,
        );
      });
    }
    pages += failed.length;
  }
  return { pages };
}

function recentMinutes(tx: Tx): Promise<{ ago: number; count: number; oldestSecs: number }[]> {
  return tx.$queryRaw`
    SELECT greatest(0, floor(secs / 60))::int AS ago, count(*)::int AS count, max(secs)::float8 AS "oldestSecs"
    FROM (
      SELECT extract(epoch FROM now() - "finishedAt") AS secs FROM "Capture"
      WHERE status = ANY(${RENDERED}::text[]) AND "finishedAt" > now() - make_interval(mins => ${SHOWN_MINUTES})
    ) AS recent GROUP BY 1`;
}

function failuresByCause(tx: Tx): Promise<Farm['failures']> {
  return tx.$queryRaw`
    SELECT capture.status AS outcome, count(DISTINCT page.id)::int AS count, coalesce(max(capture.message), '') AS example
    FROM "Capture" AS capture JOIN "Page" AS page ON page.id = capture."pageId"
    WHERE capture.status = ANY(${FAILED_STATUSES}::text[]) AND page.status = 'failed' AND page."deletedAt" IS NULL
    GROUP BY 1 ORDER BY 2 DESC, 1`;
}
