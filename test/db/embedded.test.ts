import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { reach } from '@/lib/db/embedded/claim';
import { openCluster, tidyCluster } from '@/lib/db/embedded/cluster';
import { holdEmbedded } from '@/lib/db/embedded/hold';
import { clusterDir, embeddedUrl, POSTGRES_SOCKET, socketDir } from '@/lib/db/embedded/paths';
import { SharedBackend } from '@/lib/db/embedded/shared-backend';
import { newDatabase, openDatabase } from '../support/databases';
import { scratchDir } from '../support/pagekin';
import { query } from '../support/postgres';
import { isAlive, kill, until } from '../support/processes';

describe('one backend, shared', () => {
  let backend, server, url;
  const clients = [];
  const client = async () => {
    const made = new pg.Client(url).on('error', () => {});
    clients.push(made);
    await made.connect();
    return made;
  };
  beforeAll(async () => {
    const { PAGEKIN_DATA: data } = await newDatabase('embedded');
    backend = new SharedBackend(await openCluster(clusterDir(data)), 2000);
    server = net.createServer((socket) => backend.serve(socket)).listen(path.join(socketDir(data), POSTGRES_SOCKET));
    url = embeddedUrl(data);
    await query(url, 'CREATE TABLE tally (client int, n int)');
  });
  afterAll(async () => {
    await Promise.all(clients.map((one) => one.end()));
    server.close();
    await backend.close();
  });

  test('concurrent transactions each see their own rows, and roll back alone', async () => {
    await Promise.all(
      [1, 2, 3, 4].map(async (who) => {
        const own = await client();
        for (let n = 0; n < 40; n++) {
          await own.query('BEGIN');
          expect((await own.query('INSERT INTO tally VALUES ($1, $2) RETURNING *', [who, n])).rows).toEqual([
            { client: who, n },
          ]);
          if (n % 4 === 1) await expect(own.query('SELECT 1 / $1::int', [0])).rejects.toThrow('division by zero');
          await own.query(n % 2 ? 'ROLLBACK' : 'COMMIT');
        }
      }),
    );
    expect(await query(url, 'SELECT count(*)::int AS rows, max(n % 2) AS odd FROM tally')).toEqual([
      { rows: 80, odd: 0 },
    ]);
  });

  test('a notification goes to the listener, and not to its sender', async () => {
    const [listener, sender] = [await client(), await client()];
    const heard = [];
    listener.on('notification', ({ payload }) => heard.push(`listener ${payload}`));
    sender.on('notification', ({ payload }) => heard.push(`sender ${payload}`));
    await listener.query('LISTEN news');
    await sender.query(`NOTIFY news, 'hello'`);
    await until(() => heard.length);
    expect(heard).toEqual(['listener hello']);
  });

  test('a client that stalls in a transaction is dropped, and its work undone', async () => {
    const stalled = await client();
    await stalled.query('BEGIN');
    await stalled.query('INSERT INTO tally VALUES (99, 0)');
    expect(await query(url, 'SELECT * FROM tally WHERE client = 99')).toEqual([]);
    await expect(stalled.query('COMMIT')).rejects.toThrow();
  });

  test('a commit reaches the disk', async () => {
    const fsync = vi.spyOn(fs, 'fsyncSync');
    await query(url, 'INSERT INTO tally VALUES (5, 0)');
    expect(fsync).toHaveBeenCalled();
    fsync.mockRestore();
  });

  test('tidying gives the planner the size of a table that has grown', async () => {
    await query(url, 'INSERT INTO tally SELECT 6, n FROM generate_series(1, 5000) AS n');
    const planned = async () =>
      (await query(url, `SELECT reltuples FROM pg_class WHERE relname = 'tally'`))[0].reltuples;
    expect(await planned()).toBeLessThan(5000);
    await tidyCluster((sql) => backend.query(sql));
    expect(await planned()).toBeGreaterThan(5000);
  });
});

describe('its process', () => {
  async function serverPid(data) {
    const socket = await reach(data, 'database');
    const greeting = await new Promise((resolve) => socket.once('data', resolve).write('hold\n'));
    socket.end();
    return JSON.parse(greeting).pid;
  }

  test('holders that start together share one, which loses nothing to kill -9 and ends with the last', async () => {
    const env = await newDatabase('embedded');
    const [first, second] = await Promise.all([openDatabase(env), openDatabase(env)]);
    await first.db.setting.create({ data: { key: 'kept', value: 'yes' } });
    await first.close();

    kill(await serverPid(env.PAGEKIN_DATA));
    const setting = await until(() => second.db.setting.findUnique({ where: { key: 'kept' } }).catch(() => null));
    expect(setting.value).toBe('yes');

    const pid = await serverPid(env.PAGEKIN_DATA);
    await second.close();
    await until(() => !isAlive(pid), 'the database to end');
  });

  test('a long data path gets a short, private socket folder', () => {
    const dir = socketDir(path.join(scratchDir(), 'long'.repeat(30)));
    expect(path.join(dir, POSTGRES_SOCKET).length).toBeLessThan(104);
    expect(fs.statSync(dir).mode & 0o777).toBe(0o700);
    fs.rmdirSync(dir);
  });

  test('a data directory that cannot be made is named', async () => {
    const file = path.join(scratchDir(), 'a file');
    fs.writeFileSync(file, '');
    await expect(holdEmbedded(file, () => {})).rejects.toThrow(`Cannot use ${file} as the data directory`);
  });
});
