import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as use from '@/lib/use-cases';
import { beat, isDead, removeWorker } from '@/lib/store/workers';
import { actor, importText, newCorpus, pagesOf } from '../support/corpora';
import { migratedDatabase, onBothDatabases, openDatabase } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { skipWaits } from '../support/jobs';
import { startRunning } from '../support/pagekin';
import { query } from '../support/postgres';
import { kill, processTree, until } from '../support/processes';

const page = answer(200, `<h1>A page</h1>${'<p>Some words to lay out.</p>'.repeat(20)}`);

describe('a worker', () => {
  let open, worker, site, other, polite;
  const politeRoutes = {};
  let held = [];
  let limitedTimes = 0;
  const hold = (request, response) => held.push(() => page(request, response));
  const release = () => held.splice(0).forEach((send) => send());
  const urls = (server, path, count) =>
    Array.from({ length: count }, (_, n) => `${server.origin}${path}?${n}`).join('\n');
  const importOf = (id) => use.getImport(open.db, actor, id);
  const done = (id) => until(async () => (await importOf(id)).state === 'done', 'the import');
  const withoutWaits = (check, what) => until(() => skipWaits(open.db).then(check), what);

  beforeAll(async () => {
    const routes = {
      '/page': page,
      '/private': page,
      '/held': hold,
      '/held-styles': answer(200, '<link rel="stylesheet" href="/held"><h1>A page</h1>'),
      '/robots.txt': answer(200, 'User-agent: *\nDisallow: /private', { 'content-type': 'text/plain' }),
      '/limited': (request, response) =>
        (++limitedTimes <= 4 ? answer(429, 'Slow down', { 'retry-after': '600' }) : page)(request, response),
    };
    [site, other, polite] = await Promise.all([routes, routes, politeRoutes].map(startFixtureServer));
    open = await openDatabase(await migratedDatabase());
    worker = await startRunning(
      [
        'worker',
        '--concurrency',
        '3',
        ...[site, other, polite].flatMap(({ host }) => ['--allow-host', host]),
        '--timeout',
        '100',
      ],
      open.env,
    );
  });
  afterAll(async () => {
    await worker.stop();
    await Promise.all([open.close(), site.close(), other.close(), polite.close()]);
  });

  test('keeps to a site’s limit, and starts a pasted URL while every bulk slot is taken', async () => {
    const corpus = await newCorpus(open.db);
    const first = await importText(open.db, corpus, urls(site, '/held', 50));
    await until(() => held.length === 2);
    const second = await importText(open.db, corpus, urls(other, '/held', 2000));
    await until(() => held.length === 3);

    const id = await use.submitPrediction(open.db, actor, { url: `${site.origin}/page` });
    expect((await use.getPrediction(open.db, actor, id, 90)).capture.status).toBe('ok');
    expect([site, other].map(({ requests }) => requests.filter(({ url }) => url.startsWith('/held')).length)).toEqual([
      2, 1,
    ]);
    expect(await use.getFarm(open.db, actor)).toMatchObject({
      queued: 2047,
      rendering: 3,
      workers: [{ concurrency: 3 }],
    });

    for (const { id: importId } of [first, second]) await use.cancelImport(open.db, actor, importId);
    release();
  });

  test('waits out a 429 more often than it would retry, and honours robots.txt unless told otherwise', async () => {
    const corpus = await newCorpus(open.db);
    const { id } = await importText(open.db, corpus, `${site.origin}/limited\n${site.origin}/private`);
    await withoutWaits(async () => (await importOf(id)).state === 'done', 'the import');
    expect((await pagesOf(open.db, corpus)).map(({ status, failure }) => failure?.outcome ?? status)).toEqual([
      'ok',
      'robots',
    ]);
    expect(site.requests.map(({ url }) => url)).not.toContain('/private');

    await done((await importText(open.db, corpus, `${site.origin}/private`, { ignoreRobots: true })).id);
    expect((await pagesOf(open.db, corpus))[1].status).toBe('ok');
  });

  test('asks nothing of a site while it has asked for a pause, also where robots.txt asked', async () => {
    let refusedAt;
    const times = [];
    Object.assign(politeRoutes, {
      '/robots.txt': (request, response) =>
        (refusedAt ? answer(404) : answer(429, '', { 'retry-after': '3' }))(request, response) &&
        (refusedAt ??= Date.now()),
      '*': (request, response) => (times.push(Date.now()), page(request, response)),
    });
    const { id } = await importText(open.db, await newCorpus(open.db), urls(polite, '/page', 4));
    await done(id);
    expect((await importOf(id)).renders.ok).toBe(4);
    expect(Math.min(...times)).toBeGreaterThanOrEqual(refusedAt + 3000);
  });

  test('sends the language and agent of each page’s own request', async () => {
    await done(
      (
        await importText(open.db, await newCorpus(open.db), `${site.origin}/page?asked`, {
          language: 'fi',
          userAgent: 'Reader/1',
        })
      ).id,
    );
    expect(site.requests.find(({ url }) => url === '/page?asked').headers).toMatchObject({
      'accept-language': 'fi',
      'user-agent': 'Reader/1',
    });
  });

  test('tries a page again when its tab is killed from outside', async () => {
    held = [];
    const { id } = await importText(open.db, await newCorpus(open.db), `${site.origin}/held-styles`);
    await until(() => held.length === 1, 'the request');
    for (const { pid, command } of processTree(worker.child.pid)) if (command.includes('--type=renderer')) kill(pid);
    await withoutWaits(() => held.length === 2, 'the second request');
    release();
    await done(id);
    expect((await importOf(id)).renders).toEqual({ ok: 1, failed: 0, waiting: 0 });
  });

  test('stops a render once its import is cancelled', async () => {
    held = [];
    const { id } = await importText(open.db, await newCorpus(open.db), `${site.origin}/held?cancelled`);
    await until(() => held.length === 1);
    await use.cancelImport(open.db, actor, id);
    // The page is never answered, and its time limit is longer than this wait.
    await until(
      async () => (await query(open.url, 'SELECT FROM graphile_bulk.jobs')).length === 0,
      'the job to end',
      60,
    );
    expect((await importOf(id)).renders).toEqual({ ok: 0, failed: 1, waiting: 0 });
  });

  test('holds imports from the moment of a pause, and still renders what is pasted', async () => {
    const poolsOnRecord = async () => (await open.db.worker.findFirst()).poolIds.length;
    const beatAt = async () => Number((await open.db.worker.findFirst()).seenAt);
    const [pools, corpus] = [await poolsOnRecord(), await newCorpus(open.db)];
    // Just after a beat, an idle worker is furthest from hearing of the pause.
    for (let beats = 0; beats < 2; beats++) await beatAt().then((last) => until(async () => (await beatAt()) > last));
    await use.setPaused(open.db, actor, { paused: true });
    const { id } = await importText(open.db, corpus, urls(site, '/page', 2));
    const pasted = await use.submitPrediction(open.db, actor, { url: `${site.origin}/page` });
    expect((await use.getPrediction(open.db, actor, pasted, 90)).capture.status).toBe('ok');
    expect(await open.db.capture.count({ where: { importId: id, stage: 'queued' } })).toBe(2);
    await use.setPaused(open.db, actor, { paused: false });
    await done(id);
    expect(await poolsOnRecord()).toBe(pools + 2);
  });

  test('fails a page whose attempts were all used up by crashes', async () => {
    const id = await open.db.$transaction(async (tx) => {
      await tx.capture.create({
        data: { id: 'cursed', name: 'cursed', url: `${site.origin}/page`, fingerprint: 'live:' },
      });
      const [job] = await tx.$queryRaw`SELECT id FROM graphile_bulk.add_job('render', '{"id": "cursed"}')`;
      await tx.$executeRaw`SELECT graphile_bulk.reschedule_jobs(ARRAY[${job.id}]::bigint[], attempts => 3)`;
      return 'cursed';
    });
    await until(async () => (await use.getCapture(open.db, actor, id)).status === 'error');
    expect((await use.getCapture(open.db, actor, id)).message).toContain('given up after 3 attempts');
  });

  test('on SIGTERM finishes what it holds, takes no more, and leaves the farm', async () => {
    held = [];
    const { id } = await importText(open.db, await newCorpus(open.db), urls(site, '/held', 40));
    await until(() => held.length === 2);
    const stopped = worker.stop();
    await until(() => worker.stderr().includes('Finishing the jobs'));
    release();
    await stopped;
    expect((await importOf(id)).renders).toEqual({ ok: 2, failed: 0, waiting: 38 });
    expect([await worker.ended, await open.db.worker.count()]).toEqual([0, 0]);
  });
});

onBothDatabases('a worker on another machine', (open) => {
  test('has its jobs freed once it is silent, unless the database itself has just been away', async () => {
    await importText(open.db, await newCorpus(open.db), 'https://a.test/');
    const rest = {
      host: 'elsewhere',
      pid: 1,
      concurrency: 1,
      busy: 1,
      forCommand: false,
      allowHosts: [],
      webPort: null,
      command: '',
    };
    await beat(open.db, { id: 'far', poolIds: ['pool'], ...rest });
    async function reap(trustSilence) {
      const { others } = await beat(open.db, { id: 'near', poolIds: [], ...rest });
      const dead = others.filter((worker) => isDead(worker, trustSilence));
      for (const worker of dead) await removeWorker(open.db, worker);
      return dead;
    }
    await query(open.url, `UPDATE graphile_bulk._private_jobs SET locked_by = 'pool', locked_at = now()`);
    expect(await reap(true)).toEqual([]);

    await open.db.worker.updateMany({ data: { seenAt: new Date(Date.now() - 25_000) } });
    expect(await reap(false)).toEqual([]);
    expect(await reap(true)).toMatchObject([{ id: 'far' }]);
    expect(await query(open.url, 'SELECT locked_by FROM graphile_bulk.jobs')).toEqual([{ locked_by: null }]);
  });
});
