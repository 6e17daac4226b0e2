// An agency checks a relaunch on the command line, approves what was meant, and then has the site watched.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { DOMParser } from 'linkedom';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { migratedDatabase } from '../support/databases';
import { startFixtureServer } from '../support/fixture-server';
import { environmentWith, pagekin, ROOT, scratchDir, startRunning } from '../support/pagekin';
import { startShop } from '../support/shop';

const folder = scratchDir();
const file = (name) => path.join(folder, name);
const read = (name) => fs.readFileSync(file(name), 'utf8');
const rowsOf = (name) => Papa.parse(read(name), { header: true, skipEmptyLines: true }).data;
const called = {};
called.promise = new Promise((resolve) => (called.resolve = resolve));
let shop, hook, env;

beforeAll(async () => {
  shop = await startShop();
  hook = await startFixtureServer({
    '/secret': (request, response) => called.resolve(request.toArray().finally(() => response.end())),
  });
  env = { ...(await migratedDatabase()), PAGEKIN_ALLOW_HOSTS: `${shop.host},${hook.host}` };
});
afterAll(() => Promise.all([shop.close(), hook.close()]));

const run = (command, ...args) => pagekin([command, '--corpus', 'shop', ...args, '--json'], env);
const crawl = (...args) => run('site', shop.origin, ...args);
const findingsIn = ({ lines }) =>
  lines.flatMap((line) => line.findings.map(({ rule }) => `${rule} ${line.path}`)).sort();
const TABLES = ['ash', 'elm', 'oak'].map((wood) => `/tables/${wood}`);
const BROKEN = [
  ...TABLES.map((one) => `link-broken ${one}`),
  'moved-without-redirect /story',
  'noindex /visit',
  ...TABLES.map((one) => `price-lost ${one}`),
];

test('a relaunch is reported by cause, and every file has the same counts', async () => {
  const first = await crawl('--ignore', '.visitors');
  expect(first.lines[0]).toMatchObject({ verdict: 'No findings on 6 pages.', complete: true });
  expect(shop.requests.filter(({ url }) => url === '/care.pdf')).toHaveLength(1);

  Object.assign(shop.state, { prices: false, noindex: true, manual: false, story: '/about/history', visitors: 2 });
  const alone = (await crawl()).lines[0];
  expect(alone.causes.map(({ rule }) => rule)).toEqual(['noindex', 'link-broken']);

  const reports = ['html', 'csv', 'xml'].flatMap((ending) => ['--report', file(`report.${ending}`)]);
  const compared = await run('compare', '--fail-on', 'error', '--redirects', file('missing.csv'), ...reports);
  expect([findingsIn(compared), compared.code]).toEqual([BROKEN, 1]);
  expect(compared.lines.find((line) => line.path === '/').change).toBe('same');
  const verdict = 'Not ready: 8 errors on 5 of 7 pages, from 4 causes.';
  for (const text of [compared.stderr, read('report.html'), read('report.xml')]) expect(text).toContain(verdict);
  expect(read('report.html')).toMatch(/All 3 pages of the template “[^”]+” have lost their price\./);
  const rows = rowsOf('report.csv');
  expect([rows.length, rows.reduce((sum, { errors }) => sum + Number(errors), 0)]).toEqual([7, 8]);
  const junit = new DOMParser().parseFromString(read('report.xml'), 'text/xml');
  expect(['testcase', 'failure'].map((tag) => junit.querySelectorAll(tag).length)).toEqual([7, 5]);
  expect(rowsOf('missing.csv')).toEqual([{ from: '/story', to: '/about/history', status: '301' }]);

  const ranked = (await run('changes')).lines.filter(({ score }) => score > 0).map(({ url }) => new URL(url).pathname);
  expect(ranked.sort()).toEqual(['/story', ...TABLES, '/visit']);
});

test('a broken site stays broken until someone approves: by page, by cause or all', async () => {
  expect((await run('capture')).code).toBe(0);
  const again = await run('compare', '--fail-on', 'price-lost');
  expect([findingsIn(again), again.code]).toEqual([BROKEN, 1]);
  const sinceLast = await run('compare', '--baseline', 'previous', '--fail-on', 'warning');
  expect([findingsIn(sinceLast), sinceLast.code]).toEqual([[], 0]);

  expect(await run('compare', '--approve', '/visit', '/nowhere')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no page /nowhere'),
  });
  expect(findingsIn(await run('compare', '--approve', '/visit'))).toEqual(
    BROKEN.filter((one) => !one.startsWith('noindex')),
  );
  const { cause } = again.lines.flatMap(({ findings }) => findings).find(({ rule }) => rule === 'price-lost');
  expect(findingsIn(await run('compare', '--approve-cause', cause))).toEqual(BROKEN.slice(0, 4));
  const all = await run('compare', '--approve', '--fail-on', 'warning,gone,new,edited');
  expect([all.code, all.lines.length]).toEqual([0, 6]);

  // The page that was new is now watched like any other.
  shop.state.robots = 'User-agent: *\nDisallow: /about/';
  await crawl();
  expect(findingsIn(await run('compare'))).toEqual(['robots-forbidden /about/history']);
});

test('the manual’s recipe for CI fails the build, and leaves its reports', async () => {
  const [live, preview] = await Promise.all([startShop(), startShop()]);
  const recipe = /```sh\n(# Fails the build[^`]+)```/.exec(
    fs.readFileSync(path.join(ROOT, 'docs/checking.md'), 'utf8'),
  )[1];
  const script = `npx() { shift; "${process.execPath}" "${path.join(ROOT, 'dist/cli.js')}" "$@"; }\n${recipe}`;
  const variables = {
    LIVE_URL: live.origin,
    PREVIEW_URL: preview.origin,
    PAGEKIN_ALLOW_HOSTS: `${live.host},${preview.host}`,
  };
  preview.state.prices = false;
  const building = promisify(execFile)('sh', ['-ec', script], { cwd: folder, env: environmentWith(variables) });
  await expect(building).rejects.toMatchObject({ code: 1, stdout: expect.stringContaining('have lost their price') });
  expect(read('pagekin.xml')).toContain('failures="3"');
  await Promise.all([live.close(), preview.close()]);
});

test('a page that staging redirects to where robots.txt forbids is not called gone', async () => {
  const [live, staging] = await Promise.all([startShop(), startShop()]);
  Object.assign(staging.state, { story: '/new/story', redirects: true, robots: 'User-agent: *\nDisallow: /new/' });
  const own = { ...env, PAGEKIN_ALLOW_HOSTS: `${live.host},${staging.host}` };
  await pagekin(['site', live.origin, '--corpus', 'live'], own);
  await pagekin(['site', staging.origin, '--corpus', 'staging'], own);
  const compared = await pagekin(['compare', '--corpus', 'live', '--with', 'staging', '--json'], own);
  expect(findingsIn(compared)).toEqual(['robots-forbidden /story']);
  await Promise.all([live.close(), staging.close()]);
});

test('the queue’s cron checks the site, and calls the webhook', async () => {
  expect(await run('capture', '--schedule', 'nightly')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('five fields'),
  });
  const set = await run('capture', '--schedule', '* * * * *', '--webhook', `${hook.origin}/secret`);
  expect(set.lines, set.stderr).toMatchObject([{ watch: { webhookHost: hook.host } }]);
  const worker = await startRunning(['worker'], env);
  const body = JSON.parse(Buffer.concat(await called.promise).toString());
  await run('capture', '--schedule', 'off');
  await worker.stop();
  expect(body).toMatchObject({ corpus: { name: 'shop' }, errors: 1, causes: [{ rule: 'robots-forbidden' }] });
  expect(set.stdout + worker.stderr()).not.toContain('secret');
}, 240_000);
