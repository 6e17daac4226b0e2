import { Logger, parseCronItems, run, type Runner } from 'graphile-worker';
import type pg from 'pg';
import type { Logger as Log } from 'pino';
import { MAIN_QUEUE } from '@/lib/db';
import { startChecksJob } from '@/lib/jobs/watch/start';

/** The queue offers its cron only with a runner. This one has no tasks, so the worker's own pools take the jobs. */
export function startCron(pgPool: pg.Pool, log: Log): Promise<Runner> {
  const task = startChecksJob.name;
  return run({
    pgPool,
    schema: MAIN_QUEUE,
    taskList: {},
    parsedCronItems: parseCronItems([{ task, match: '* * * * *', options: { backfillPeriod: 0, jobKey: task } }]),
    pollInterval: 24 * 3600_000,
    logger: new Logger(() => (level, message) => log[level === 'error' ? 'info' : 'debug'](message)),
    noHandleSignals: true,
    noPreparedStatements: true,
  });
}
