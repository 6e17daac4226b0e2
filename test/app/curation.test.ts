import fs from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { enqueue } from '@/lib/db';
import { removeCategoryJob } from '@/lib/jobs/remove-category';
import { storeFailure } from '@/lib/store/end-capture';
import * as use from '@/lib/use-cases';
import { actor, predict, renderWaiting } from '../support/corpora';
import { failJob, runEvaluation } from '../support/jobs';
import { alertIn, buttonIn, expectAccessible, expectInSightOnPhone, goToView, launch, seeIn, visit } from './browser';
import { emailOf, filledCorpus, hosts, PASSWORD, startTeam } from './team';

const unlabelled = (count) => hosts(count, () => '', 11);
const faults = [];
let team, browser, first, second, tab, colleague, corpora;

async function fill(db) {
  const filled = {
    names: await filledCorpus(db, 'Names', hosts(4)),
    results: await filledCorpus(db, 'Results', hosts(4)),
    review: await filledCorpus(db, 'Review', { ...hosts(3), ...unlabelled(6) }),
    groups: await filledCorpus(db, 'Groups', { ...hosts(3), story2: 'essay', story11: '' }),
    // Hosts whose numbers differ by seven have the same page.
    copies: await filledCorpus(db, 'Copies', { story1: 'shop', story8: 'story', shop1: 'shop', shop8: 'shop' }),
    gallery: await filledCorpus(db, 'Gallery', { ...hosts(2), ...unlabelled(32) }),
    map: await filledCorpus(db, 'Map', { ...hosts(1), ...unlabelled(5) }),
    runs: await filledCorpus(db, 'Runs', { ...hosts(4), story5: 'shop' }),
    answers: [],
  };
  for (const host of ['shop9', 'shop10', 'story9', 'story1'])
    filled.answers.push((await predict(db, `https://${host}.test/`, { corpus: filled.results })).id);

  const pageAt = (corpusId, site) => db.page.findFirst({ where: { corpusId, site } });
  const [twice, gone] = [await pageAt(filled.runs, 'shop1.test'), await pageAt(filled.gallery, 'shop1.test')];
  await use.capturePagesAgain(db, actor, filled.runs, [twice.id]);
  await renderWaiting(db, { pageId: twice.id });
  for (const options of [{ method: 'paper', protocol: 'leave-one-out' }, { protocol: 'by-site' }])
    await runEvaluation(
      db,
      (await use.startEvaluation(db, actor, filled.runs, { target: 'category', seed: 1, ...options })).id,
    );
  await use.capturePagesAgain(db, actor, filled.gallery, [gone.id]);
  const { id } = await db.capture.findFirst({ where: { pageId: gone.id, finishedAt: null } });
  await storeFailure(db, id, { outcome: 'http-error', message: 'HTTP 404.' });
  return filled;
}

beforeAll(async () => {
  [team, browser] = await Promise.all([startTeam(fill), launch()]);
  corpora = team.filled;
  [first, second] = [await team.join('First curator', 'curator'), await team.join('Second curator', 'curator')];
  [colleague, tab] = [await first.openTab(browser, faults), await second.openTab(browser, faults)];
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser.close(), team.stop()]));

const button = (name, within = tab) => buttonIn(within, name);
const see = (text) => seeIn(tab, text);
const link = (name) => tab.getByRole('link', { name, exact: true });
const tabs = () => tab.getByRole('navigation', { name: 'Corpus' }).getByRole('link');
const goToTab = (...names) => goToView(tab, ...names);
const rowOf = (name, within = tab) => within.getByRole('row').filter({ has: within.getByRole('rowheader', { name }) });
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const corpusNow = (id) => first.call('GET', `/corpora/${id}`);
const pagesNow = async (id, query = '') => (await first.call('GET', `/corpora/${id}/pages?limit=1000&${query}`)).items;
const seen = (pages) => pages.map(({ id, version }) => ({ id, version }));
const categoryNow = async (id, name) => (await corpusNow(id)).categories.find((category) => category.name === name);
const countsNow = async (id) =>
  Object.fromEntries((await corpusNow(id)).categories.map(({ name, pages }) => [name, pages]));
const labelsNow = async (id) =>
  Object.fromEntries((await pagesNow(id)).map(({ site, category }) => [site, category?.name]));
const rename = async (id, name, to) =>
  first.call('PATCH', `/categories/${(await categoryNow(id, name)).id}`, { name: to });

/** A corpus's screens refresh themselves while its model trains. An old screen is one that does not. */
async function openWhenTrained(corpus, path) {
  await eventually(async () => (await corpusNow(corpus)).model.state).not.toBe('training');
  await visit(tab, path);
}

test('a colour chosen on an old screen undoes neither a rename nor a guideline, and History shows all three', async () => {
  const path = `/corpora/${corpora.names}/categories`;
  await openWhenTrained(corpora.names, path);
  await expectInSightOnPhone(tab, tabs(), button('Edit'), button('Merge'), button('Delete'));
  await button('Edit', rowOf('story')).click();
  await tab.getByLabel('Colour').fill('#123456');

  await visit(colleague, path);
  await button('Edit', rowOf('story', colleague)).click();
  await colleague.getByRole('dialog').getByLabel('Name').fill('tale');
  await colleague.getByRole('dialog').getByLabel('Guideline').fill('Prose, mostly.');
  await button('Save', colleague.getByRole('dialog')).click();
  await rowOf('tale', colleague).waitFor();

  const dialog = tab.getByRole('dialog');
  await button('Save', dialog).click();
  await alertIn(dialog, 'First curator changed the category “tale”');
  await button('Start again from the latest').click();
  await expectAccessible(tab);
  await tab.getByLabel('Colour').fill('#123456');
  await button('Save', dialog).click();
  await dialog.waitFor({ state: 'detached' });
  expect(await categoryNow(corpora.names, 'tale')).toMatchObject({ colour: '#123456', description: 'Prose, mostly.' });

  await goToTab('Settings', 'History');
  for (const text of ['Renamed the category story to tale', '“Prose, mostly.”', 'Changed the colour of tale'])
    await see(text);
  await expectAccessible(tab);
  const { items } = await first.call('GET', `/corpora/${corpora.names}/history`);
  expect(items.map(({ page }) => typeof page.id)).toEqual(Array(8).fill('string'));
});

test('a corpus’s settings save twice in a row, but not over a colleague’s', async () => {
  await openWhenTrained(corpora.names, `/corpora/${corpora.names}/categories`);
  for (const name of ['Names 2', 'Names 3']) {
    await tab.getByLabel('Name of the corpus').fill(name);
    await button('Save').click();
    await tab.getByRole('heading', { name }).waitFor();
  }
  await first.call('PATCH', `/corpora/${corpora.names}`, { name: 'Theirs' });
  await button('Save').click();
  await alertIn(tab, 'First curator changed this corpus');
  expect((await corpusNow(corpora.names)).name).toBe('Theirs');
});

test('an old screen labels with a renamed category, and is told who deleted one', async () => {
  const [page] = await pagesNow(corpora.names);
  const spare = await first.call('POST', `/corpora/${corpora.names}/categories`, { name: 'spare' });
  await visit(tab, `/pages/${page.id}`);
  await rename(corpora.names, 'tale', 'fable');
  await button('tale').click();
  await eventually(() => countsNow(corpora.names)).toEqual({ fable: 5, shop: 3, spare: 0 });

  await button('fable').waitFor();
  await first.call('DELETE', `/categories/${spare.id}`);
  await button('spare').click();
  await alertIn(tab, 'First curator deleted the category “spare”');
  expect(await countsNow(corpora.names)).toEqual({ fable: 5, shop: 3 });
});

test('a page that a colleague has relabelled is not deleted from an old screen', async () => {
  const pages = (await pagesNow(corpora.names, 'search=story')).slice(0, 1);
  await openWhenTrained(corpora.names, `/corpora/${corpora.names}?site=${pages[0].site}`);
  await button('Select all').click();
  await visit(colleague, `/pages/${pages[0].id}`);
  await first.call('POST', `/corpora/${corpora.names}/labels`, { pages: seen(pages), category: 'shop' });
  for (const old of [tab, colleague]) {
    await button('Delete', old).click();
    await alertIn(old, `First curator labelled ${pages[0].name} “shop”`);
  }
  expect((await corpusNow(corpora.names)).deleted).toBe(0);
});

test('deleting a category counts the deleted pages that have it', async () => {
  const pages = (await pagesNow(corpora.names, 'search=shop')).slice(0, 1);
  await first.call('POST', `/corpora/${corpora.names}/labels`, { pages: seen(pages), category: 'rare' });
  await first.call('POST', `/corpora/${corpora.names}/pages/delete`, { pages: [pages[0].id] });
  await visit(tab, `/corpora/${corpora.names}/categories`);
  await button('Delete', rowOf('rare')).click();
  await see('Its 0 pages and 1 deleted page will lose this label');
  await button('Delete the category').click();
  await rowOf('rare').waitFor({ state: 'detached' });
});

test('a training that failed is shown, with its cause', async () => {
  await eventually(async () => (await corpusNow(corpora.names)).model.state).toBe('current');
  await team.db.corpus.update({
    where: { id: corpora.names },
    data: { revision: { increment: 1000 }, labelRevision: 1000 },
  });
  await failJob(team.db, 'train', { id: corpora.names }, 'It ran out of memory.');
  await visit(tab, `/corpora/${corpora.names}`);
  await alertIn(tab, 'It ran out of memory.');
});

test('a result is accepted under its category’s new name, whether it was opened before or after the rename', async () => {
  await visit(tab, `/results/${corpora.answers[0]}`);
  await rename(corpora.results, 'shop', 'store');
  await button('Accept shop').click();
  await see('Saved as a page of Results');
  await visit(tab, `/results/${corpora.answers[1]}`);
  await button('Accept store').click();
  await see('Saved as a page of Results');
  expect(await countsNow(corpora.results)).toEqual({ story: 4, store: 6 });
});

test('a result’s buttons do not overwrite a colleague’s label, and it says when its page was deleted', async () => {
  const path = `/results/${corpora.answers[2]}`;
  await Promise.all([visit(tab, path), visit(colleague, path)]);
  await button('store', colleague).click();
  await seeIn(colleague, 'Saved as a page');
  await button('Accept story').click();
  await alertIn(tab, 'First curator labelled https://story9.test/ “store”');

  const [page] = await pagesNow(corpora.results, 'search=story9');
  await see('Saved as a page');
  await first.call('POST', `/corpora/${corpora.results}/pages/delete`, { pages: [page.id] });
  await button('story').click();
  await alertIn(tab, 'First curator deleted https://story9.test/');
  await see('that page has since been deleted');
  await expectAccessible(tab);
});

test('a result links to the page that the corpus already has, and keeps its corpus chosen', async () => {
  await visit(tab, `/results/${corpora.answers[3]}`);
  const [page] = await pagesNow(corpora.results, 'search=story1.');
  expect(await link('Change its label there').getAttribute('href')).toBe(`/pages/${page.id}`);
  await link('Classify another').click();
  const choice = tab.getByLabel('Classify with');
  expect(await choice.inputValue()).toBe(corpora.results);
  const list = () => link('Classify a list').getAttribute('href');
  expect(await list()).toBe(`/lists?corpus=${corpora.results}`);
  await choice.selectOption(corpora.runs);
  await eventually(list).toBe(`/lists?corpus=${corpora.runs}`);

  await tab.getByLabel('URL').fill('not a url');
  await tab.keyboard.press('Enter');
  await alertIn(tab, 'This is not a URL');
  expect([await choice.inputValue(), await tab.getByLabel('URL').inputValue()]).toEqual([corpora.runs, 'not a url']);
});

test('a result that waits says why', async () => {
  const data = { stage: 'queued', outcome: null, finishedAt: null, message: 'Its model is being trained.' };
  await team.db.capture.update({ where: { id: corpora.answers[3] }, data });
  await visit(tab, `/results/${corpora.answers[3]}`);
  await see('Its model is being trained.');
});

const reviewed = () => tab.locator('[aria-live] h2').innerText();

async function press(key) {
  const before = await reviewed();
  await tab.keyboard.press(key);
  await eventually(reviewed).not.toBe(before);
  return before;
}

test('Review names the saves that failed until they are retried, even after a visit to another tab', async () => {
  await openWhenTrained(corpora.review, `/corpora/${corpora.review}/review`);
  await tab.route('**/labels', (route) => route.abort());
  const lost = [await press('1'), await press('2')];
  await alertIn(tab, '2 labels were not saved');
  await tab.unroute('**/labels');
  await press('Enter');
  await see('1 labelled just now, 11 to go');
  await expectAccessible(tab);

  await goToTab('Settings', 'History');
  await see('Changes and approvals');
  await goToTab('Review');
  expect(lost).not.toContain(await reviewed());
  expect(await tab.getByRole('list', { name: 'Not saved' }).getByRole('link').allInnerTexts()).toEqual(lost);
  await button('Try saving again').click();
  await eventually(async () => (await corpusNow(corpora.review)).unlabelled).toBe(9);
  const labels = new Map((await pagesNow(corpora.review)).map(({ title, category }) => [title, category?.name]));
  expect(lost.map((title) => labels.get(title))).toEqual(['story', 'shop']);
  expect(await tab.getByText('not saved').count()).toBe(0);
});

test('Review goes on with the next page after another tab, and Enter accepts just after “New category”', async () => {
  const done = await press('Enter');
  await goToTab('Settings');
  await rowOf('story').waitFor();
  await goToTab('Review');
  const next = await reviewed();
  expect(next).not.toBe(done);

  await button('New category').click();
  await tab.getByLabel('Name').fill('other');
  await tab.keyboard.press('Enter');
  await tab.getByRole('dialog').waitFor({ state: 'detached' });
  await eventually(reviewed).not.toBe(next);
  await press('Enter');
  await eventually(async () => (await corpusNow(corpora.review)).unlabelled).toBe(6);
  expect([await tab.getByRole('dialog').count(), await tab.getByText('not saved').count()]).toEqual([0, 0]);
});

test('Review says who labelled a page first', async () => {
  const title = await reviewed();
  const pages = (await pagesNow(corpora.review)).filter((page) => page.title === title);
  await first.call('POST', `/corpora/${corpora.review}/labels`, { pages: seen(pages), category: 'other' });
  await press('1');
  await alertIn(tab, `First curator labelled ${pages[0].name} “other”`);
  await button('Discard').click();
  await tab.getByText('not saved').waitFor({ state: 'detached' });
  expect((await labelsNow(corpora.review))[pages[0].site]).toBe('other');
});

test('a label that Review could not save because the session ended is saved after signing in again', async () => {
  const [{ unlabelled: before }, path] = [await corpusNow(corpora.review), `/corpora/${corpora.review}/review`];
  const late = await (await team.join('Third curator', 'curator')).openTab(browser, faults);
  await eventually(async () => (await corpusNow(corpora.review)).model.state).toBe('current');
  await visit(late, path);
  await seeIn(late, 'The pages that are left are in a colleague’s Review');
  await team.db.reviewClaim.updateMany({ data: { until: new Date(0) } });
  await visit(late, path);
  await late.getByAltText('The page to label').waitFor();
  await late.context().clearCookies();
  await late.keyboard.press('1');
  await late.getByLabel('Email').fill(emailOf('Third curator'));
  await late.getByLabel('Password').fill(PASSWORD);
  await button('Sign in', late).click();
  await button('Try saving again', late).click();
  await eventually(async () => (await corpusNow(corpora.review)).unlabelled).toBe(before - 1);
  await late.close();
});

test('a merge that is under way shows its progress, until a worker has finished it', async () => {
  const [source, target] = [await categoryNow(corpora.review, 'other'), await categoryNow(corpora.review, 'story')];
  const removal = { removedBy: 'First curator', mergeIntoId: target.id, pagesToMove: source.pages + 500 };
  await team.db.category.update({ where: { id: source.id }, data: removal });
  await visit(tab, `/corpora/${corpora.review}/categories`);
  await see(`Merging “other” into “story”: 500 of ${removal.pagesToMove} pages done.`);
  await enqueue(team.db, removeCategoryJob, await removeCategoryJob.unfinished(team.db));
  await tab.getByText('Merging “other”').waitFor({ state: 'detached' });
  expect((await categoryNow(corpora.review, 'story')).pages).toBe(target.pages + source.pages);
});

test('naming a group of mixed labels shows what will change, and can be undone', async () => {
  const before = await labelsNow(corpora.groups);
  await visit(tab, `/corpora/${corpora.groups}/groups?all=true`);
  const group = tab.getByRole('listitem').filter({ hasText: 'essay' }).first();
  await group.getByLabel('Category').fill('prose');
  await button('Make this a category', group).click();
  const dialog = tab.getByRole('dialog');
  await seeIn(dialog, 'Replace 3 labels with “prose”?');
  expect(await dialog.getByRole('listitem').filter({ hasText: 'essay' }).innerText()).toContain('story2.test');
  await expectAccessible(tab);
  expect(await labelsNow(corpora.groups)).toEqual(before);

  await button('Label 4 pages').click();
  await see('Labelled 4 pages “prose”');
  expect(await countsNow(corpora.groups)).toMatchObject({ prose: 4, story: 0, essay: 0 });
  await button('Undo').click();
  await eventually(() => labelsNow(corpora.groups)).toEqual(before);
});

test('a lasso on the map labels its pages and moves none, but does not overwrite a colleague’s label', async () => {
  const before = await labelsNow(corpora.map);
  await visit(tab, `/corpora/${corpora.map}/map`);
  const map = tab.getByRole('application', { name: 'Map' });
  const boxesOf = (pictures) => pictures.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  await eventually(() => map.locator('image').count()).toBe(12);
  const shops = await pagesNow(corpora.map, 'search=shop');
  async function lassoShops() {
    await map.scrollIntoViewIfNeeded();
    const boxes = await boxesOf(map.locator(shops.map(({ cover }) => `image[href*="${cover}"]`).join()));
    const [left, top] = ['left', 'top'].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ['right', 'bottom'].map((side) => Math.max(...boxes.map((box) => box[side])));
    await tab.mouse.move(left, top);
    await tab.mouse.down();
    await tab.mouse.move(right, top);
    await tab.mouse.move(right, bottom);
    await tab.mouse.move(left, bottom);
    await tab.mouse.up();
    await see('6 selected pages');
  }
  const labelAsShop = () => button('shop', tab.getByRole('region', { name: 'Selection' })).click();

  await button('Lasso').click();
  await lassoShops();
  await button('Deselect 1 labelled page').click();
  await see('5 selected pages');
  await expectAccessible(tab);
  const cellsNow = async () => {
    const { status, result } = await first.call('GET', `/corpora/${corpora.map}/map`);
    return [status, result.places.map(({ page, column, row }) => [page.id, column, row])];
  };
  const cells = await cellsNow();
  await tab.route('**/labels', (route) => route.abort(), { times: 1 });
  await labelAsShop();
  await alertIn(tab, 'Pagekin does not answer');
  await labelAsShop();
  await button('shop 6').waitFor();
  expect(await cellsNow()).toEqual(cells);
  await button('Undo').click();
  await button('shop 1').waitFor();
  expect(await labelsNow(corpora.map)).toEqual(before);

  const [taken] = await pagesNow(corpora.map, 'search=shop11');
  await first.call('POST', `/corpora/${corpora.map}/labels`, { pages: seen([taken]), category: 'story' });
  await lassoShops();
  await labelAsShop();
  await alertIn(tab, 'First curator');
  expect(await labelsNow(corpora.map)).toEqual({ ...before, [taken.site]: 'story' });

  // Without a pointer, the legend selects and keys zoom. Thumbnails that leave the view are no longer drawn.
  await button('story 2').press('Enter');
  await tab.getByRole('list', { name: 'Selected pages' }).getByRole('link', { name: taken.site }).waitFor();
  for (const key of '+++') await map.press(key);
  await eventually(() => map.locator('image').count()).toBeLessThan(12);
  await map.press('0');
  await eventually(() => map.locator('image').count()).toBe(12);
  await map.press('Enter');
  await see('12 selected pages');
});

test('Health lets a curator choose which near-duplicate to keep, or keep both for good', async () => {
  const path = `/corpora/${corpora.copies}/health`;
  const sets = (within) => within.getByRole('list', { name: 'Near-duplicates' }).getByRole('listitem');
  const keepOnly = (within, host) => button('Keep only this', within.getByRole('group', { name: host }));
  await openWhenTrained(corpora.copies, path);
  await visit(colleague, path);
  await see('but labelled differently');
  await expectAccessible(tab);

  await button('Keep both', sets(colleague).filter({ hasText: 'shop1' })).click();
  await seeIn(colleague, 'Kept both pages');
  await keepOnly(tab, 'shop1').click();
  await alertIn(tab, 'First curator has already chosen to keep all of these pages');

  await keepOnly(tab, 'story8').click();
  await see('Deleted 1 page');
  expect(await labelsNow(corpora.copies)).toEqual({
    'story8.test': 'story',
    'shop1.test': 'shop',
    'shop8.test': 'shop',
  });
  await button('Undo').click();
  await keepOnly(tab, 'story8').waitFor();

  const { status, result } = await first.call('GET', `${path}?wait=90`);
  expect([status, result.duplicates.map(({ pages }) => pages.map(({ site }) => site).sort())]).toEqual([
    'ready',
    [['story1.test', 'story8.test']],
  ]);
});

test('the gallery’s CSV follows its filter, and “Select all” reaches past the first screenful', async () => {
  await visit(tab, `/corpora/${corpora.gallery}?show=failed`);
  await see('Last capture failed');
  const [download] = await Promise.all([tab.waitForEvent('download'), link('CSV').click()]);
  const [, ...rows] = fs
    .readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n');
  expect(rows).toEqual([expect.stringMatching(/^https:\/\/shop1\.test\/,shop,.*,failed,/)]);

  await openWhenTrained(corpora.gallery, `/corpora/${corpora.gallery}?show=unlabelled`);
  await expectInSightOnPhone(tab, tab.getByRole('navigation', { name: 'Filters' }).getByRole('link'));
  await button('Select these 60').click();
  await see('60 selected');
  await button('Select all 64').click();
  await see('64 selected');

  await tab.route('**/labels', (route) => route.abort());
  await button('story').click();
  await alertIn(tab, 'Pagekin does not answer');
  await tab.unroute('**/labels');
  await button('story').click();
  await see('Labelled 64 pages “story”');
  expect((await corpusNow(corpora.gallery)).unlabelled).toBe(0);
  await button('Undo').click();
  await eventually(async () => (await corpusNow(corpora.gallery)).unlabelled).toBe(64);
});

test('the dashboard names a card’s label and prediction, compares with the older run, and asks before deleting', async () => {
  const path = `/corpora/${corpora.runs}/dashboard`;
  const [newer, older] = (await first.call('GET', `/corpora/${corpora.runs}/evaluations`)).items;
  await visit(tab, path);
  await see('Pages predicted correctly');
  await button('shop predicted as story: 1 page').click();
  const card = tab.getByRole('group', { name: 'Pages in the cell' }).getByRole('link');
  expect(await card.innerText()).toMatch(/Label\s+shop\s+Prediction\s+story/);

  await link('Compare runs').click();
  const dates = tab.getByRole('group', { name: 'Runs compared' }).locator('time');
  await eventually(() => dates.evaluateAll((times) => times.map(({ dateTime }) => dateTime))).toEqual([
    older.createdAt,
    newer.createdAt,
  ]);
  await expectInSightOnPhone(tab, button('Delete this run'), link('Stop comparing'), dates);
  await expectAccessible(tab);

  await visit(tab, `${path}?run=${older.id}`);
  await see('Captures predicted correctly');
  await see(' of 10');
  await button('Delete this run').last().click();
  await see('This cannot be undone');
  expect((await first.send('GET', `/evaluations/${older.id}`)).status).toBe(200);
  await button('Delete the run').click();
  await eventually(async () => (await first.send('GET', `/evaluations/${older.id}`)).status).toBe(404);
  await visit(colleague, `${path}?run=${older.id}`);
  await seeIn(colleague, 'has been deleted');
});
