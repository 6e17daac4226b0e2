// What any process must know of the farm's workers, even before the database is migrated.
import fs from 'node:fs';
import os from 'node:os';
import type pg from 'pg';
import { UserError } from '@/lib/errors';
import { VERSION } from '@/lib/version';

/** A worker that has been silent for this long is taken for dead. */
export const DEAD_AFTER_SECS = 20;

/** Equal for processes that can see each other. Containers and cloned machines may share a host name. */
export const PROCESS_SPACE = [os.hostname(), ...linuxIds()].join(' ');

function linuxIds(): string[] {
  try {
    return [fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim(), fs.readlinkSync('/proc/self/ns/pid')];
  } catch {
    return [];
  }
}

/** Of a process nearby, the system can say at once whether it is gone. */
export function hasEnded({ processSpace, pid }: { processSpace?: string; pid: number }): boolean {
  if (processSpace !== PROCESS_SPACE) return false;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** It runs before any migration, which would break the workers that are running. So it assumes no column of this version's. */
export async function refuseOtherVersions(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ worker: { host: string; pid: number; version?: string; processSpace?: string } }>(
    `SELECT to_jsonb(own) AS worker FROM "Worker" AS own WHERE "seenAt" > now() - interval '${DEAD_AFTER_SECS} seconds'`,
  );
  const other = rows.map(({ worker }) => worker).find((worker) => worker.version !== VERSION && !hasEnded(worker));
  if (other) throw otherVersion(other);
}

export function otherVersion({ host, version }: { host: string; version?: string }): UserError {
  const theirs = version ? `Pagekin ${version}` : 'an older Pagekin';
  return new UserError(
    'conflict',
    `This is Pagekin ${VERSION}, but the farm's worker on ${host} runs ${theirs}. Install that version here, or stop every process and upgrade them all.`,
  );
}
