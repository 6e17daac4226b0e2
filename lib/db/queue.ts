import type { Tx } from './client';
import { Prisma } from './generated/client';
import { jsonText } from './values';

/**
 * Two graphile-worker schemas. Looking for a job reads past those of other tasks, so a long
 * import in the same table would slow every pasted URL.
 */
export const MAIN_QUEUE = 'graphile_worker';
export const BULK_QUEUE = 'graphile_bulk';
export const QUEUES = [MAIN_QUEUE, BULK_QUEUE] as const;

/** Whom a job is for, when it is not for one import, evaluation or analysis. */
export const FARM = 'farm';

/** A crash uses up an attempt. A handler gives up after this many, so the queue itself never has to. */
export const MAX_ATTEMPTS = 3;

export interface Payloads {
  paste: { id: string };
  /** `tries` counts renders that ended in a passing fault, and `waits` those that a site asked to put off. */
  render: { id: string; tries?: number; waits?: number };
  'quick-analysis': { id: string };
  'slow-analysis': { id: string };
  import: { id: string };
  evaluate: { id: string };
  train: { id: string };
  upkeep: { id: string };
}

export type Task = keyof Payloads;

export interface Job<T extends Task> {
  payload: Payloads[T];
  /** A command's own worker takes only the jobs that are for that command. */
  owner: string;
  /** Jobs in one lane run one at a time. */
  lane?: string;
  delaySecs?: number;
  /** Replaces a waiting job with the same key. */
  key?: string;
}

/** Adds jobs as part of `tx`, so that they exist exactly when the rows that they serve do. */
export async function enqueue<T extends Task>(tx: Tx, task: T, jobs: Job<T>[]): Promise<void> {
  if (jobs.length === 0) return;
  const queue = Prisma.raw(task === 'render' ? BULK_QUEUE : MAIN_QUEUE);
  await tx.$executeRaw`
    SELECT count(*) FROM ${queue}.add_jobs(ARRAY(
      SELECT ROW(${task}::text, payload, lane, now() + make_interval(secs => coalesce("delaySecs", 0)),
                 25, key, 0, ARRAY[owner])::${queue}.job_spec
      FROM json_to_recordset(${jsonText(jobs)}::json)
        AS job(payload json, owner text, lane text, "delaySecs" float8, key text)))`;
}

/** Drops an owner's waiting jobs. Those that are running go on. */
export async function dropJobs(tx: Tx, owner: string): Promise<void> {
  for (const queue of QUEUES.map((name) => Prisma.raw(name))) {
    await tx.$executeRaw`
      SELECT count(*) FROM ${queue}.complete_jobs(ARRAY(
        SELECT id FROM ${queue}.jobs WHERE locked_at IS NULL AND jsonb_exists(flags, ${owner})))`;
  }
}

/** Everyone that a waiting job may be for. Imports stand in for the bulk queue, which is too long to read. */
export async function jobOwners(tx: Tx): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Import" UNION SELECT jsonb_object_keys(flags) FROM ${Prisma.raw(MAIN_QUEUE)}.jobs`;
  return [FARM, ...rows.map(({ id }) => id)];
}

/** Frees the jobs of pools whose process has died. */
export async function unlockJobs(tx: Tx, poolIds: string[]): Promise<void> {
  for (const queue of QUEUES)
    await tx.$executeRaw`SELECT ${Prisma.raw(queue)}.force_unlock_workers(${poolIds}::text[])`;
}

/** Without fresh statistics, Postgres plans for the small tables that it saw before an import. */
export async function analyseAfterBulkInsert(tx: Tx): Promise<void> {
  await tx.$executeRaw`ANALYZE ${Prisma.raw(BULK_QUEUE)}._private_jobs, "Page", "Capture", "ImportRow", "Prediction"`;
}
