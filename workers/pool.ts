import { EventEmitter } from 'node:events';
import { Logger, runTaskList, type Task, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type pg from 'pg';
import { queueOf, type PoolName } from '@/lib/db';
import { JOBS } from '@/lib/jobs';
import { runJob, type Services } from './run-job';

/** Only a last resort. New jobs are announced at once, and the worker nudges a pool when a delayed one is due. */
const POLL_MS = 10 * 60_000;
const NUDGE_AFTER_MS = 15;
/** These mostly wait for their sites. */
const MARKUP_SLOTS = 24;

/** How many jobs each pool runs at once. The browser has one slot more than bulk jobs can fill, for pasted URLs. */
export function slotsOf(concurrency: number): Record<PoolName, number> {
  return {
    interactive: concurrency + 1,
    // One more than may render, so that the browser has a page to go on with while the last is stored.
    bulk: concurrency + 1,
    markup: MARKUP_SLOTS,
    quick: 3,
    imports: 2,
    training: 2,
    slow: 2,
  };
}

export interface PoolSetting {
  services: Services;
  connections: pg.Pool;
  /** The owners and marks of the jobs to pass over. It is asked before each look at the queue. */
  flagsToSkip(): Promise<string[]>;
  /** Called after each job, which may have left a delayed one behind. */
  onJobEnded(): void;
  /** The next job in a lane may be another pool's. */
  onLaneFreed(pool: PoolName): void;
  onFatal(error: unknown): void;
}

export interface Pool {
  id: string;
  name: PoolName;
  /** Has an idle slot look for a job. */
  nudge(): void;
  isIdle(): boolean;
  /** Takes no more jobs, and waits for those that it has. */
  drain(): Promise<void>;
}

export function startPool(
  name: PoolName,
  concurrency: number,
  { services, connections, flagsToSkip, onJobEnded, onLaneFreed, onFatal }: PoolSetting,
): Pool {
  const events = new EventEmitter() as WorkerEvents;
  let draining = false;
  let running = 0;
  const logger = new Logger(() => (level, message) => services.log[level === 'error' ? 'info' : 'debug'](message));
  const options = {
    schema: queueOf(name),
    concurrency,
    events,
    logger,
    forbiddenFlags: flagsToSkip,
    pollInterval: POLL_MS,
    noHandleSignals: true,
    noPreparedStatements: true,
  };
  const tasks = JOBS.filter(({ pool }) => pool === name).map((job): [string, Task] => [
    job.name,
    (_, helpers) => (running++, runJob(services, job, helpers).finally(() => running--)),
  ]);
  const pool: WorkerPool = runTaskList(options, Object.fromEntries(tasks), connections);
  const nudge = (): void => void (draining || pool.nudge(1));

  // Where one job was due, more may be.
  events.on('job:start', nudge);
  // A job's lane is freed only after this event, and the next job in it is announced by nothing.
  events.on('job:complete', ({ job }) => {
    if (job.job_queue_id !== null) setTimeout(onLaneFreed, NUDGE_AFTER_MS, name);
    onJobEnded();
  });
  // A job that could not be marked as ended stays locked until this process is known to be dead.
  events.on('worker:fatalError', ({ error }) => onFatal(error));
  pool.promise.then(() => draining || onFatal(new Error('The job queue stopped.')), onFatal);
  return {
    id: pool.id,
    name,
    nudge,
    isIdle: () => running === 0,
    async drain() {
      draining = true;
      await pool.gracefulShutdown();
    },
  };
}
