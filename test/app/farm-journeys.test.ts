// Imports, lists, failures and the farm, in a real browser.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { newDatabase } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { call, serve } from '../support/pagekin';
import { until } from '../support/processes';
import { expectAccessible, launch, newTab, visit } from './browser';

const story = (words, style = '') =>
  `<title>A story</title><body style="${style}"><h1>The river</h1><p>${words}</p>${'<p>Some more words to lay out.</p>'.repeat(12)}`;
const routes = {
  '/page': story('The river rose.'),
  '/robots.txt': answer(404),
  '/paper.pdf': answer(200, '%PDF-1.4', { 'content-type': 'application/pdf' }),
};
const faults = [];
let env, site, limited, closed, server, browser, tab, corpus;

beforeAll(async () => {
  [env, site, closed] = await Promise.all([newDatabase('embedded'), startFixtureServer(routes), startFixtureServer()]);
  limited = await startFixtureServer({ '/slow': answer(429, '', { 'retry-after': '3600' }) });
  [server, browser] = await Promise.all([
    serve(env, '--allow-host', site.host, '--allow-host', limited.host),
    launch(),
  ]);
  tab = await newTab(browser, server.url, faults);
  tab.setDefaultTimeout(40_000);
  corpus = `/corpora/${(await api('POST', '/corpora', { name: 'Rivers' })).id}`;
});
afterEach(async () => {
  await api('PATCH', '/farm', { paused: false });
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => Promise.all([browser.close(), server.stop(), site.close(), limited.close(), closed.close()]));

const api = (...request) => call(server.url, ...request);
const button = (name, within = tab) => within.getByRole('button', { name, exact: true });
const see = (text, on = tab) => on.getByText(text).first().waitFor();
const pages = (query, count) => Array.from({ length: count }, (_, n) => `${site.origin}/page?${query}${n}`).join('\n');
const startImport = async (text, more) => `/imports/${(await api('POST', `${corpus}/imports`, { text, ...more })).id}`;
const reaches = (route, state) => until(async () => (await api('GET', route)).state === state, state);
const pageAt = async (search) => (await api('GET', `${corpus}/pages?search=${search}`)).items[0];

/** Nothing in a table may lie outside a phone's screen. */
async function expectInSightOnPhone() {
  await expectAccessible(tab);
  await tab.setViewportSize({ width: 375, height: 800 });
  const scrolling = () =>
    tab.evaluate(() =>
      [...document.querySelectorAll('[role=group]')]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => box.ariaLabel),
    );
  await expect.poll(scrolling).toEqual([]);
  await tab.setViewportSize({ width: 1280, height: 800 });
}

test('a failed result offers only the steps that can work', async () => {
  const show = async (url) => visit(tab, `/results/${(await api('POST', '/predictions?wait=90', { url })).id}`);
  await show(`${site.origin}/paper.pdf`);
  const failure = tab.getByRole('main').getByRole('alert');
  await see('Not a web page');
  expect(await failure.locator('a, button').count()).toBe(0);

  await show(closed.origin);
  expect(await failure.locator('code').textContent()).toMatch(
    new RegExp(`^npx pagekin serve .*--allow-host ${closed.host}$`),
  );
  await button('Copy', failure).waitFor();
  await expectAccessible(tab);
});

test('a paused import says so, asks before it is cancelled, and ends as done after a retry', async () => {
  await api('PATCH', '/farm', { paused: true });
  const route = await startImport(pages('paused', 2));
  await visit(tab, route);
  await see('Paused: 0 of 2');
  await button('Cancel').click();
  await see('Pages that have rendered stay');
  expect((await api('GET', route)).state).toBe('rendering');
  await button('Stop the import').click();
  await see('Cancelled, 2 failed');
  await expectInSightOnPhone();

  await button('Try them again').click();
  await see('Paused: 0 of 2');
  await button('Cancel').waitFor();
  for (let n = 0; n < 9; n++) await reaches(await startImport('no such address'), 'done');
  await visit(tab, '/farm');
  const row = tab.getByRole('group', { name: 'Unfinished imports and lists' }).getByRole('row').last();
  expect(await row.textContent()).toMatch(/page\?paused0 and 1 more.*2 rows for Rivers/);
  await expectInSightOnPhone();
  await button('Resume').click();
  await visit(tab, route);
  await tab.getByRole('status').getByText('Done', { exact: true }).waitFor();
});

test('a preview names the deleted page that it would restore, and a stale one cannot be discarded', async () => {
  const url = `${site.origin}/page?restored`;
  await reaches(await startImport(url, { category: 'story' }), 'done');
  await api('POST', `${corpus}/pages/delete`, { pages: [(await pageAt('restored')).id] });
  const route = await startImport(url, { category: 'essay', preview: true });
  await visit(tab, route);
  await see('changes from “story” to “essay”');
  await expectInSightOnPhone();

  await api('POST', `${route}/confirm`);
  await button('Discard').click();
  await see('changed this import after you loaded it');
  await reaches(route, 'done');
});

test('the file’s label is refused after a newer change, and works once that has been seen', async () => {
  const route = await startImport(`${site.origin}/page?restored`, { category: 'report' });
  await visit(tab, route);
  await see('The page is labelled “essay”');
  const { id, version } = await pageAt('restored');
  await api('POST', `${corpus}/labels`, { pages: [{ id, version }], category: 'poem' });
  await button('Use the file’s label for 1 row').click();
  await tab
    .getByRole('alert')
    .getByText(/Local user .*“poem”/)
    .waitFor();
  await see('The page is labelled “poem”');
  await button('Use the file’s label for 1 row').click();
  await until(async () => (await pageAt('restored')).category.name === 'report');
});

test('capturing again shows progress, then the words that changed, or the failure', async () => {
  routes['/changing'] = story('The river rose in the night.');
  await reaches(await startImport(`${site.origin}/changing`), 'done');
  await visit(tab, `/pages/${(await pageAt('changing')).id}`);
  const held = [];
  routes['/changing'] = (...exchange) => held.push(exchange);
  await button('Capture again').click();
  await see('Capturing the page again');
  await until(() => held.length > 0);
  answer(200, story('The river fell in the night.'))(...held[0]);
  await tab.locator('del').getByText('rose').waitFor();
  await tab.locator('ins').getByText('fell').waitFor();
  expect(await tab.getByRole('heading', { name: /changed$/ }).textContent()).not.toBe('0% changed');
  await expectAccessible(tab);

  routes['/changing'] = answer(404, story('Nothing is here.'));
  await button('Capture again').click();
  await see('The page failed when it was last captured');
  await see('HTTP status 404');
  await visit(tab, `${corpus}/changes`);
  await see('/changing is gone.');
  await visit(tab, '/farm');
  await tab
    .getByRole('group', { name: 'Failures' })
    .getByRole('link', { name: /changing/ })
    .click();
  await see('The page failed when it was last captured');
});

test('a list shows and downloads the row that waits, and its failed rows can be tried again', async () => {
  routes['/flaky'] = answer(404, story('Not yet.'));
  await visit(tab, '/lists');
  await tab
    .getByLabel('URLs')
    .fill([`${site.origin}/flaky`, `${limited.origin}/slow`, `${site.origin}/page?listed`].join('\n'));
  await button('Classify them all').click();
  await see('No answer yet. The site asks for fewer requests');
  await see('Classifying: 2 of 3');
  await see('HTTP status 404');
  await expectInSightOnPhone();
  const [download] = await Promise.all([tab.waitForEvent('download'), tab.getByRole('link', { name: 'CSV' }).click()]);
  const lines = fs
    .readFileSync(await download.path(), 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(lines).toHaveLength(4);
  expect(lines[2]).toMatch(/slow,waiting,.*fewer requests/);

  routes['/flaky'] = routes['/page'];
  await button('Try the failed rows again').click();
  await tab.getByRole('row').filter({ hasText: 'flaky' }).getByText(/\d%/).waitFor();
  await visit(tab, '/farm');
  await see(`so their pages wait: ${limited.host}`);
});

test('the list form starts at the corpus that its link names', async () => {
  await visit(tab, `/lists?corpus=${path.basename(corpus)}`);
  expect(await tab.getByLabel('Classify with').inputValue()).toBe(path.basename(corpus));
});

test('a Farm tab recovers when the server goes away in the middle of an answer', async () => {
  await visit(tab, '/farm');
  await tab.evaluate(() => (window.sameDocument = true));
  await tab.route(/\/farm\?_rsc/, async (route) => {
    if (route.request().headers()['next-router-prefetch']) return route.abort();
    const response = await route.fetch();
    const body = await response.text();
    await tab.route('**/health', (health) => health.abort());
    await route.fulfill({ response, body: body.slice(0, 0.9 * body.length) });
  });
  await see('This screen could not be shown');
  await see('Pagekin does not answer');
  await tab.unrouteAll({ behavior: 'ignoreErrors' });
  await api('PATCH', '/farm', { paused: true });
  await see('Imports and lists are paused');
  expect(await tab.evaluate(() => window.sameDocument)).toBe(true);
});

test('an open Farm tab survives a restart', async () => {
  await visit(tab, '/farm');
  await tab.evaluate(() => (window.sameDocument = true));
  const { port } = new URL(server.url);
  await server.stop();
  await see('Pagekin does not answer');
  server = await serve(env, '--port', port);
  await api('PATCH', '/farm', { paused: true });
  await see('Imports and lists are paused');
  expect(await tab.evaluate(() => window.sameDocument)).toBe(true);
});
