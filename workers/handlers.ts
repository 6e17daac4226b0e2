import type { TaskList } from 'graphile-worker';
import { failAnalysis } from '@/lib/corpus/analyses/run';
import { storeFailure } from '@/lib/corpus/captures/finish';
import { failEvaluation, reportProgress } from '@/lib/corpus/evaluations/run';
import { scheduleUpkeep } from '@/lib/corpus/farm/upkeep';
import { failImport } from '@/lib/corpus/imports/read';
import { MAX_ATTEMPTS, type Db, type Payloads, type Task } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import type { Context } from './context';
import { renderJob } from './render-job';

const UPKEEP_EVERY_SECS = 3600;
const PROGRESS_EVERY_MS = 500;

interface Handler<T extends Task> {
  run(context: Context, payload: Payloads[T]): Promise<void>;
  /** Tells whoever waits for the job that it will never be done. */
  fail?(db: Db, id: string, message: string): Promise<void>;
}

const failCapture: Handler<Task>['fail'] = (db, id, message) => storeFailure(db, id, { outcome: 'error', message });

const HANDLERS: { [T in Task]: Handler<T> } = {
  paste: { run: (context, payload) => context.rightOfWay.take(renderJob(context, payload, false)), fail: failCapture },
  render: {
    run: (context, payload) => context.rightOfWay.give().then(() => renderJob(context, payload, true)),
    fail: failCapture,
  },
  'quick-analysis': { run: ({ quick }, { id }) => quick.call('analyse', id), fail: failAnalysis },
  'slow-analysis': { run: ({ slow }, { id }) => slow.call('analyse', id), fail: failAnalysis },
  import: { run: ({ slow, guard }, { id }) => slow.call('import', id, guard), fail: failImport },
  train: { run: ({ slow }, { id }) => slow.call('train', id) },
  upkeep: {
    async run({ db, slow }) {
      await slow.call('upkeep');
      await scheduleUpkeep(db, UPKEEP_EVERY_SECS);
    },
    fail: (db) => scheduleUpkeep(db, UPKEEP_EVERY_SECS),
  },
  evaluate: {
    async run({ db, slow }, { id }) {
      // The thread is too busy to write its progress, so it leaves it in shared memory.
      const progress = new Float32Array(new SharedArrayBuffer(4));
      const timer = setInterval(() => reportProgress(db, id, progress[0]).catch(() => {}), PROGRESS_EVERY_MS);
      await slow.call('evaluate', id, progress).finally(() => clearInterval(timer));
    },
    fail: failEvaluation,
  },
};

/** A UserError ends a job at once. Any other error, like the death of a worker, costs one of its attempts. */
export function taskList(context: Context, tasks: Task[]): TaskList {
  const { db, log } = context;
  const wrap =
    (task: Task): TaskList[string] =>
    async (given, { job }) => {
      const { run, fail } = HANDLERS[task] as Handler<Task>;
      const payload = given as Payloads[Task];
      if (job.attempts > MAX_ATTEMPTS) {
        return fail?.(
          db,
          payload.id,
          `This was given up after ${MAX_ATTEMPTS} attempts, each ended by a fault or the death of its worker. The workers’ logs have more.`,
        );
      }
      try {
        await run(context, payload);
      } catch (error) {
        log[isUserError(error) ? 'info' : 'error']({ task, id: payload.id, err: error }, 'job failed');
        if (isUserError(error)) return fail?.(db, payload.id, error.message);
        if (job.attempts < MAX_ATTEMPTS) throw error;
        await fail?.(db, payload.id, 'Pagekin ran into a fault of its own. The worker’s log has more.');
      }
    };
  return Object.fromEntries(tasks.map((task) => [task, wrap(task)]));
}
