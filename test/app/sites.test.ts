// A site's crawl, report and comparison, in a real browser.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { COOKIE, HOSTILE_TITLE, startBlog } from '../support/blog';
import { scratchDir } from '../support/pagekin';
import { alertIn, buttonIn, expectAccessible, launch, newTab, seeIn, visit } from './browser';
import { startTeam } from './team';

const faults = [];
let blog, team, browser, curator, tab, report;

beforeAll(async () => {
  blog = await startBlog();
  [team, browser] = await Promise.all([startTeam(async () => {}, { PAGEKIN_ALLOW_HOSTS: blog.host }), launch()]);
  curator = await team.join('First colleague', 'curator');
  tab = await curator.openTab(browser, faults);
  tab.setDefaultTimeout(60_000);
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser.close(), team.stop(), blog.close()]));

const template = (within, text) => within.getByRole('article').filter({ hasText: text });
const cause = (within, title) => within.locator('#findings').getByRole('article', { name: title });
const dialog = (within = tab) => within.getByRole('dialog');

test('a pasted site says how many pages it will take, and then fills in its report', async () => {
  await visit(tab, '/sites');
  await tab.getByLabel('The site’s address').fill('not a site');
  await buttonIn(tab, 'Look at the site').click();
  await alertIn(tab, 'This is not a URL');
  await tab.getByText('Access, for a site').click();
  await expectAccessible(tab);

  await tab.getByLabel('The site’s address').fill(blog.origin);
  await buttonIn(tab, 'Look at the site').click();
  await seeIn(tab, 'The first page and the sitemaps name 11 URLs');
  await expectAccessible(tab);
  await buttonIn(tab, 'Start the crawl').click();
  await seeIn(tab, 'Done: all 11 URLs');
  await template(tab, '5 pages').getByText('/posts/*').waitFor();
  await tab
    .getByRole('group', { name: 'Broken pages' })
    .getByRole('row', { name: '/missing HTTP status 404 /' })
    .waitFor();
  await seeIn(tab.getByRole('group', { name: 'Shared components' }), 'Home about contact');
  await expectAccessible(tab);
  report = new URL(tab.url()).pathname;
});

test('templates are split and merged, and a colleague’s older screen cannot undo that unseen', async () => {
  const other = await (await team.join('Second colleague', 'curator')).openTab(browser, faults);
  await visit(other, report);
  await buttonIn(template(other, '5 pages'), 'Merge…').click();

  await buttonIn(template(tab, '5 pages'), 'Split…').click();
  await buttonIn(dialog(), 'Split off 0 pages').click();
  await alertIn(dialog(), 'Choose some of the pages');
  await dialog().getByLabel('Only addresses with').fill('/print/');
  await buttonIn(dialog(), 'Choose all 1').click();
  await expectAccessible(tab);
  await buttonIn(dialog(), 'Split off 1 page').click();
  await template(tab, '4 pages, merged or split by a person').waitFor();

  await buttonIn(dialog(other), 'Merge').click();
  await alertIn(other, 'First colleague changed the templates');
  await other.close();

  await buttonIn(template(tab, '4 pages'), 'Merge…').click();
  await dialog().getByRole('combobox').selectOption({ index: 0 });
  await buttonIn(dialog(), 'Merge').click();
  await template(tab, '6 pages, merged or split').waitFor();
  await buttonIn(tab, 'Undo merges and splits').click();
  await buttonIn(dialog(), 'Undo them').click();
  await template(tab, '5 pages.').waitFor();
});

test('the downloaded report stands alone, and shows the site’s text as text', async () => {
  const [download] = await Promise.all([
    tab.waitForEvent('download'),
    tab.getByRole('link', { name: 'HTML file' }).click(),
  ]);
  const file = path.join(scratchDir(), download.suggestedFilename());
  fs.copyFileSync(await download.path(), file);
  const reader = await newTab(browser, pathToFileURL(file).href, faults);
  await reader.goto(pathToFileURL(file).href);
  await seeIn(reader, HOSTILE_TITLE);
  await reader
    .locator('img')
    .first()
    .evaluate((image) => image.decode());
  await expectAccessible(reader);
  await reader.close();
});

test('Changes captures the site again, and shows the causes, both pictures and the words that were lost', async () => {
  const [lost] = blog.pages.about;
  blog.migrate();
  await visit(tab, report.replace('report', 'compare'));
  await seeIn(tab, 'There is nothing to compare yet');
  await buttonIn(tab, 'Capture every page again').click();
  await buttonIn(dialog(), 'Capture').click();
  const about = tab.locator('#content-lost').getByRole('article', { name: '/about' });
  await about.locator('del').getByText(lost).waitFor();
  expect(await about.locator('img').count()).toBe(2);
  await seeIn(tab.locator('#gone'), 'It answers with HTTP status 404.');
  await seeIn(tab.locator('#redirected'), 'It redirects to /posts/narrowboat.');
  await seeIn(tab, 'Not ready: 2 errors on 2 of 9 pages, from 2 causes.');
  expect(await cause(tab, '/about has lost content').locator('.mark').count()).toBe(1);
  expect(new URL(tab.url()).pathname).toMatch(/changes$/);
  await expectAccessible(tab);
});

test('an approval is in the history, and one from a screen that predates the last capture is refused', async () => {
  const changes = report.replace('report', 'changes');
  const other = await (await team.join('Late colleague', 'curator')).openTab(browser, faults);
  await visit(other, changes);
  await buttonIn(other, 'Approve all…').click();

  await buttonIn(cause(tab, '/posts/lock is gone'), 'Approve…').click();
  await buttonIn(dialog(), 'Approve').click();
  await seeIn(tab, 'Not ready: 1 error on 1 of 8 pages, from 1 cause.');
  await buttonIn(tab, 'Capture every page again').click();
  await buttonIn(dialog(), 'Capture').click();
  await seeIn(tab, 'Capturing the site');
  await seeIn(tab, 'Not ready: 1 error on 1 of 8 pages, from 1 cause.');

  await buttonIn(dialog(other), 'Approve').click();
  await alertIn(other, 'The site was captured again after you looked');
  await other.close();
  await visit(tab, report.replace('report', 'history'));
  await seeIn(
    tab.getByRole('row').filter({ hasText: 'First colleague' }),
    'Approved 1 page, with 1 finding: /posts/lock is gone.',
  );
});

test('Changes stores selectors and a schedule, and says what is wrong with them', async () => {
  await visit(tab, report.replace('report', 'changes'));
  await buttonIn(tab, 'Ignore…').click();
  await dialog().getByRole('textbox').fill('.entry-content >');
  await buttonIn(dialog(), 'Save').click();
  await alertIn(dialog(), 'cannot be used');
  await dialog().getByRole('textbox').fill('.entry-content\n#clock');
  await buttonIn(dialog(), 'Save').click();
  await seeIn(tab, 'No findings on 8 pages');
  await seeIn(tab, 'The selector “#clock”, which is to be ignored, matches nothing.');

  await buttonIn(tab, 'Schedule…').click();
  await dialog().getByLabel(/^When/).fill('0 0 30 2 *');
  await dialog().getByLabel('Webhook').fill('https://hooks.example.org/secret');
  await expectAccessible(tab);
  await buttonIn(dialog(), 'Save').click();
  await seeIn(tab, 'new findings go to hooks.example.org');
  await tab.reload();
  expect(await tab.content()).not.toContain('/secret');
});

test('a crawl that meets a sign-in stops, and goes on with access that no screen shows', async () => {
  const { corpusId } = await curator.call('POST', '/crawls', {
    url: `${blog.origin}/admin/`,
    corpus: 'Admin',
    include: ['/admin/*'],
  });
  await visit(tab, `/corpora/${corpusId}/report`);
  await seeIn(tab, 'The first page asked for a sign-in');
  await buttonIn(tab, 'Resume').click();
  await dialog().getByText('Access, for a site').click();
  await dialog().getByLabel('Cookies').fill(COOKIE);
  await buttonIn(dialog(), 'Crawl').click();
  await seeIn(tab, 'Done: all 2 URLs');

  await visit(tab, '/sites');
  await buttonIn(tab, 'Save access').click();
  await dialog().getByLabel('The site’s address').fill(blog.origin);
  await dialog().getByLabel('Cookies').fill(COOKIE);
  await buttonIn(dialog(), 'Save').click();
  await tab.getByRole('group', { name: 'Saved access' }).getByText('cookies').waitFor();
  await visit(tab, '/sites');
  await expectAccessible(tab);
  expect([await tab.content(), blog.harm]).toEqual([expect.not.stringContaining('open-sesame'), []]);

  const viewer = await (await team.join('Third colleague', 'viewer')).openTab(browser, faults);
  await visit(viewer, '/sites');
  await seeIn(viewer, 'Done: all 11 URLs');
  expect(await viewer.getByText(/Saved access|Look at the site/).count()).toBe(0);
  await visit(viewer, '/');
  await viewer.getByLabel('URL', { exact: true }).fill(`${blog.origin}/admin/users`);
  await viewer.getByText('Device and access').click();
  await viewer.getByLabel('Cookies').fill(COOKIE);
  await buttonIn(viewer, 'Classify').click();
  await viewer.getByRole('heading', { name: 'Dashboard', exact: true }).waitFor();
});
