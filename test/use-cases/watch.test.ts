// Checks on a schedule, with the cron's minutes given by hand and snapshots in place of rendered pages.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { COMMAND_LINE as actor } from '@/lib/auth/actor';
import * as use from '@/lib/use-cases';
import { goodRender, importText, newCorpus, renderWaiting } from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { runImport, runJob, runOnce } from '../support/jobs';
import { scratchDir } from '../support/pagekin';

const calls = [];
let server, status;

beforeAll(async () => {
  vi.stubEnv('PAGEKIN_DATA', scratchDir());
  server = await startFixtureServer({
    '/hook/secret': async (request, response) => {
      calls.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
      answer(status)(request, response);
    },
  });
});
afterAll(() => server.close());

onBothDatabases('a watched corpus', (open) => {
  let day = 0;
  const tick = (time) =>
    runOnce(open.db, 'start-checks', { _cron: { ts: new Date(Date.UTC(2100, 0, day) + time).toISOString() } });
  const running = async (corpus) => (await use.getWatch(open.db, actor, corpus)).running;

  async function watched() {
    const corpus = await newCorpus(open.db);
    await importText(open.db, corpus, `${server.origin}/a\n${server.origin}/b`);
    await renderWaiting(open.db);
    await open.db.watch.deleteMany();
    await use.setWatch(open.db, actor, corpus, { schedule: 'daily', webhook: `${server.origin}/hook/secret` });
    [status, calls.length] = [200, 0];
    return corpus;
  }

  /** A night's check, in which these paths answer 404. Returns the calls that it made. */
  async function check(corpus, missing, allowed = [server.host]) {
    const { db } = open;
    day++;
    await tick(3 * 3600_000);
    const { runId: id } = await db.watch.findUnique({ where: { corpusId: corpus } });
    await runImport(db, id);
    const render = async ({ url }) =>
      missing.includes(new URL(url).pathname)
        ? { outcome: 'http-error', httpStatus: 404, message: 'Gone.', retryable: false }
        : goodRender(url);
    for (const capture of await db.capture.findMany({ where: { importId: id } }))
      await runJob(db, 'render', capture, render);
    await runJob(db, 'find-links', { id });
    await runJob(db, 'end-check', { id: corpus }, undefined, allowed);
    return calls.splice(0);
  }

  test('calls its webhook once for each new finding, and again if that could not be delivered', async () => {
    const corpus = await watched();
    expect(await check(corpus, [])).toEqual([]);
    expect(await check(corpus, ['/a'])).toMatchObject([{ errors: 1, text: expect.stringContaining('/a is gone') }]);
    expect(await check(corpus, ['/a'])).toEqual([]);
    status = 500;
    expect(await check(corpus, ['/a', '/b'])).toHaveLength(3);
    expect((await use.getWatch(open.db, actor, corpus)).message).toContain('answered with HTTP status 500');
    status = 200;
    expect(await check(corpus, ['/a', '/b'])).toMatchObject([{ errors: 2 }]);
  });

  test('keeps its webhook behind the guard, and its URL secret', async () => {
    const corpus = await watched();
    expect(await check(corpus, ['/a'], [])).toEqual([]);
    const watch = await use.getWatch(open.db, actor, corpus);
    expect(watch.message).toContain('--allow-host');
    const { webhook } = await open.db.watch.findUnique({ where: { corpusId: corpus } });
    expect(JSON.stringify(watch) + Buffer.from(webhook).toString()).not.toContain('secret');
  });

  test('is checked only when due, and once for all the times that were missed', async () => {
    const corpus = await watched();
    await check(corpus, []);
    await tick(20 * 3600_000);
    expect(await running(corpus)).toBe(false);
    day += 5;
    await Promise.all([tick(9 * 3600_000), tick(9 * 3600_000)]);
    expect([
      await running(corpus),
      await open.db.import.count({ where: { corpusId: corpus, kind: 'recapture' } }),
    ]).toEqual([true, 2]);
  });
});
