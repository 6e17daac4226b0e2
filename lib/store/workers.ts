import {
  BULK_QUEUE,
  DEAD_AFTER_SECS,
  hasEnded,
  otherVersion,
  MAIN_QUEUE,
  Prisma,
  PROCESS_SPACE,
  secsToNextJob,
  unlockJobs,
  type Db,
  type Queue,
  type Rows,
  type Tx,
} from '@/lib/db';
import { UserError } from '@/lib/errors';
import { MAX_WAITS } from '@/lib/load/site-gate';
import { settings } from '@/lib/settings';
import { VERSION } from '@/lib/version';
import { PAUSED } from './pause';
import { keyPrint } from './sealing';

export const HEARTBEAT_SECS = 3;

export type Heartbeat = Omit<Rows.Worker, 'startedAt' | 'seenAt' | 'processSpace' | 'version' | 'keyPrint'>;

type SeenWorker = Pick<
  Rows.Worker,
  'id' | 'host' | 'pid' | 'processSpace' | 'poolIds' | 'webPort' | 'forCommand' | 'keyPrint' | 'version'
> & { silent: boolean };

/** What a worker learns with each heartbeat. */
export interface FarmNews {
  paused: boolean;
  others: SeenWorker[];
  delayedSites: string[];
  /** Seconds until each queue's next job is due. Null for an empty queue. */
  nextJobs: Record<Queue, number | null>;
}

/** One statement, since it is all that an idle worker asks. Times come from the database, as machines' clocks differ. */
export async function beat(
  db: Db,
  { id, host, pid, poolIds, concurrency, busy, forCommand, allowHosts, webPort, command }: Heartbeat,
): Promise<FarmNews> {
  const [{ main, bulk, ...news }] = await db.$queryRaw<
    (Omit<FarmNews, 'nextJobs'> & Record<'main' | 'bulk', number | null>)[]
  >`
    WITH beat AS (
      INSERT INTO "Worker" (id, host, pid, "poolIds", concurrency, busy, "forCommand", "allowHosts", "webPort", command, "processSpace", version, "keyPrint")
      VALUES (${id}, ${host}, ${pid}, ${poolIds}::text[], ${concurrency}, ${busy}, ${forCommand}, ${allowHosts}::text[], ${webPort}, ${command},
              ${PROCESS_SPACE}, ${VERSION}, ${keyPrint()})
      ON CONFLICT (id) DO UPDATE SET "poolIds" = excluded."poolIds", busy = excluded.busy, "keyPrint" = excluded."keyPrint", "seenAt" = now()
    )
    SELECT EXISTS (SELECT FROM "Setting" WHERE key = ${PAUSED} AND value = 'true') AS paused,
      (SELECT coalesce(json_agg(other), '[]') FROM (${allWorkers()}) AS other WHERE id <> ${id}) AS others,
      ARRAY(SELECT site FROM "SiteDelay" WHERE until > now() AND refusals <= ${MAX_WAITS}) AS "delayedSites",
      ${secsToNextJob(MAIN_QUEUE)} AS main, ${secsToNextJob(BULK_QUEUE)} AS bulk`;
  return { ...news, nextJobs: { [MAIN_QUEUE]: main, [BULK_QUEUE]: bulk } };
}

export async function liveWorkers(tx: Tx): Promise<Rows.Worker[]> {
  return (await tx.$queryRaw<(Rows.Worker & SeenWorker)[]>(allWorkers())).filter((worker) => !isDead(worker, true));
}

/** Silence counts only if `trustSilence`: after the database itself has been away, every worker looks silent. */
export function isDead(worker: SeenWorker, trustSilence: boolean): boolean {
  return (worker.silent && trustSilence) || hasEnded(worker);
}

/**
 * A worker with another key than the farm's would fail every page that has access. The farm's key and version are those of the
 * oldest worker that runs beside a web app, or else of the oldest. A key file may be newer than that worker's last beat.
 */
export function refuseMismatch(self: Pick<SeenWorker, 'id' | 'webPort'>, others: SeenWorker[]): void {
  const rank = ({ id, webPort }: typeof self): string => `${webPort ? 0 : 1} ${id}`;
  const senior = others
    .filter((other) => !other.forCommand && !isDead(other, true) && rank(other) < rank(self))
    .sort((a, b) => (rank(a) < rank(b) ? -1 : 1))
    .at(0);
  // This one may have been cut off while the others were upgraded.
  if (senior && senior.version !== VERSION) throw otherVersion(senior);
  if (!senior || senior.keyPrint === keyPrint() || (!senior.keyPrint && !settings().secretKey)) return;
  throw new UserError(
    'conflict',
    `This process does not have the secret key of the farm's worker on ${senior.host}, and so could not read the access to sites. Give every process the same PAGEKIN_SECRET_KEY.`,
  );
}

/** The name that a worker's connections go by. */
export function connectionName(workerId: string): string {
  return `pagekin ${workerId}`;
}

/** A worker that was cut off in a transaction would keep its locks until the network gives up, which can take hours. */
export async function dropConnectionsOf(db: Db, { id }: Pick<Rows.Worker, 'id'>): Promise<void> {
  await db.$executeRaw`
    SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name = ${connectionName(id)} AND usename = session_user`;
}

/** Frees a worker's jobs for the others. */
export async function removeWorker(db: Db, { id, poolIds }: Pick<Rows.Worker, 'id' | 'poolIds'>): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.worker.deleteMany({ where: { id } });
    await unlockJobs(tx, poolIds);
  });
}

function allWorkers(): Prisma.Sql {
  return Prisma.sql`
    SELECT *, "seenAt" < now() - make_interval(secs => ${DEAD_AFTER_SECS}) AS silent FROM "Worker" ORDER BY id`;
}
