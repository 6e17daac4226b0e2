import { may, need, type Actor } from '@/lib/auth/actor';
import { now, fullDataDirectory, type Db, type Rows, type Tx } from '@/lib/db';
import { WorkerStatus, type Farm, type Pause } from '@/lib/schemas';
import { FAILED_OUTCOMES, failureOf } from '@/lib/store/outcomes';
import { isPaused, lastPauseChange, storePause } from '@/lib/store/pause';
import { delayedSites } from '@/lib/store/site-delays';
import { liveWorkers } from '@/lib/store/workers';
import { corporaSeenBy } from './visibility';

const SHOWN_MINUTES = 30;
/** The other outcomes took no render, and so say nothing about speed. */
const RENDERED = ['ok', ...FAILED_OUTCOMES.filter((outcome) => !['cancelled', 'bad_url'].includes(outcome))];

export async function getFarm(db: Db, actor: Actor): Promise<Farm> {
  need(actor, 'viewer');
  const [paused, { version }, workers, stages, minutes, failures, delays, deleted] = await Promise.all([
    isPaused(db),
    lastPauseChange(db),
    liveWorkers(db),
    db.capture.groupBy({ by: ['stage'], where: { outcome: null }, _count: true }),
    recentMinutes(db),
    failuresByCause(db, may(actor, 'curator')),
    delayedSites(db),
    db.corpus.findMany({ where: { deletedAt: { not: null }, ...corporaSeenBy(actor) }, orderBy: { deletedAt: 'asc' } }),
  ]);
  const waiting = stages.reduce((sum, { _count }) => sum + _count, 0);
  const queued = stages.find(({ stage }) => stage === 'queued')?._count ?? 0;
  const latest = minutes.find(({ ago }) => ago === 0);
  // Work that began under a minute ago is measured over the time that it has had.
  const measuredSecs = minutes.some(({ ago }) => ago === 1) ? 60 : Math.max(5, latest?.oldestSecs ?? 60);
  const pagesPerMinute = ((latest?.count ?? 0) * 60) / measuredSecs;
  const delaySecs = delays.map(({ until }) => (until.getTime() - now().getTime()) / 1000);
  return {
    paused,
    version,
    workers: workers.map((worker) => WorkerStatus.parse({ ...worker, startedAt: worker.startedAt.toISOString() })),
    queued,
    rendering: waiting - queued,
    pagesPerMinute,
    secondsLeft:
      waiting > 0 && pagesPerMinute > 0 && !paused ? Math.max((waiting * 60) / pagesPerMinute, ...delaySecs) : null,
    throughput: Array.from(
      { length: SHOWN_MINUTES },
      (_, index) => minutes.find(({ ago }) => ago === SHOWN_MINUTES - 1 - index)?.count ?? 0,
    ),
    failures,
    diskFull: fullDataDirectory() !== null,
    delayedSites: delays.map(({ site, until }) => ({ site, until: until.toISOString() })),
    deletions: deleted.map(({ name, rowsRemoved, rowsToRemove }) => ({
      corpus: name,
      done: Math.min(rowsRemoved, rowsToRemove),
      total: rowsToRemove,
    })),
  };
}

/** A pause holds imports and lists. Pasted URLs still render. */
export async function setPaused(db: Db, actor: Actor, change: Pause): Promise<Farm> {
  need(actor, 'curator');
  await storePause(db, actor.name, change);
  return getFarm(db, actor);
}

export async function countWorkers(db: Db): Promise<number> {
  return (await liveWorkers(db)).filter(({ forCommand }) => !forCommand).length;
}

function recentMinutes(tx: Tx): Promise<{ ago: number; count: number; oldestSecs: number }[]> {
  return tx.$queryRaw`
    SELECT greatest(0, floor(secs / 60))::int AS ago, count(*)::int AS count, max(secs)::float8 AS "oldestSecs"
    FROM (
      SELECT extract(epoch FROM now() - "finishedAt") AS secs FROM "Capture"
      WHERE outcome = ANY(${RENDERED}::"CaptureOutcome"[]) AND "finishedAt" > now() - make_interval(mins => ${SHOWN_MINUTES})
    ) AS recent GROUP BY 1`;
}

/** Each failed page counts once, under the cause that its own screen shows. */
async function failuresByCause(tx: Tx, curates: boolean): Promise<Farm['failures']> {
  const rows = await tx.$queryRaw<
    { outcome: Rows.CaptureOutcome; count: number; example: string; id: string; name: string }[]
  >`
    SELECT cause.outcome::text, cause.count, coalesce(capture.message, '') AS example, page.id, page.name
    FROM (
      SELECT capture.outcome, count(*)::int AS count, max(capture.id) AS "captureId"
      FROM "Capture" AS capture JOIN "Page" AS page ON page.id = capture."pageId" AND page."failureId" = capture.id
      JOIN "Corpus" AS corpus ON corpus.id = page."corpusId" AND corpus."deletedAt" IS NULL
        AND (${curates} OR corpus."curatorsOnly" IS NOT TRUE)
      WHERE capture.outcome = ANY(${FAILED_OUTCOMES}::"CaptureOutcome"[]) AND page."deletedAt" IS NULL GROUP BY 1
    ) AS cause JOIN "Capture" AS capture ON capture.id = cause."captureId" JOIN "Page" AS page ON page.id = capture."pageId"
    ORDER BY 2 DESC, 1`;
  return rows.map(({ outcome, count, example, ...examplePage }) => ({
    outcome: failureOf(outcome),
    count,
    example,
    examplePage,
  }));
}
