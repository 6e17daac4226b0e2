import { expect, onTestFinished, test, vi } from 'vitest';
import { createPool, newId, now } from '@/lib/db';
import { HAS_POSTGRES, migratedDatabase } from '../support/databases';
import { pagekin, startRunning } from '../support/pagekin';
import { query } from '../support/postgres';

test.skipIf(!HAS_POSTGRES)('a worker with another key, or of another version, refuses to join', async () => {
  const env = await migratedDatabase('postgres');
  const first = await startRunning(['worker'], { ...env, PAGEKIN_SECRET_KEY: 'a'.repeat(32) });
  onTestFinished(first.stop);
  for (const key of [{ PAGEKIN_SECRET_KEY: 'b'.repeat(32) }, {}]) {
    const { code, stderr } = await pagekin(['worker'], { ...env, ...key });
    expect([code === 0, stderr]).toEqual([false, expect.stringContaining('the same PAGEKIN_SECRET_KEY')]);
  }
  await query(env.DATABASE_URL, `UPDATE "Worker" SET version = '0.1.9'`);
  const { code, stderr } = await pagekin(['worker'], { ...env, PAGEKIN_SECRET_KEY: 'a'.repeat(32) });
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining('runs Pagekin 0.1.9')]);
  expect(await query(env.DATABASE_URL, 'SELECT FROM "Worker"')).toHaveLength(1);
});

test.skipIf(!HAS_POSTGRES)(
  'ids and times go by the database’s clock, though this machine’s is an hour behind',
  async () => {
    const { DATABASE_URL } = await migratedDatabase('postgres');
    const realTime = Date.now();
    vi.useFakeTimers({ toFake: ['Date'], now: realTime - 3_600_000 });
    const connect = async () => {
      const pool = createPool(DATABASE_URL, 1);
      await pool.query('SELECT 1').finally(() => pool.end());
    };
    onTestFinished(() => (vi.useRealTimers(), connect()));
    await connect();
    expect(now().getTime()).toBeGreaterThanOrEqual(realTime);
    expect(parseInt(newId().slice(0, 11), 36) / 1000).toBeGreaterThanOrEqual(realTime);
  },
);
