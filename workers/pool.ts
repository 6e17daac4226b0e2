import { EventEmitter } from 'node:events';
import { Logger, runTaskList, type WorkerEvents, type WorkerPool } from 'graphile-worker';
import type pg from 'pg';
import { jobOwners, type Task } from '@/lib/db';
import type { Context } from './context';
import { taskList } from './handlers';

/** New jobs are announced at once. Polling finds only those whose time has come, or whose lane has been freed. */
const POLL_MS = 1000;
const NUDGE_AFTER_MS = 15;

export interface PoolPlan {
  schema: string;
  tasks: Task[];
  concurrency: number;
}

export interface PoolSetting {
  context: Context;
  connections: pg.Pool;
  /** For a command's own worker: whose jobs it takes. */
  only: ReadonlySet<string> | undefined;
  /** Resolves once the pool's id is on record, since a job locked before that could never be freed. */
  recorded: Promise<void>;
  onFatal(error: unknown): void;
}

export interface Pool {
  id: string;
  /** Takes no more jobs, and waits for those that it has. */
  drain(): Promise<void>;
}

export function startPool(
  { schema, tasks, concurrency }: PoolPlan,
  { context, connections, only, recorded, onFatal }: PoolSetting,
): Pool {
  const events = new EventEmitter() as WorkerEvents;
  let draining = false;
  const forbiddenFlags = async (): Promise<string[] | null> => {
    await recorded;
    return only ? (await jobOwners(context.db)).filter((owner) => !only.has(owner)) : null;
  };
  const logger = new Logger(() => (level, message) => context.log[level === 'error' ? 'info' : 'debug'](message));
  const options = {
    schema,
    concurrency,
    events,
    logger,
    forbiddenFlags,
    pollInterval: POLL_MS,
    noHandleSignals: true,
    noPreparedStatements: true,
  };
  const pool: WorkerPool = runTaskList(options, taskList(context, tasks), connections);

  // The next job of a lane would otherwise wait for a poll.
  events.on('job:complete', ({ job }) => {
    if (job.job_queue_id !== null) setTimeout(() => draining || pool.nudge(1), NUDGE_AFTER_MS);
  });
  // A job that could not be marked as ended stays locked until this process is known to be dead.
  events.on('worker:fatalError', ({ error }) => onFatal(error));
  pool.promise.then(() => draining || onFatal(new Error('The job queue stopped.')), onFatal);
  return {
    id: pool.id,
    async drain() {
      draining = true;
      await pool.gracefulShutdown();
    },
  };
}
