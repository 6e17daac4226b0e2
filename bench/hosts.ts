// A farm on six hosts, set up as docs/running.md says, through faults of the network: docs/benchmarks/farm.md. It needs root.
//   npx tsx bench/hosts.ts DATA_DIR [--pages 150]
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { settings } from '@/lib/settings';
import { pagekin } from '@/test/support/pagekin';
import { query, startPostgres } from '@/test/support/postgres';
import { until } from '@/test/support/processes';
import { scriptArguments } from '@/training/arguments';
import { savedSite } from './checks/saved-site';
import SITES from './checks/sites.json';
import { cpuSecs } from './farm/setting';
import {
  addressOf,
  bytesThrough,
  connectHost,
  slowLink,
  spaceOf,
  startOn,
  withNetwork,
  type Remote,
} from './hosts/network';
import { check, type SiteOutput } from './sites/session';

const SITE = SITES.find(({ name }) => name === 'pyvideo')!;
const PORT = 5432;
/** Each page takes the site this long, so that too many requests at once would overlap. */
const ANSWER_MS = 300;
const MARKUP_PAGES = 500;
/** These link to thousands of pages, whose rows would be charged to the few that are crawled. */
const INDEXES = ['/speakers.html', '/tags.html', '/events.html', '/archives.html'];

const { dataDir, options } = scriptArguments('pages');
const pages = Number(options.pages ?? 150);

if (process.env.ON_SITE_HOST) await run();
else
  withNetwork(() => {
    const again = ['netns', 'exec', spaceOf('site'), process.execPath, ...process.execArgv, ...process.argv.slice(1)];
    process.exitCode =
      spawnSync('ip', again, { stdio: 'inherit', env: { ...process.env, ON_SITE_HOST: '1' } }).status ?? 1;
  });

async function run(): Promise<void> {
  const site = await startSite();
  const postgres = await startPostgres(undefined, { space: spaceOf('db'), address: addressOf('db'), port: PORT });
  const delay = { ms: 0 };
  const link = await slowLink({ host: addressOf('db'), port: PORT }, delay);
  const url = (place: string): string => `postgres://postgres@${place}/postgres`;
  const shared = {
    DATABASE_URL: url(`${addressOf('db')}:${PORT}`),
    PAGEKIN_SECRET_KEY: 'k'.repeat(32),
    PAGEKIN_ALLOW_HOSTS: site.host,
  };
  const number = async (sql: string): Promise<number> =>
    Number((await query<{ n: string }>(postgres.url, `SELECT (${sql}) AS n`))[0].n);
  const running: Remote[] = [];
  try {
    await pagekin(['user', 'add', 'owner@example.com'], shared);
    const [{ key }] = (await pagekin(['user', 'key', 'owner@example.com', '--json'], shared)).lines;
    const one = ['--concurrency', '1'];
    running.push(await startOn('web', ['serve', '--host', '0.0.0.0', ...one], shared));
    running.push(await startOn('w1', ['worker', ...one], shared, 90));
    running.push(
      await startOn(
        'w2',
        ['worker', ...one],
        { ...shared, DATABASE_URL: url(`${addressOf('site')}:${link.port}`) },
        -90,
      ),
    );
    const stranger = await startOn('w3', ['worker'], { ...shared, PAGEKIN_SECRET_KEY: 'x'.repeat(32) });
    check('a worker with another key refuses', /same PAGEKIN_SECRET_KEY/.test(stranger.output()), true);
    running.push(await startOn('w3', ['worker', ...one], shared));
    const client = (args: string[], input?: string): ReturnType<typeof pagekin> =>
      pagekin([...args, '--server', `http://${addressOf('web')}:3000`, '--json'], { PAGEKIN_API_KEY: key }, input);
    const crawl = async (corpus: string, size: number, render: string): Promise<SiteOutput> => {
      const { lines, stderr } = await client([
        'site',
        site.origin,
        '--corpus',
        corpus,
        '--max-pages',
        String(size),
        '--render',
        render,
        ...INDEXES.flatMap((glob) => ['--exclude', glob]),
      ]);
      if (lines.length === 0) throw new Error(stderr);
      return lines[0];
    };

    const costOf = async (name: string, size: number, work: () => Promise<unknown>): Promise<void> => {
      const totals = async (): Promise<Record<string, number>> => ({
        'kB on disk': (await number('pg_database_size(current_database())')) / 1000,
        'kB of WAL': (await number(`pg_current_wal_lsn() - '0/0'`)) / 1000,
        'kB to and from Postgres': bytesThrough('db') / 1000,
        transactions: await number('SELECT xact_commit FROM pg_stat_database WHERE datname = current_database()'),
        'rows written': await number(
          'SELECT tup_inserted + tup_updated + tup_deleted FROM pg_stat_database WHERE datname = current_database()',
        ),
        'ms of Postgres': 1000 * cpuSecs(postgres.pid()),
      });
      const before = await totals();
      await work();
      // Postgres reports its statistics late.
      await sleep(11_000);
      const each = Object.entries(await totals()).map(
        ([unit, total]) => `${((total - before[unit]) / size).toFixed(1)} ${unit}`,
      );
      console.log(`${name}: ${each.join(', ')}`);
    };
    let urls: string[] = [];
    await costOf('A crawled page, from markup', MARKUP_PAGES, async () => {
      urls = (await crawl('markup', MARKUP_PAGES, 'never')).pages.flatMap((page) =>
        page.outcome === 'ok' ? page.url : [],
      );
    });
    await costOf('A crawled page, rendered', pages / 2, () => crawl('calm', pages / 2, 'always'));

    site.load.delayMs = ANSWER_MS;
    const since = `"finishedAt" > '${new Date().toISOString()}'`;
    const reach = (share: number): Promise<unknown> =>
      until(
        async () => (await number(`SELECT count(*) FROM "Capture" WHERE ${since}`).catch(() => 0)) >= share * pages,
        'pages',
        600,
      );
    const stored = `SELECT id, md5(concat(outcome, "finishedAt", title, (SELECT md5(bytes) FROM "Snapshot" WHERE "captureId" = id))) FROM "Capture" WHERE outcome IS NOT NULL`;
    const work = Promise.all([
      crawl('storm', pages, 'always'),
      client(['predict', '--from', '-'], urls.slice(-pages / 5).join('\n')),
    ]);
    // It is awaited below. Unheard until then, a failure would end this process before it has stopped the others.
    work.catch(console.error);
    await reach(0.1);
    delay.ms = 100;
    const holdsJob = `SELECT count(*) FROM graphile_bulk.jobs, "Worker" WHERE host = 'w1' AND locked_by = ANY("poolIds")`;
    await until(() => number(holdsJob), 'w1 to hold a job', 600);
    connectHost('w1', false);
    await until(
      async () => !(await number(`SELECT count(*) FROM "Worker" WHERE host = 'w1'`)),
      'w1 to be given up',
      120,
    );
    await reach(0.4);
    await postgres.crash();
    await reach(0.6);
    const earlier = await query<{ id: string; md5: string }>(postgres.url, stored);
    connectHost('w1', true);
    const [report, list] = await work;

    const later = new Map(
      (await query<{ id: string; md5: string }>(postgres.url, stored)).map(({ id, md5 }) => [id, md5]),
    );
    const ofStorm = `FROM "Capture" AS capture JOIN "Page" AS page ON page.id = "pageId" JOIN "Corpus" ON "Corpus".id = "corpusId" AND "Corpus".name = 'storm'`;
    check(
      'every page is stored once',
      [report.pages.length, await number(`SELECT count(*) ${ofStorm}`)],
      [pages, pages],
    );
    check(
      'only the site’s own errors fail',
      report.pages.filter(({ outcome }) => !/^(ok|http-error|not-|blank)/.test(outcome)),
      [],
    );
    check(
      'every listed URL has its answer',
      list.lines.map(({ outcome }) => outcome),
      Array(pages / 5).fill('ok'),
    );
    check('the site’s limit holds', site.load.most, settings().siteLanes);
    check(
      'nothing is overwritten',
      earlier.filter(({ id, md5 }) => later.get(id) !== md5),
      [],
    );
    check(
      'captures are in order, whatever the clocks',
      await number(`SELECT count(*) ${ofStorm} WHERE capture.id < "importId" OR "finishedAt" > now()`),
      0,
    );
    await until(() => number(`SELECT count(*) FROM "Worker" WHERE host = 'w1'`), 'w1 to come back', 240);
    console.log(
      running[1]
        .output()
        .split('\n')
        .filter((line) => line && !line.startsWith('{'))
        .join('\n'),
    );
  } finally {
    for (const remote of running) remote.stop();
    link.close();
    site.close();
    await postgres.stop();
  }
}

async function startSite(): Promise<{
  origin: string;
  host: string;
  load: Record<'delayMs' | 'open' | 'most', number>;
  close(): void;
}> {
  const answer = savedSite(path.join(dataDir, 'sites', SITE.name), SITE);
  const load = { delayMs: 0, open: 0, most: 0 };
  async function reply({ url, headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    if (headers.accept?.startsWith('text/html')) {
      load.most = Math.max(load.most, ++load.open);
      await sleep(load.delayMs);
      load.open--;
    }
    const { status, headers: own, body } = await answer(url!, `http://${headers.host}`);
    response.writeHead(status, own).end(body);
  }
  const server = createServer((request, response) => void reply(request, response).catch(() => response.destroy()));
  await once(server.listen(0, addressOf('site')), 'listening');
  const host = `${addressOf('site')}:${(server.address() as AddressInfo).port}`;
  return { origin: `http://${host}`, host, load, close: () => server.close().closeAllConnections() };
}
