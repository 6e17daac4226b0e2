import { MessageChannel } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { connectThrough, createPool } from '@/lib/db';
import { borrowedAdapter, lender } from '@/lib/db/lending';
import { onBothDatabases } from '../support/databases';

onBothDatabases('borrowed connections', (open) => {
  function borrowers(count) {
    const pool = createPool(open.url, 1);
    onTestFinished(() => pool.end());
    const lend = lender(pool);
    return Array.from({ length: count }, () => {
      const { port1, port2 } = new MessageChannel();
      lend(port2);
      onTestFinished(() => port1.close());
      return { db: connectThrough(borrowedAdapter(port1)), port: port1 };
    });
  }

  test('carry bytes and dates, and faults keep their codes', async () => {
    const [{ db }] = borrowers(1);
    const [bytes, date] = [new Uint8Array([0, 255]), new Date('2025-06-01T12:00:00Z')];
    expect(await db.$queryRaw`SELECT ${bytes}::bytea AS bytes, ${date}::timestamptz AS date`).toEqual([
      { bytes, date },
    ]);
    const create = () => db.setting.create({ data: { key: 'once', value: '' } });
    await create();
    await expect(create()).rejects.toMatchObject({ code: 'P2002' });
  });

  test('a thread that is stopped in a transaction changes nothing, and frees the connection', async () => {
    const [stopped, other] = borrowers(2);
    await new Promise((begun) => {
      const work = async (tx) => {
        await tx.setting.create({ data: { key: 'half', value: '' } });
        await new Promise(() => begun(null));
      };
      void stopped.db.$transaction(work);
    });
    stopped.port.close();
    expect(await other.db.setting.count({ where: { key: 'half' } })).toBe(0);
  });
});
