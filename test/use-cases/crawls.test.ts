// Crawls of made-up sites. Their robots.txt and sitemaps are served, and snapshots stand in for their rendered pages.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { newId } from '@/lib/db';
import { siteComparison } from '@/lib/jobs/analyses/site-comparison';
import { siteReport } from '@/lib/jobs/analyses/site-report';
import { removeSome } from '@/lib/jobs/delete-corpus';
import { prune } from '@/lib/jobs/prune';
import { range } from '@/lib/learn';
import { MAX_PAGES_PER_CHANGE, NewCrawl } from '@/lib/schemas';
import { pairStates } from '@/lib/store/site-states';
import * as use from '@/lib/use-cases';
import { actor, goodRender, importText, newCorpus, pagesOf, renderWaiting } from '../support/corpora';
import { onBothDatabases } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { runImport, runJob, runOnce } from '../support/jobs';
import { scratchDir } from '../support/pagekin';
import { el, snapshotOf } from '../support/snapshots';

const routes = {};
const data = scratchDir();
let server;

beforeAll(async () => {
  vi.stubEnv('PAGEKIN_DATA', data);
  server = await startFixtureServer(routes);
});
afterAll(() => server.close());

function serve(robots, listed = []) {
  routes['/robots.txt'] = answer(200, robots);
  routes['/sitemap.xml'] = answer(
    200,
    `<urlset>${listed.map((one) => `<url><loc>${new URL(one, server.origin)}</loc></url>`).join('')}</urlset>`,
  );
}

onBothDatabases('a crawl', (open, kind) => {
  const start = (more = {}) =>
    use.startCrawl(open.db, actor, NewCrawl.parse({ url: server.origin, corpus: `Site ${newId()}`, ...more }));
  const read = ({ id }) => use.getCrawl(open.db, actor, id);

  /** Takes a worker's steps until none is left. `linksAt` gives a path's links, or the path that it redirects to. */
  async function work(crawl, linksAt, afterPage = async () => {}) {
    const { db } = open;
    const asked = [];
    const render = async ({ url }, { credentials }) => {
      const own = url.slice(server.origin.length);
      asked.push(own);
      const links = linksAt(own, credentials);
      const anchors = [links].flat().map((href, at) => el('a', [0, 20 * at, 200, 20], [`Page ${at}`], { href }));
      const snapshot = snapshotOf([el('h1', [0, 0, 900, 40], [`About ${own}`]), ...anchors], {
        url: Array.isArray(links) ? url : server.origin + links,
      });
      return { ...goodRender(url), snapshot, httpStatus: 200 };
    };
    for (;;) {
      // Any job may run twice.
      for (const name of ['advance-crawl', 'open-crawl', 'open-crawl', 'advance-crawl', 'advance-crawl'])
        await runOnce(db, name, crawl, undefined, [server.host]);
      const waiting = await db.capture.findMany({
        where: { importId: crawl.id, outcome: null },
        orderBy: { id: 'asc' },
      });
      if (waiting.length === 0) {
        await runOnce(db, 'find-links', crawl, undefined, [server.host]);
        await runJob(db, 'check-links', { id: crawl.id, origin: server.origin }, undefined, [server.host]);
        await runOnce(db, 'advance-crawl', crawl);
        return asked;
      }
      for (const { id } of waiting) await runJob(db, 'render', { id }, render);
      await afterPage(asked);
    }
  }

  test('spends its budget evenly, so that neither products nor a calendar crowd out the contact page', async () => {
    serve('User-agent: *\nDisallow: /private', [
      ...range(3000).map((n) => `/products/${n}`),
      '/private/1',
      'https://other.test/',
    ]);
    const linksAt = (own) => {
      const month = Number(own.split('=')[1] ?? 0);
      if (own.startsWith('/calendar'))
        return [`/calendar?month=${month + 1}`, `/calendar?month=${month - 1}`, `/calendar?view=${month}`];
      return (
        {
          '/': ['/calendar?month=0', '/company', '/logout'],
          '/company': ['/company/team'],
          '/company/team': ['/contact'],
        }[own] ?? []
      );
    };
    const crawl = await start({ maxPages: 24, preview: true });
    expect(await work(crawl, linksAt)).toEqual(['/']);
    expect(await read(crawl)).toMatchObject({
      state: 'preview',
      seen: 3003,
      planned: 24,
      notes: [expect.stringContaining('1 URL of other sites')],
    });

    await use.resumeCrawl(open.db, actor, crawl.id, {});
    const asked = await work(crawl, linksAt);
    expect([asked.length, new Set(asked).size, asked.includes('/contact')]).toEqual([23, 23, true]);
    const { state, complete, patterns, skipped } = await read(crawl);
    expect([state, complete]).toEqual(['done', false]);
    expect(patterns[0]).toEqual({ pattern: '/products/*', seen: 3000, taken: 10 });
    expect(patterns.filter(({ pattern }) => pattern.startsWith('/calendar?')).map(({ taken }) => taken)).toEqual([
      5, 5,
    ]);
    expect(skipped.map(({ reason }) => reason)).toEqual(['robots', 'unsafe']);

    await use.resumeCrawl(open.db, actor, crawl.id, { maxPages: 26 });
    expect(await work(crawl, linksAt)).toHaveLength(2);
    await use.deleteCorpus(open.db, actor, crawl.corpusId);
    while (!(await open.db.$transaction((tx) => removeSome(tx, crawl.corpusId))));
    expect(await open.db.crawlUrl.count({ where: { crawlId: crawl.id } })).toBe(0);
  });

  test('finds the contact page in a sitemap of products that all stand at the top', async () => {
    const name = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
    serve('', [...range(2500).map((n) => `/blue-${name(n)}`), '/contact']);
    expect(await work(await start({ maxPages: 6 }), () => [])).toContain('/contact');
  });

  test('pauses, stops and resumes, and renders each page once', async () => {
    serve(
      '',
      range(16).map((n) => `/page/${n}`),
    );
    const { db } = open;
    const crawl = await start();
    const asked = await work(
      crawl,
      () => [],
      (so) => so.length > 1 && use.pauseCrawl(db, actor, crawl.id, {}),
    );
    expect([asked.length, (await read(crawl)).state]).toEqual([7, 'paused']);
    expect(await use.getImport(db, actor, crawl.id)).toMatchObject({ state: 'rendering', paused: true, crawl: true });
    await expect(start({ corpus: crawl.corpusId })).rejects.toThrow('has a crawl that has not ended');

    await use.resumeCrawl(db, actor, crawl.id, {});
    await runOnce(db, 'advance-crawl', crawl);
    expect(await use.cancelCrawl(db, actor, crawl.id, {})).toMatchObject({
      state: 'stopped',
      message: 'Command line stopped it.',
    });
    expect(await work(crawl, () => [])).toEqual([]);
    await use.resumeCrawl(db, actor, crawl.id, {});
    asked.push(...(await work(crawl, () => [])));
    expect([asked.length, new Set(asked).size, (await read(crawl)).complete]).toEqual([17, 17, true]);
    expect((await pagesOf(db, crawl.corpusId)).filter(({ status }) => status !== 'ok')).toEqual([]);
  });

  test('waits as long between pages as robots.txt asks', async () => {
    serve('User-agent: *\nCrawl-delay: 30', ['/a', '/b']);
    const crawl = await start();
    expect(await work(crawl, () => [])).toEqual(['/']);
    expect((await runOnce(open.db, 'advance-crawl', crawl)).delaySecs).toBeGreaterThan(1);
  });

  test('stops when its session runs out, and goes on with a fresh one', async () => {
    serve(
      '',
      range(20).map((n) => `/order/${n}`),
    );
    server.requests.splice(0);
    const crawl = await start({ access: { cookies: { session: 'old' } } });
    const linksAt = (own, { cookies }) => (own === '/' || cookies[0].value === 'new' ? [] : '/login');
    expect(new Set(await work(crawl, linksAt)).size).toBeLessThan(10);
    expect(await read(crawl)).toMatchObject({
      state: 'stopped',
      message: expect.stringContaining('all asked for a sign-in'),
    });
    expect(server.requests.map(({ url, headers }) => [url, headers.cookie])).toEqual([
      ['/robots.txt', 'session=old'],
      ['/sitemap.xml', 'session=old'],
    ]);

    await use.resumeCrawl(open.db, actor, crawl.id, { access: { cookies: { session: 'new' } } });
    expect(await work(crawl, linksAt)).toHaveLength(20);
    expect((await read(crawl)).complete).toBe(true);
  });

  // Once is enough for so many rows.
  if (kind === 'postgres')
    test('a comparison takes every page, also past the limit of a report', async () => {
      const { db } = open;
      const [corpusId, withId] = [await newCorpus(db), await newCorpus(db)];
      for (const [id, pages] of [
        [corpusId, MAX_PAGES_PER_CHANGE + 1],
        [withId, 1],
      ]) {
        await db.$executeRaw`
        WITH page AS (
          INSERT INTO "Page" (id, "corpusId", key, name, site, revision)
          SELECT ${id} || n, ${id}, n, 'https://a.test/' || n, 'a.test', 0 FROM generate_series(1, ${pages}::int) AS n RETURNING *)
        INSERT INTO "Capture" (id, "pageId", name, fingerprint, outcome) SELECT id, id, name, '', 'ok' FROM page`;
      }
      const { pairs } = await pairStates(db, { corpusId, withId });
      expect(pairs.filter(({ after }) => !after)).toHaveLength(MAX_PAGES_PER_CHANGE);
    });

  test('carries a split over to new pages by their URLs, and to a new corpus', async () => {
    const { db } = open;
    const templates = async (corpusId) => {
      const report = await siteReport.compute(db, { corpusId });
      const paths = new Map(report.pages.map(({ id, url }) => [id, new URL(url).pathname]));
      return report.templates
        .map(({ pages }) =>
          pages
            .map((id) => paths.get(id))
            .sort()
            .join(' '),
        )
        .sort();
    };
    serve('', ['/news/a', '/jobs/a']);
    const first = await start();
    await work(first, () => []);
    const pages = await pagesOf(db, first.corpusId);
    const groups = [true, false].map((wanted) =>
      pages.filter(({ url }) => url.includes('jobs') === wanted).map(({ id }) => id),
    );
    await use.regroupPages(db, actor, first.corpusId, { groups });

    serve('', ['/news/a', '/jobs/a', '/news/b', '/jobs/b']);
    for (const corpus of [first.corpusId, 'Another']) {
      const crawl = await start({ corpus });
      await work(crawl, () => []);
      expect(await templates(crawl.corpusId)).toEqual(['/ /news/a /news/b', '/jobs/a /jobs/b']);
    }
    await use.deleteCorpus(db, actor, first.corpusId);
  });

  test('of the same corpus again notices what is new, and never compares two devices', async () => {
    const { db } = open;
    const compared = async (question) => {
      const { pages, notCompared } = await siteComparison.compute(db, question);
      return [pages.map(({ path: own, change }) => `${change} ${own}`), notCompared];
    };
    serve('', ['/a/1', '/a/2']);
    const { corpusId } = await start({ maxPages: 2 }).then(async (crawl) => (await work(crawl, () => [])) && crawl);
    const phone = await start({ corpus: corpusId, device: 'mobile' });
    await work(phone, () => []);
    expect((await compared({ corpusId }))[0]).toEqual([]);
    const [{ id }] = await pagesOf(db, corpusId);
    const [mobile, desktop] = (await use.getPage(db, actor, id)).captures;
    await expect(use.getComparison(db, actor, mobile.id, desktop.id, 0)).rejects.toThrow('cannot be compared');

    serve('', ['/a/1', '/a/2', '/b']);
    await work(await start({ corpus: corpusId }), () => []);
    // The first crawl saw both of /a/*, and had the budget for one.
    expect(await compared({ corpusId })).toEqual([['new /b', 'same /', expect.stringMatching(/^same \/a\//)], 1]);

    const whole = await compared({ corpusId });
    const preview = await start({ corpus: corpusId, preview: true });
    await work(preview, () => []);
    expect(await compared({ corpusId }), 'after a preview').toEqual(whole);
    await use.cancelCrawl(db, actor, preview.id, {});
    const one = await importText(db, corpusId, `${server.origin}/b`, { language: 'de' });
    expect(one.renders.waiting).toBe(1);
    await renderWaiting(db, { importId: one.id });
    expect(await compared({ corpusId }), 'after an import of one page').toEqual(whole);

    await use.captureCorpusAgain(db, actor, corpusId, {});
    const kindsOf = async (filter) =>
      (await use.listImports(db, actor, { corpus: corpusId, limit: 3, ...filter })).items.map(({ kind }) => kind);
    expect(await kindsOf({ purpose: 'pages' })).toEqual(['recapture', 'import', 'crawl']);
    expect(await kindsOf({ kind: 'import' })).toEqual(['import']);
    expect(await kindsOf({ purpose: 'predictions' })).toEqual([]);
  });

  test('uses access that only the key outside the database opens', async () => {
    const { db } = open;
    const corpus = await newCorpus(db);
    const access = { headers: { 'X-Key': 'top-secret' } };
    const { id } = await importText(db, corpus, 'https://first.test/\nhttps://second.test/', { access });
    const [first, second] = await db.capture.findMany({ where: { importId: id }, orderBy: { id: 'asc' } });
    const sent = async (capture) => {
      let given;
      await runJob(db, 'render', capture, async ({ url }, { credentials }) => ((given = credentials), goodRender(url)));
      return given;
    };
    expect(await sent(second)).toBeUndefined();
    vi.stubEnv('PAGEKIN_SECRET_KEY', 'another key, of at least 32 characters');
    expect(await sent(first)).toBeUndefined();
    expect(await db.capture.findUnique({ where: { id: first.id } })).toMatchObject({
      outcome: 'sign_in',
      message: expect.stringContaining('the same PAGEKIN_SECRET_KEY'),
    });
    vi.stubEnv('PAGEKIN_SECRET_KEY', fs.readFileSync(path.join(data, 'secret.key'), 'utf8'));
    await use.retryCapture(db, actor, first.id, false);
    expect(await sent(first)).toMatchObject({ origin: 'https://first.test', headers: { 'x-key': 'top-secret' } });
    vi.stubEnv('PAGEKIN_SECRET_KEY', '');
    expect(fs.statSync(path.join(data, 'secret.key')).mode & 0o777).toBe(0o600);
  });

  test('keeps its URLs, unless a time is set, it is no baseline and two whole crawls have followed it', async () => {
    const { db } = open;
    serve('');
    const corpus = await newCorpus(db);
    const ids = [];
    for (const preview of [false, false, false, false, true]) {
      const crawl = await start({ corpus, preview });
      await work(crawl, () => []);
      ids.push(crawl.id);
    }
    await db.import.updateMany({ where: { corpusId: corpus }, data: { createdAt: new Date(0) } });
    const afterPruning = () =>
      prune(db).then(() => Promise.all(ids.map((crawlId) => db.crawlUrl.count({ where: { crawlId } }))));
    expect(await afterPruning()).toEqual([1, 1, 1, 1, 1]);
    vi.stubEnv('PAGEKIN_KEEP_DAYS', '30');
    expect(await afterPruning().finally(() => vi.stubEnv('PAGEKIN_KEEP_DAYS', ''))).toEqual([1, 0, 1, 1, 1]);
  });

  test('is not needed for a sitemap or feed, whose URL is a list wherever it stands alone', async () => {
    const { db } = open;
    serve('', ['/a', '/b']);
    routes['/feed/'] = answer(200, `<rss><channel><item><link>${server.origin}/c</link></item></channel></rss>`);
    routes['/social/feed'] = '<h1>A page</h1>';
    const added = async (...paths) => {
      const corpus = await newCorpus(db);
      const { id } = await use.startImport(db, actor, corpus, {
        text: paths.map((own) => server.origin + own).join('\n'),
      });
      await runImport(db, id, [server.host]);
      return (await pagesOf(db, corpus)).map(({ url }) => new URL(url).pathname);
    };
    expect(await added('/sitemap.xml', '/feed/', '/social/feed')).toEqual(['/a', '/b', '/c', '/social/feed']);
    expect(await added('/about', '/feed/')).toEqual(['/about', '/feed/']);
  });
});
