// Postgres as teams really run it: with TLS, behind PgBouncer, in another time zone, and under a role with few rights.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '@/lib/db';
import * as use from '@/lib/use-cases';
import { makeCertificates } from '../support/certificates';
import { actor, labelledCorpus } from '../support/corpora';
import { HAS_POSTGRES, openDatabase } from '../support/databases';
import { startFixtureServer } from '../support/fixture-server';
import { pagekin, ROOT, startRunning } from '../support/pagekin';
import { query, startPostgres } from '../support/postgres';
import { findProgram, freePort, ordinaryUser, until } from '../support/processes';
import { sampleHtml } from '../support/sample-site';

describe.skipIf(!HAS_POSTGRES)('someone’s own Postgres', () => {
  let certificates, postgres, port;
  const urlOf = (search = '', { role = 'postgres', database = 'postgres', at = port } = {}) =>
    `postgres://${role}@127.0.0.1:${at}/${database}${search}`;
  beforeAll(async () => {
    [certificates, port] = [makeCertificates(), await freePort()];
    postgres = await startPostgres({ port, ...certificates });
  });
  afterAll(() => postgres.stop());

  async function doctor(url) {
    const { lines } = await pagekin(['doctor', '--json'], { DATABASE_URL: url });
    return Object.fromEntries(lines[0].checks.map(({ name, status, message }) => [name, `${status}: ${message}`]));
  }

  async function storedNoon(url) {
    const db = connect(url);
    const [{ epoch }] =
      await db.$queryRaw`SELECT extract(epoch FROM ${new Date('2025-06-01T12:00:00Z')}::timestamptz)::float8 AS epoch`;
    await db.$disconnect();
    return new Date(epoch * 1000).toISOString();
  }

  async function startPgBouncer(mode) {
    const [dir, at, user] = [
      fs.mkdtempSync(path.join(os.tmpdir(), 'pagekin-pooler-')),
      await freePort(),
      ordinaryUser(),
    ];
    fs.chmodSync(dir, 0o755);
    fs.writeFileSync(
      path.join(dir, 'ini'),
      `[databases]\n* = host=127.0.0.1 port=${port} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${at}\nunix_socket_dir =\nauth_type = any\npool_mode = ${mode}\n`,
    );
    const pooler = spawn(findProgram('pgbouncer'), ['ini'], { ...user, cwd: dir, stdio: 'ignore' });
    onTestFinished(async () => {
      pooler.kill('SIGKILL');
      await once(pooler, 'exit');
      fs.rmSync(dir, { recursive: true });
    });
    await until(() => query(urlOf('', { at }), 'SELECT 1').catch(() => null), 'PgBouncer to start');
    return at;
  }

  test('sslmode means what it means to psql, and doctor says how to verify the server', async () => {
    expect(await doctor(urlOf('?sslmode=require'))).toMatchObject({
      database: expect.stringMatching(/^ok/),
      tls: expect.stringMatching(/^warning.*verify-full/),
      connections: expect.stringContaining('so 18 can run'),
    });
    expect((await doctor(urlOf('?sslmode=verify-full'))).database).toMatch(/^failed.*Add sslrootcert=FILE/);
    expect((await doctor(urlOf(`?sslmode=verify-full&sslrootcert=${certificates.rootFile}`))).tls).toMatch(
      /^ok.*verified/,
    );
  });

  test.each(['', '?options=-c%20statement_timeout%3D9000', '?options=-c%20TimeZone%3DEurope%2FParis'])(
    'noon stays noon with “%s”',
    async (search) => expect(await storedNoon(urlOf(search))).toBe('2025-06-01T12:00:00.000Z'),
  );

  test('a role without rights is told what to be granted, and that is enough', async () => {
    for (const sql of ['CREATE ROLE "guest one" LOGIN CONNECTION LIMIT 20', 'CREATE DATABASE theirs'])
      await query(postgres.url, sql);
    const url = urlOf('', { role: 'guest%20one', database: 'theirs' });
    const { database } = await doctor(url);
    expect(database).toMatch(/^failed: The role "guest one" may not make/);
    await query(urlOf('', { database: 'theirs' }), database.split('run: ')[1]);
    expect(await doctor(url)).toMatchObject({
      database: expect.stringMatching(/^ok/),
      connections: expect.stringMatching(/^warning: Only 20 allowed/),
    });
  });

  test.skipIf(!findProgram('pgbouncer'))('behind PgBouncer a new database is made and used, in UTC', async () => {
    await query(postgres.url, 'CREATE DATABASE pooled');
    const at = await startPgBouncer('session');
    const url = urlOf('', { at, database: 'pooled' });
    const { lines } = await pagekin(['predict', path.join(ROOT, 'samples/try/forum.html'), '--json'], {
      DATABASE_URL: url,
    });
    expect(lines[0].category).toBe('forum');
    expect(await storedNoon(url)).toBe('2025-06-01T12:00:00.000Z');
    expect((await doctor(url)).queue).toMatch(/^ok/);
    expect((await doctor(`${url}?options=-c%20work_mem%3D9MB`)).database).toMatch(/^failed.*Take `options` out/);
  });

  test.skipIf(!findProgram('pgbouncer'))('doctor finds a pooler that loses notifications', async () => {
    const found = await doctor(urlOf('', { at: await startPgBouncer('transaction') }));
    expect(found.queue).toMatch(/^warning.*pool_mode = session/);
    expect(found['time zone']).toMatch(/^ok/);
  });

  test('a worker with every kind of work holds at most ten connections', async () => {
    await query(postgres.url, 'CREATE DATABASE busy');
    const url = urlOf('', { database: 'busy' });
    const { db, close } = await openDatabase({ DATABASE_URL: url });
    const site = await startFixtureServer({
      '*': (request, response) =>
        response.setHeader('content-type', 'text/html').end(sampleHtml('article') + request.url),
    });
    const corpus = await labelledCorpus(db);
    const worker = await startRunning(['worker', '--concurrency', '4', '--allow-host', site.host], {
      DATABASE_URL: `${url}?application_name=worker`,
    });
    onTestFinished(() => Promise.all([worker.stop(), site.close(), close()]));

    let most = 0;
    for (const seed of [1, 2])
      await use.startEvaluation(db, actor, corpus, { protocol: 'by-site', target: 'category', seed });
    const urls = Array.from({ length: 10 }, (_, at) => `${site.origin}/${at}`);
    const importing = pagekin(['import', '-', '--corpus', corpus, '--no-wait'], { DATABASE_URL: url }, urls.join('\n'));
    await until(async () => {
      const [{ open }] = await query(
        url,
        `SELECT count(*)::int AS open FROM pg_stat_activity WHERE application_name = 'worker'`,
      );
      most = Math.max(most, open);
      return (await db.page.count({ where: { status: 'ok', url: { in: urls } } })) === urls.length;
    });
    expect((await importing).code).toBe(0);
    expect(most).toBeGreaterThan(3);
    expect(most).toBeLessThanOrEqual(10);
  });
});
