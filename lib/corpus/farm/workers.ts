import os from 'node:os';
import { unlockJobs, type Db, type Rows, type Tx } from '@/lib/db';

export const HEARTBEAT_SECS = 3;
/** A worker that has been silent for this long is taken for dead. */
export const DEAD_AFTER_SECS = 20;

export type Heartbeat = Omit<Rows.Worker, 'startedAt' | 'seenAt'>;

/** Times come from the database, since machines' clocks differ. */
export async function beat(
  db: Db,
  { id, host, pid, poolIds, concurrency, busy, forCommand, allowHosts, webPort, command }: Heartbeat,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Worker" (id, host, pid, "poolIds", concurrency, busy, "forCommand", "allowHosts", "webPort", command)
    VALUES (${id}, ${host}, ${pid}, ${poolIds}::text[], ${concurrency}, ${busy}, ${forCommand}, ${allowHosts}::text[], ${webPort}, ${command})
    ON CONFLICT (id) DO UPDATE SET "poolIds" = excluded."poolIds", busy = excluded.busy, "seenAt" = now()`;
}

export async function liveWorkers(tx: Tx): Promise<Rows.Worker[]> {
  return (await allWorkers(tx)).filter((worker) => !worker.silent && !hasEnded(worker));
}

/**
 * Frees the jobs of workers that have died. Silence counts only if `trustSilence`: after the database
 * itself has been away, every worker looks silent until its next beat.
 */
export async function reapWorkers(db: Db, trustSilence: boolean): Promise<Rows.Worker[]> {
  const dead = (await allWorkers(db)).filter((worker) => (worker.silent && trustSilence) || hasEnded(worker));
  for (const worker of dead) await removeWorker(db, worker);
  return dead;
}

export async function removeWorker(db: Db, { id, poolIds }: Pick<Rows.Worker, 'id' | 'poolIds'>): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.worker.deleteMany({ where: { id } });
    await unlockJobs(tx, poolIds);
  });
}

function allWorkers(tx: Tx): Promise<(Rows.Worker & { silent: boolean })[]> {
  return tx.$queryRaw`
    SELECT *, "seenAt" < now() - make_interval(secs => ${DEAD_AFTER_SECS}) AS silent FROM "Worker" ORDER BY id`;
}

/** On its own machine, there is no need to wait and see. */
function hasEnded({ host, pid }: Rows.Worker): boolean {
  if (host !== os.hostname()) return false;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
