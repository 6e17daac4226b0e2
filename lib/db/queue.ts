import type { z } from 'zod';
import type { Tx } from './client';
import { Prisma } from './generated/client';
import { jsonText } from './values';

/**
 * Two graphile-worker schemas. Looking for a job reads past those of other kinds, so a long
 * import in the same table would slow every pasted URL.
 */
export const MAIN_QUEUE = 'graphile_worker';
export const BULK_QUEUE = 'graphile_bulk';
export const QUEUES = [MAIN_QUEUE, BULK_QUEUE] as const;
export type Queue = (typeof QUEUES)[number];

/** A worker keeps slots apart for each of these, so that no kind of work can crowd out another. */
export type PoolName = 'interactive' | 'bulk' | 'markup' | 'quick' | 'imports' | 'training' | 'slow';

/** Its message is the pool that has work, or empty for any. The queue's own channel would have every pool look each time. */
export const NEW_JOBS = 'pagekin:jobs';

/** The owner of a job that serves no single import, evaluation or analysis. */
export const FARM = 'farm';

/** All that is needed to queue a job. Jobs outlive an upgrade, so a name never changes, and old payloads must parse. */
export interface JobKind<Payload = unknown> {
  name: string;
  payload: z.ZodType<Payload>;
  pool: PoolName;
}

export interface NewJob<Payload = unknown> {
  payload: Payload;
  /** What the job serves. A command's own worker takes only the jobs of that command's owners. */
  owner: string;
  /** Marks of the form `kind:value`, by which workers pass a job over or wake it. */
  marks?: string[];
  /** Jobs in one lane run one at a time. */
  lane?: string;
  delaySecs?: number;
  /** Goes ahead of the jobs that are not urgent. */
  urgent?: boolean;
  /** Replaces a waiting job with the same key. */
  key?: string;
}

export function queueOf(pool: PoolName): Queue {
  return pool === 'bulk' || pool === 'markup' ? BULK_QUEUE : MAIN_QUEUE;
}

/** Adds jobs as part of `tx`, so that they exist exactly when the rows that they serve do. */
export async function enqueue<Payload>(
  tx: Tx,
  { name, pool }: Omit<JobKind<Payload>, 'payload'> & Partial<JobKind<Payload>>,
  jobs: NewJob<NoInfer<Payload>>[],
): Promise<void> {
  if (jobs.length === 0) return;
  const queue = Prisma.raw(queueOf(pool));
  await tx.$executeRaw`
    SELECT count(*), pg_notify(${NEW_JOBS}, ${pool}) FROM ${queue}.add_jobs(ARRAY(
      SELECT ROW(${name}::text, payload, lane, now() + make_interval(secs => coalesce("delaySecs", 0)),
                 25, key, CASE WHEN urgent THEN -1 ELSE 0 END, marks || owner)::${queue}.job_spec
      FROM json_to_recordset(${jsonText(jobs)}::json)
        AS job(payload json, owner text, marks text[], lane text, "delaySecs" float8, urgent boolean, key text)))`;
}

/** Has the workers get ready for a pasted page, as they would if one came. */
export async function announcePaste(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_notify(${NEW_JOBS}, 'interactive')`;
}

/** Drops the waiting jobs that have these keys. Those that are running go on. */
export async function dropJobs(tx: Tx, pool: PoolName, keys: string[]): Promise<void> {
  const queue = Prisma.raw(queueOf(pool));
  await tx.$executeRaw`
    SELECT count(*) FROM ${queue}.complete_jobs(ARRAY(
      SELECT id FROM ${queue}.jobs WHERE key = ANY(${keys}::text[]) AND locked_at IS NULL))`;
}

/** Makes the main queue's jobs with this mark due at once. */
export async function wakeJobs(tx: Tx, mark: string): Promise<void> {
  const queue = Prisma.raw(MAIN_QUEUE);
  await tx.$executeRaw`
    SELECT pg_notify(${NEW_JOBS}, '')
    FROM ${queue}.reschedule_jobs(ARRAY(SELECT id FROM ${queue}.jobs WHERE jsonb_exists(flags, ${mark})), run_at => now())
    HAVING count(*) > 0`;
}

/** Every owner that a waiting job may have. Imports stand in for the bulk queue, which is too long to read. */
export async function jobOwners(tx: Tx): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Import" UNION SELECT jsonb_object_keys(flags) FROM ${Prisma.raw(MAIN_QUEUE)}.jobs`;
  return [FARM, ...rows.map(({ id }) => id).filter((flag) => !isMark(flag))];
}

/** The queue keeps a job's owner and its marks together, as flags. */
export function isMark(flag: string): boolean {
  return flag.includes(':');
}

/** SQL for the seconds until a queue's next job is due, or null when it has none. */
export function secsToNextJob(queue: Queue): Prisma.Sql {
  // The `jobs` view lacks `is_available`, without which no index serves, and every job would be read.
  // That index is by priority and then time, so each priority is read apart.
  return Prisma.sql`(
    SELECT extract(epoch FROM min(next.run_at) - now())::float8 FROM unnest(ARRAY[-1, 0]) AS given (priority),
      LATERAL (SELECT run_at FROM ${Prisma.raw(queue)}._private_jobs
               WHERE is_available AND priority = given.priority ORDER BY run_at LIMIT 1) AS next)`;
}

/** Frees the jobs of pools whose process has died. */
export async function unlockJobs(tx: Tx, poolIds: string[]): Promise<void> {
  for (const queue of QUEUES)
    await tx.$executeRaw`SELECT ${Prisma.raw(queue)}.force_unlock_workers(${poolIds}::text[])`;
}

/** Without fresh statistics, Postgres plans for the small tables that it saw before an import. */
export async function analyseAfterBulkInsert(tx: Tx): Promise<void> {
  // The table is named though it is private, since a view has no statistics.
  await tx.$executeRaw`ANALYZE ${Prisma.raw(BULK_QUEUE)}._private_jobs, "Page", "Capture", "ImportRow", "Prediction"`;
}
