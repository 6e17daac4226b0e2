import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobHelpers } from 'graphile-worker';
import type { Logger } from 'pino';
import {
  enqueue,
  explainFault,
  FARM,
  isMark,
  MAIN_QUEUE,
  queueOf,
  wakeJobs,
  type Db,
  type JobKind,
  type NewJob,
  type PoolName,
} from '@/lib/db';
import { isUserError, UserError } from '@/lib/errors';
import type { Job, JobContext, Postponement } from '@/lib/jobs/define';
import type { Network } from '@/lib/jobs/network';
import type { Renderer } from '@/lib/render';
import { scratchFolder } from '@/lib/scratch';
import type { Equipment } from './equipment';
import type { RightOfWay } from './right-of-way';

/** A crash uses up an attempt. A job is given up after this many, so the queue itself never has to. */
const MAX_ATTEMPTS = 3;
const CHECK_WANTED_EVERY_MS = 2000;
/** How long a job keeps its slot after finding the disk full, so that a long queue is not run through in vain. */
const DISK_FULL_PAUSE_MS = 3000;

/** What a worker lends to its jobs. */
export interface Services {
  db: Db;
  log: Logger;
  network: Network;
  equipment: Equipment;
  rightOfWay: RightOfWay;
  /** Whether a pause of the farm holds this pool's jobs. If so, the pool takes no more. */
  isHeld(pool: PoolName): Promise<boolean>;
  /** Starts the browser on first use. */
  render: Renderer['render'];
  openFetcher: JobContext['openFetcher'];
  checkRobots: JobContext['checkRobots'];
}

/** A UserError ends a job at once. Any other error, like the death of a worker, costs one of its attempts. */
export async function runJob(services: Services, job: Job, helpers: JobHelpers): Promise<void> {
  const { db, log } = services;
  const { attempts, key } = helpers.job;
  const payload = job.payload.parse(helpers.job.payload);
  // With its corpus deleted, there is nobody left to tell.
  const fail = (message: string): Promise<void> =>
    job.fail(db, payload, message).catch((error: unknown) => {
      if (!isUserError(error) || error.kind !== 'not-found') throw error;
    });

  try {
    if (attempts > MAX_ATTEMPTS) {
      throw new UserError(
        'conflict',
        `This was given up after ${MAX_ATTEMPTS} attempts. Each ended in a fault, or its worker died. The workers’ logs say more.`,
      );
    }
    const postponement = await runWhileWanted(services, job, payload);
    if (postponement) return await postpone(db, job, helpers, postponement);
  } catch (thrown) {
    const error = explainFault(thrown);
    log[isUserError(error) ? 'info' : 'error']({ job: job.name, payload, err: error }, 'job failed');
    if (isUserError(error) && error.kind === 'disk-full') {
      await sleep(DISK_FULL_PAUSE_MS);
      return postpone(db, job, helpers, { delaySecs: 0 });
    }
    const isFinal = isUserError(error) && error.retryAfterSecs === undefined;
    if (!isFinal && attempts < MAX_ATTEMPTS) throw error;
    await fail(isUserError(error) ? error.message : 'Pagekin ran into a fault of its own. The worker’s log says more.');
  }
  if (key && queueOf(job.pool) === MAIN_QUEUE) await wakeJobs(db, awaitMark(key));
}

async function runWhileWanted(
  { db, log, network, equipment, rightOfWay, isHeld, render, openFetcher, checkRobots }: Services,
  job: Job,
  payload: unknown,
): Promise<Postponement<unknown> | void> {
  // Before the job looks at anything, since its site may ask for a pause meanwhile.
  const freeSlot = job.pool === 'bulk' ? await rightOfWay.bulkSlot() : null;
  const unwanted = new AbortController();
  const { signal } = unwanted;
  const check = async (): Promise<void> => {
    if (!(await job.isWanted!(db, payload))) unwanted.abort();
  };
  const timer = job.isWanted && setInterval(() => void check().catch(() => {}), CHECK_WANTED_EVERY_MS);
  let scratch: string | undefined;
  const context: JobContext = {
    db,
    log,
    network,
    get scratch() {
      return (scratch ??= scratchFolder());
    },
    signal,
    openFetcher,
    checkRobots,
    answer: (page, wanted) =>
      equipment.use(() =>
        equipment.answerThreads[job.pool === 'interactive' ? 'interactive' : 'lists'].answer(page, wanted),
      ),
    call: (task, input) => equipment.use(() => equipment.threads.call(task, input, signal)),
    async render(target, request) {
      const start = (urgent: boolean): ReturnType<typeof render> =>
        equipment.use(() => render(target, { ...request, signal, urgent }));
      const result = await (job.pool === 'interactive'
        ? rightOfWay.take(start)
        : rightOfWay.give().then(() => start(false)));
      freeSlot?.();
      signal.throwIfAborted();
      return result;
    },
  };
  try {
    return (await isHeld(job.pool)) ? { delaySecs: 0 } : await job.run(context, payload);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    freeSlot?.();
    clearInterval(timer);
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/** Queues the job again as it was, together with the job that it waits for, so that the end of that one cannot be missed. */
async function postpone(
  db: Db,
  kind: JobKind,
  { job, getQueueName }: JobHelpers,
  { delaySecs, payload = job.payload, lane, after }: Postponement<unknown>,
): Promise<void> {
  const flags = Object.keys(job.flags ?? {});
  const again: NewJob = {
    payload,
    delaySecs,
    owner: flags.find((flag) => !isMark(flag)) ?? FARM,
    marks: [...flags.filter(isMark), ...(after ? [awaitMark(after.job.key)] : [])],
    lane: lane ?? (await getQueueName()) ?? undefined,
    key: job.key ?? undefined,
    urgent: job.priority < 0,
  };
  await db.$transaction(async (tx) => {
    if (after) await enqueue(tx, after.kind, [after.job]);
    await enqueue(tx, kind, [again]);
  });
}

function awaitMark(key: string): string {
  return `awaits:${key}`;
}
