import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { newDatabase } from '../support/databases';
import { answer } from '../support/fixture-server';
import { SIGN_IN_PAGE } from '../support/page-types';
import { call, serve } from '../support/pagekin';
import { until } from '../support/processes';
import { builtByScript, sampleHtml, samplePaths, SAMPLES, startSampleSite } from '../support/sample-site';
import { expectAccessible, goToView, launch, newTab, visit } from './browser';

const MARKUP = '<img src=x onerror=alert(1)>';
const faults = [];
const held = [];
let site, server, browser, tab, corpusPath;

beforeAll(async () => {
  const hostile = fs
    .readFileSync(path.join(SAMPLES, 'try/forum.html'), 'utf8')
    .replace(/<title>.*<\/title>/s, `<title>${MARKUP}</title>`);
  site = await startSampleSite({
    '/hostile': hostile,
    '/account': answer(302, '', { location: '/session' }),
    '/session': SIGN_IN_PAGE,
    '/app': builtByScript(sampleHtml('forum')),
    '/slow-for-browsers': (request, response) => {
      const send = () => answer(200, sampleHtml('product'))(request, response);
      return /Chrome/.test(request.headers['user-agent']) ? held.push(send) : send();
    },
  });
  [server, browser] = await Promise.all([serve(await newDatabase('embedded'), '--allow-host', site.host), launch()]);
  tab = await newTab(browser, server.url, faults);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser.close(), server.stop(), site.close()]));

const button = (name, within = tab) => within.getByRole('button', { name, exact: true });
const link = (name) => tab.getByRole('link', { name, exact: true });
const see = (text) => tab.getByText(text).first().waitFor();
const dialog = () => tab.getByRole('dialog');
const cards = () => tab.getByRole('list', { name: 'Pages' }).getByRole('listitem');
const goToTab = (...names) => goToView(tab, ...names);
const corpusNow = () => call(server.url, 'GET', corpusPath);

async function classify(url) {
  await visit(tab, `/?corpus=${corpusPath.split('/').at(-1)}`);
  await tab.getByLabel('URL').fill(url);
  await tab.keyboard.press('Enter');
}

test('an empty install tells page types, charts the page, and notes a redirect to a sign-in page', async () => {
  await visit(tab, '/');
  await expectAccessible(tab);
  await tab.getByLabel('Upload a saved page').setInputFiles(path.join(SAMPLES, 'try/article.html'));
  await tab.getByRole('region', { name: 'Verdict' }).getByRole('heading', { name: 'Article' }).waitFor();
  await see('Against the typical article');
  await tab.locator('.recharts-area-area').first().waitFor();
  await see('No other page was classified before this one');

  await visit(tab, '/');
  await tab.getByLabel('URL').fill(`${site.origin}/account`);
  await tab.keyboard.press('Enter');
  await tab.getByRole('region', { name: 'Verdict' }).getByRole('heading', { name: 'Sign-in page' }).waitFor();
  await see('The address redirected to a sign-in page');
});

test('a paste shows an early answer, marked as such, until its verdict comes', async () => {
  await visit(tab, '/');
  await tab.getByLabel('URL').fill(`${site.origin}/slow-for-browsers`);
  await tab.keyboard.press('Enter');
  const early = tab.getByRole('region', { name: 'Early answer' });
  await early.getByText(/^Product/).waitFor();
  await expectAccessible(tab);
  (await until(() => held.pop()))();
  await tab.getByRole('region', { name: 'Verdict' }).waitFor();
  expect(await early.count()).toBe(0);
});

test('a list says which pages it rendered, and any other can be rendered from its result', async () => {
  await visit(tab, '/lists');
  await tab.getByLabel('URLs').fill(`${site.origin}/try/article.html\n${site.origin}/app`);
  await button('Classify them all').click();
  const rowOf = (way) => tab.getByRole('row').filter({ has: tab.getByRole('cell', { name: way, exact: true }) });
  expect(await rowOf('Render').innerText()).toContain('/app');
  await expectAccessible(tab);
  await rowOf('Markup').getByRole('link').first().click();
  await see('from the page’s markup alone');
  await button('Render the page').click();
  await tab.getByAltText('The rendered page').waitFor();
});

test('a curator makes a corpus, previews an import and watches it render', async () => {
  await visit(tab, '/corpora');
  await button('New corpus').click();
  await dialog().getByLabel('Name').fill('Mine');
  await expectAccessible(tab);
  await button('Create').click();
  await see('This corpus has no pages yet');
  corpusPath = new URL(tab.url()).pathname;

  await link('Add pages').first().click();
  const rows = ['article', 'product'].flatMap((genre) =>
    samplePaths(genre).map((page, n) => `${site.origin}${page}\t${n < 4 ? genre : ''}\t${genre}${n}`),
  );
  await tab
    .getByLabel('URLs')
    .fill(['Link\tLabel\tSite', ...rows, `${site.origin}/gone\t\t`, 'nonsense\t\t'].join('\n'));
  await expectAccessible(tab);
  await button('Preview').click();
  await see('url from “Link”');
  await see('This is not a URL');
  await expectAccessible(tab);
  await button('Add 13 pages').click();
  await see('Done, 1 failed');
  await link('See the pages').click();
  await see('The model is current');
  expect(await cards().count()).toBe(13);
  await expectAccessible(tab);
});

test('the corpus’s model can be downloaded', async () => {
  await visit(tab, `${corpusPath}/categories`);
  const [download] = await Promise.all([tab.waitForEvent('download'), button('Download the model').click()]);
  const { categories } = JSON.parse(fs.readFileSync(await download.path(), 'utf8')).markup;
  expect(Object.values(categories).sort()).toEqual(['article', 'product']);
});

test('a pasted URL reaches its verdict, neighbours, histograms, triangles, blocks and content', async () => {
  await classify(`${site.origin}/try/product.html`);
  await tab.getByRole('group', { name: 'Category' }).getByRole('heading', { name: 'product' }).waitFor();
  const neighbours = tab.getByRole('group', { name: 'Neighbours' }).getByRole('button');
  expect(await neighbours.first().innerText()).toContain('product');
  await tab.locator('.recharts-area-area').first().waitFor();
  await expect
    .poll(() => tab.getByAltText('The rendered page').evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(300);
  await expectAccessible(tab);
  await neighbours.last().click();
  await tab.getByRole('heading', { name: `Against ${(await neighbours.last().innerText()).split('\n')[0]}` }).waitFor();

  await button('Triangles').click();
  await tab.locator('[data-triangles]:not([data-triangles="0"])').waitFor();
  await button('Blocks').click();
  await tab.getByRole('group', { name: 'Blocks', exact: true }).getByRole('button').first().click();
  await tab.getByText('Method and granularity').click();
  await tab.getByLabel('Side by side with').selectOption('vips');
  await tab.getByRole('heading', { name: /^VIPS: \d+ blocks/ }).waitFor();
  await tab.reload();
  await tab.getByRole('heading', { name: /^VIPS: \d+ blocks/ }).waitFor();
  await expectAccessible(tab);
  await button('Content').click();
  await tab
    .getByRole('group', { name: 'Main content' })
    .getByText(/olive wood/i)
    .waitFor();
  expect(await tab.getByLabel('Fields').innerText()).toMatch(/Language\s+English \(en\)[^]*Price\s+\d/);
  await expectAccessible(tab);
  await button('With pictures').click();
  await tab.getByRole('group', { name: 'Main content' }).getByText(/^# /).waitFor();

  await button('Verdict').click();
  await button('Accept product').click();
  await see('Saved as a page of Mine');
});

test('a listing’s records are a table that lights the page, and can be downloaded', async () => {
  await classify(`${site.origin}/try/listing.html`);
  await tab.route('**/records?*', (route) => route.abort(), { times: 1 });
  await button('Records').click();
  await button('Load it again').click();
  const row = tab.getByRole('group', { name: 'Records' }).getByRole('row').last();
  await row.getByRole('button').press('Enter');
  await tab.locator('rect:last-child[stroke-width="2.5"]').waitFor();
  await expectAccessible(tab);
  const [download] = await Promise.all([tab.waitForEvent('download'), button('CSV').click()]);
  const lines = fs
    .readFileSync(await download.path(), 'utf8')
    .trimEnd()
    .split('\r\n');
  expect(lines[0]).toBe('\ufefftitle,url,image,price,date,text,input,amount,currency');
  expect(lines.at(-1)).toContain(await row.getByRole('button').innerText());
});

test('its look-alikes by colour have histograms, and its colours triangles', async () => {
  await button('By colour').click();
  await see('Show all');
  await tab
    .getByText(/^saturation \d/)
    .first()
    .waitFor();
  await button('Triangles').click();
  await button('Colours').click();
  await tab.getByRole('group', { name: 'Colour', exact: true }).getByRole('button').nth(1).click();
  await tab.locator('[data-triangles]:not([data-triangles="0"])').waitFor();
  await expectAccessible(tab);
});

test('the small-screen view is read with the keyboard alone', async () => {
  await classify(`${site.origin}/try/article.html`);
  await button('Blocks').click();
  await button('Small screen').click();
  const reader = tab.getByRole('region', { name: 'Small screen' });
  const focused = () => tab.evaluate(() => document.activeElement.textContent);
  await reader.getByRole('button', { name: /^Main content/ }).press('Enter');
  await expect.poll(focused).toBe('Main content');
  for (const key of ['Tab', 'Enter']) await tab.keyboard.press(key);
  await button('Next', reader).waitFor();
  const name = await focused();
  await expectAccessible(tab);
  await tab.keyboard.press('Escape');
  await expect.poll(focused).toContain(`1${name}`);
  await tab.keyboard.press('Enter');
  await button('Next', reader).press('Enter');
  await reader.getByRole('heading', { level: 2 }).filter({ hasNotText: name }).waitFor();
});

test('bad input gets a plain message, and a failed page a way forward', async () => {
  await classify('not a url');
  await tab.getByRole('alert').getByText('This is not a URL').waitFor();
  await classify(`${site.origin}/gone`);
  await button('Keep the page anyway').waitFor();
  await expectAccessible(tab);
  await visit(tab, '/pages/unknown');
  await see('There is nothing here');
});

test('the review queue labels by keyboard, skips and undoes', async () => {
  await visit(tab, `${corpusPath}/review`);
  const shown = () => tab.getByAltText('The page to label').getAttribute('src');
  const press = async (key) => {
    const before = await shown();
    await tab.keyboard.press(key);
    await expect.poll(shown).not.toBe(before);
  };
  const first = await shown();
  await expectAccessible(tab);
  await press('1');
  await expect.poll(async () => (await corpusNow()).categories[0].pages, { timeout: 30_000 }).toBe(5);
  await press('u');
  expect(await shown()).toBe(first);
  await press('Enter');
  await press('s');
  await press('Enter');
  await see('2 labelled just now, 3 to go');
});

test('a group becomes a category in one click, and the gallery labels, deletes and restores in bulk', async () => {
  await goToTab('Pages', 'Groups');
  const group = tab
    .getByRole('listitem')
    .filter({ has: button('Make this a category') })
    .first();
  await group.getByLabel('Category').fill(MARKUP);
  await expectAccessible(tab);
  await button('Make this a category', group).click();
  await expect
    .poll(async () => (await corpusNow()).categories.map(({ name }) => name), { timeout: 30_000 })
    .toContain(MARKUP);

  await goToTab('Pages');
  await tab.getByRole('navigation', { name: 'Filters' }).getByRole('link', { name: MARKUP }).click();
  await tab.waitForURL(/category=/);
  await button('Select all').click();
  await button('Delete').click();
  await tab.getByRole('link', { name: /^Deleted/ }).click();
  await tab.waitForURL(/deleted/);
  await cards().first().getByRole('checkbox').click();
  await button('Restore').click();
  await expect.poll(async () => (await corpusNow()).categories.at(-1).pages, { timeout: 30_000 }).toBe(1);

  await goToTab('Settings');
  await button('Merge', tab.getByRole('row', { name: MARKUP })).click();
  await tab.getByRole('button', { name: 'Move the pages' }).click();
  await tab.getByRole('row', { name: MARKUP }).waitFor({ state: 'detached' });
  await expectAccessible(tab);
  await goToTab('Settings', 'History');
  await see(`Changed ${MARKUP} to article`);
});

test('a label that someone else changed meanwhile is not overwritten', async () => {
  const page = (await call(server.url, 'GET', `${corpusPath}/pages?search=pages/`)).items.at(-1);
  await visit(tab, `/pages/${page.id}`);
  await tab.locator('.recharts-area-area').first().waitFor();
  await expectAccessible(tab);
  await call(server.url, 'POST', `${corpusPath}/labels`, {
    pages: [{ id: page.id, version: page.version }],
    category: 'product',
  });
  await button('Take off').click();
  await tab.getByRole('alert').getByText('“product” meanwhile').waitFor();
});

test('an evaluation shows its matrix, a cell its pages, and health the fix for the wrong label', async () => {
  await visit(tab, `${corpusPath}/dashboard`);
  for (const method of ['paper', 'full']) {
    await button('New evaluation').click();
    await dialog().locator('[name=method]').selectOption(method);
    await button('Evaluate').click();
    await tab.getByRole('heading', { name: `Method ${method}` }).waitFor();
  }
  await tab.getByRole('button', { name: 'product predicted as article: 1 page' }).click();
  await tab
    .getByRole('group', { name: 'Pages in the cell' })
    .getByRole('link', { name: samplePaths('article')[0] })
    .waitFor();
  await expectAccessible(tab);
  await link('Compare runs').click();
  await see('F1 of product');

  await goToTab('Review', 'Doubted labels');
  const fix = tab
    .getByRole('listitem')
    .filter({ hasText: samplePaths('article')[0] })
    .getByRole('button', { name: 'Make it article' });
  await fix.waitFor();
  await expectAccessible(tab);
  await fix.click();
  await fix.waitFor({ state: 'detached' });
});

test('a list is classified in one go, and a page’s title stays text', async () => {
  await visit(tab, '/lists');
  await tab.getByLabel('URLs').fill(`${site.origin}/hostile`);
  await button('Classify them all').click();
  await tab.getByRole('status').getByText('Done', { exact: true }).waitFor();
  const [download] = await Promise.all([tab.waitForEvent('download', { timeout: 90_000 }), link('CSV').click()]);
  expect(fs.readFileSync(await download.path(), 'utf8')).toContain('/hostile,ok,forum,');
  await tab.getByRole('link', { name: '/hostile' }).click();
  await tab.getByRole('heading', { name: MARKUP }).waitFor();
});

test('the samples load with one click, and the farm and the API can be read', async () => {
  // Paused first, so that the samples do not render while the tests go on.
  await visit(tab, '/farm');
  await button('Pause').click();
  await see('Imports and lists are paused');
  await visit(tab, '/corpora');
  await button('Load the sample corpus').click();
  await see('24 made-up pages');
  await visit(tab, '/farm');
  await see('Imports and lists are paused');
  await expectAccessible(tab);
  await visit(tab, '/reference');
  await see('Classify a URL, HTML or a saved page');
  await expectAccessible(tab);
});

test('an owner invites a viewer, who can look but not label', async () => {
  const fill = async (target, name) => {
    for (const [label, value] of Object.entries({
      Name: name,
      Email: `${name}@example.test`,
      Password: 'a long password',
    }))
      await target.getByLabel(label).fill(value);
  };
  await visit(tab, '/settings');
  await fill(tab, 'owner');
  await button('Create the owner').click();
  await button('Invite someone').click();
  await dialog().getByLabel('Role').selectOption('viewer');
  await button('Make a link').click();
  const invitation = await tab.getByLabel('The invitation’s link').inputValue();
  await expectAccessible(tab);

  const guest = await newTab(browser, server.url, faults);
  await visit(guest, corpusPath);
  await guest.getByRole('heading', { name: 'Sign in' }).waitFor();
  await visit(guest, invitation);
  await fill(guest, 'guest');
  await button('Join', guest).click();
  await guest.getByLabel('URL').waitFor();
  await visit(guest, corpusPath);
  expect([(await guest.getByRole('listitem').count()) > 10, await guest.getByRole('checkbox').count()]).toEqual([
    true,
    0,
  ]);
  await visit(guest, `${corpusPath}/map?colour=type`);
  await guest.getByRole('list', { name: 'Legend' }).getByRole('button').first().click();
  await guest.getByRole('list', { name: 'Selected pages' }).waitFor();
  expect(await guest.getByRole('region', { name: 'Selection' }).count()).toBe(0);

  await button('Sign out').click();
  await tab.getByRole('heading', { name: 'Sign in' }).waitFor();
  await tab.getByLabel('Email').fill('owner@example.test');
  await tab.getByLabel('Password').fill('a long password');
  await button('Sign in').click();
  await link('Settings').waitFor();
});
