// The journeys of someone who audits and migrates a site, on the command line.
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COOKIE, HOSTILE_TITLE, startBlog } from '../support/blog';
import { migratedDatabase } from '../support/databases';
import { pagekin, scratchDir, start } from '../support/pagekin';
import { killTree, until } from '../support/processes';

const folder = scratchDir();
let live, staging, env;

beforeAll(async () => {
  [live, staging] = await Promise.all([startBlog(), startBlog()]);
  env = {
    ...(await migratedDatabase()),
    PAGEKIN_ALLOW_HOSTS: `${live.host},${staging.host}`,
  };
});
afterAll(() => Promise.all([live.close(), staging.close()]));

const run = (...args) => pagekin([...args, '--json'], env);
const pathOf = (url) => new URL(url).pathname;
const changesIn = ({ lines }) => Object.fromEntries(lines.map((line) => [line.path, line.change]));
const MIGRATED = {
  '/posts/lock': 'gone',
  '/posts/barge': 'redirected',
  '/about': 'content-lost',
  '/': 'edited',
  '/posts/weir': 'restyled',
  '/posts/ferry': 'restyled',
  '/print/weir': 'restyled',
  '/contact': 'restyled',
  '/vanished': 'restyled',
};

test('a crawl from the home page survives a kill, and reports the whole site', async () => {
  const [html, csv] = ['report.html', 'report.csv'].map((name) => path.join(folder, name));
  const args = ['site', live.origin, '--corpus', 'live', '--report', html, '--report', csv];
  const killed = start(args, env);
  await until(() => live.requests.some(({ url }) => url.startsWith('/posts/')), 'the first post');
  killTree(killed.child.pid);
  await killed.ended;

  const { code, lines, stderr } = await run(...args);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Resuming')]);
  const [{ corpus, complete, pages, templates, broken, soft404s, redirects, duplicates, sample, skipped }] = lines;
  expect([corpus, complete]).toEqual(['live', true]);
  expect(pages.map(({ url }) => pathOf(url)).sort()).toEqual(
    [...Object.keys(MIGRATED), '/missing', '/old-contact'].sort(),
  );
  expect(live.requests.filter(({ url }) => /drafts|pdf/.test(url)).map(({ url }) => url)).toEqual(['/map.pdf']);
  expect(skipped.map(({ reason, urls }) => [reason, urls])).toEqual([
    ['robots', 1],
    ['file', 1],
  ]);

  const pageOf = ({ page }) => pages.find(({ id }) => id === page);
  const described = (rows) =>
    rows.map((row) => [pathOf(pageOf(row).url), pageOf(row).status, row.linkedFrom.map(pathOf)]);
  expect([broken, soft404s, redirects].map(described)).toEqual([
    [['/missing', 404, ['/']]],
    [['/vanished', 200, ['/']]],
    [['/old-contact', 200, ['/']]],
  ]);
  expect(duplicates.map((set) => set.pages.map((row) => pathOf(pageOf(row).url)).sort())).toEqual([
    ['/posts/weir', '/print/weir'],
  ]);
  expect(templates.slice(0, 2).map(({ size, urlPatterns }) => [size, urlPatterns.sort()])).toEqual([
    [5, ['/posts/*', '/print/weir']],
    [2, ['/about', '/contact']],
  ]);
  for (const { id, size, representative } of templates) {
    const members = pages.filter(({ template }) => template === id).map(({ url }) => url);
    expect([members.length, members.includes(representative)]).toEqual([size, true]);
  }
  const kinds = Object.fromEntries(
    sample.flatMap((chosen) => chosen.kinds.map((kind) => [kind, pathOf(pageOf(chosen).url)])),
  );
  expect(kinds).toMatchObject({ home: '/', contact: '/contact' });
  expect([sample.filter(({ template }) => template).length, sample.filter(({ random }) => random).length]).toEqual([
    templates.length,
    1,
  ]);

  const report = fs.readFileSync(html, 'utf8');
  expect(report).toContain('&lt;script&gt;alert(1)');
  expect(report).not.toMatch(/<script|<link|src="(?!data:image\/jpeg)/);
  const { data } = Papa.parse(fs.readFileSync(csv, 'utf8'), { header: true, skipEmptyLines: true });
  expect(data.find(({ url }) => url.endsWith('/')).title).toBe(`'${HOSTILE_TITLE}`);
  expect(data.find(({ url }) => url.endsWith('missing'))).toMatchObject({
    status: '404',
    problems: 'broken',
    linkedFrom: `${live.origin}/`,
  });
});

test('staging is compared with live by path, and asked for what its crawl did not reach', async () => {
  staging.migrate();
  await run('site', staging.origin, '--corpus', 'staging', '--exclude', '/print/*');
  const compared = await run('compare', '--corpus', 'live', '--with', 'staging', '--fail-on', 'new');
  expect([changesIn(compared), compared.code]).toEqual([MIGRATED, 0]);
});

test('a site is compared with itself after a migration, and the exit code follows --fail-on', async () => {
  expect(await run('compare', '--corpus', 'live')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('captured twice'),
  });
  live.migrate();
  expect(await run('capture', '--corpus', 'live')).toMatchObject({
    code: 0,
    lines: [{ total: 11, added: 11, failed: 2 }],
  });
  const file = path.join(folder, 'changes.html');
  const compared = await run('compare', '--corpus', 'live', '--fail-on', 'gone,content-lost', '--report', file);
  expect([changesIn(compared), compared.code]).toEqual([MIGRATED, 1]);
  const lineOf = (wanted) => compared.lines.find((line) => line.path === wanted);
  expect(lineOf('/posts/weir').contentScore).toBe(0);
  expect(lineOf('/posts/weir').designScore).toBeGreaterThan(0.9);
  expect(lineOf('/about').contentScore).toBeGreaterThan(0.9);
  expect(fs.readFileSync(file, 'utf8')).toContain(`<del>${lineOf('/about').lost[0].words}</del>`);
});

test('an admin area is crawled by cookie without harm, and the cookie is kept nowhere in the clear', async () => {
  const args = ['site', `${live.origin}/admin/`, '--corpus', 'admin', '--include', '/admin/*'];
  const anonymous = await run(...args);
  expect([anonymous.code, anonymous.lines[0].complete]).toEqual([1, false]);
  expect(anonymous.stderr).toContain('The crawl stopped. The first page asked for a sign-in.');

  const cookies = path.join(folder, 'cookies.txt');
  // As PowerShell writes it.
  fs.writeFileSync(cookies, `\ufeff${COOKIE}\r\n`, 'utf16le');
  const signedIn = await run(...args, '--cookie', `@${cookies}`, '--report', path.join(folder, 'admin.html'));
  expect(signedIn.lines[0].pages.map(({ finalUrl }) => pathOf(finalUrl))).toEqual(['/admin/', '/admin/users']);
  expect([signedIn.code, live.harm]).toEqual([0, []]);

  const refused = await pagekin(['predict', `${live.origin}/admin/`, '--cookie', COOKIE], {
    ...env,
    PAGEKIN_ALLOW_HOSTS: '',
  });
  expect(refused.stdout).toContain('--cookie … --allow-host');
  const backup = path.join(folder, 'backup');
  expect((await run('backup', backup)).stderr).toContain('does not hold the key');
  const written = [
    zlib.gunzipSync(fs.readFileSync(backup)),
    fs.readFileSync(path.join(folder, 'admin.html')),
    signedIn.stdout,
    refused.stdout,
  ].join();
  expect(written).toContain('"sealed"');
  expect(written).not.toMatch(new RegExp(`open-sesame|${Buffer.from('open-sesame').toString('hex')}`));
});

test('a command with no database takes access from the environment', async () => {
  const { lines } = await pagekin(['extract', `${live.origin}/admin/`, '--json'], { ...env, PAGEKIN_COOKIE: COOKIE });
  expect(lines).toMatchObject([{ title: 'Dashboard' }]);
  for (const [value, cause] of [
    ['', 'no value'],
    ['@/dev/null', 'is empty'],
  ])
    expect(await run('extract', live.origin, '--cookie', value)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
});

test('a sitemap’s URL is a list', async () => {
  const { lines } = await run('import', `${staging.origin}/map.xml`, '--corpus', 'listed', '--dry-run');
  expect(lines).toMatchObject([{ total: 3, added: 3, rejected: [] }]);
});
