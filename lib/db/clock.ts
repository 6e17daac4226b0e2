// Ids and times from several machines are compared, so all go by the database's clock.
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import type pg from 'pg';

const NAME = 'pagekin-clock';
/** How many milliseconds the database is ahead. A process's threads share it. */
const offset = (getEnvironmentData(NAME) as Float64Array | undefined) ?? new Float64Array(new SharedArrayBuffer(8));
setEnvironmentData(NAME, offset);

export function now(): Date {
  return new Date(Date.now() + offset[0]);
}

/** The offset stays as it is for as long as the database's answer agrees with it. */
export async function readClock(client: pg.ClientBase): Promise<void> {
  const asked = Date.now();
  const { rows } = await client.query<{ ms: number }>(
    'SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::float8 AS ms',
  );
  offset[0] = Math.max(rows[0].ms - Date.now(), Math.min(offset[0], rows[0].ms - asked));
}
