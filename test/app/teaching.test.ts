// From a few labels to a classified corpus, in the browser and through the API.
import fs from 'node:fs';
import Papa from 'papaparse';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import * as pageTypes from '@/lib/analyse/page-types';
import { newCorpus } from '../support/corpora';
import { typeVerdict } from '../support/page-types';
import { sampleHtml } from '../support/sample-site';
import { alertIn, buttonIn, expectAccessible, goToView, launch, seeIn, visit } from './browser';
import { filledCorpus, hosts, startTeam } from './team';

const NONE = 'None of these';
const unlabelled = (count) => hosts(count, () => '', 11);
const faults = [];
let team, browser, first, second, tab, colleague, corpora;

async function fill(db) {
  const pageTypeOf = vi.spyOn(pageTypes, 'pageTypeOf').mockReturnValue(typeVerdict({ article: 1 }));
  const groups = await filledCorpus(db, 'Groups', { story1: 'Articles', ...unlabelled(3) });
  pageTypeOf.mockRestore();
  return {
    groups,
    rest: await filledCorpus(db, 'Rest', { ...hosts(4), ...unlabelled(5) }),
    spot: await filledCorpus(db, 'Spot', { ...hosts(4), ...unlabelled(20) }),
    review: await filledCorpus(db, 'Review', { ...hosts(3), ...unlabelled(15) }),
    empty: await newCorpus(db, { name: 'Empty' }),
  };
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
const linksOf = (name) => tab.getByRole('navigation', { name }).getByRole('link');
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const get = (id, path = '') => first.call('GET', `/corpora/${id}${path}`);
const pagesNow = async (id, query = '') => (await get(id, `/pages?limit=1000&wait=90&${query}`)).items;
const kindOf = ({ site }) => site.replace(/\d.*/, '');
const label = (corpus, pages, category) =>
  first.call('POST', `/corpora/${corpus}/labels`, {
    pages: pages.map(({ id, version }) => ({ id, version })),
    category,
  });

async function evaluate(corpus, options = {}) {
  const { id } = await first.call('POST', `/corpora/${corpus}/evaluations`, options);
  await eventually(async () => (await first.call('GET', `/evaluations/${id}`)).state).toBe('done');
  return (await first.call('GET', `/evaluations/${id}`)).report;
}

test('a corpus shows the tabs that fit it, and an old link opens under its new tab', async () => {
  await visit(tab, `/corpora/${corpora.empty}`);
  expect(await linksOf('Corpus').allInnerTexts()).toEqual(['Pages', 'Settings']);
  expect(await tab.getByRole('link', { name: 'Add pages' }).count()).toBe(1);

  const places = { map: 'Pages', groups: 'Pages', health: 'Review', history: 'Settings', categories: 'Settings' };
  for (const [path, name] of Object.entries(places)) {
    await visit(tab, `/corpora/${corpora.rest}/${path}`);
    expect(await linksOf('Corpus').and(tab.locator('[aria-current]')).allInnerTexts()).toEqual([name]);
  }
  expect(await linksOf('Corpus').allInnerTexts()).toEqual(['Pages', 'Review', 'Dashboard', 'Settings']);
});

test('every unlabelled page has a guess, by which pages are filtered, sorted and paged', async () => {
  const rest = await pagesNow(corpora.rest, 'show=unlabelled');
  expect(rest.map(({ predicted }) => predicted.category.name)).toEqual(rest.map(kindOf));
  const shop = rest.find((page) => kindOf(page) === 'shop').predicted.category;
  expect((await pagesNow(corpora.rest, `guess=${shop.id}`)).map(kindOf)).toEqual(Array(5).fill('shop'));

  const confidences = [];
  for (let cursor = ''; cursor !== null;) {
    const { items, next } = await get(corpora.rest, `/pages?sort=least-sure&limit=3${cursor && `&cursor=${cursor}`}`);
    confidences.push(...items.map(({ predicted }) => predicted.confidence));
    cursor = next;
  }
  expect(confidences).toEqual(rest.map(({ predicted }) => predicted.confidence).sort((a, b) => a - b));
});

test('the sure guesses are accepted in one step, are never the truth, and can be undone', async () => {
  await pagesNow(corpora.rest);
  await visit(tab, `/corpora/${corpora.rest}`);
  await see('The model is sure of 10 of 10 unlabelled pages');
  await expectAccessible(tab);
  await tab.route('**/guesses/accept', (route) => route.abort(), { times: 1 });
  await button('Accept 10 sure guesses').click();
  await alertIn(tab, 'Pagekin does not answer');
  await button('Accept 10 sure guesses').click();
  await see('by the model');
  expect(await get(corpora.rest)).toMatchObject({ unlabelled: 0, accepted: 10, model: { latest: { examples: 8 } } });
  expect((await evaluate(corpora.rest)).total).toBe(8);

  const [download] = await Promise.all([tab.waitForEvent('download'), tab.getByRole('link', { name: 'CSV' }).click()]);
  const text = fs.readFileSync(await download.path(), 'utf8');
  const rows = Papa.parse(text, { header: true, skipEmptyLines: true }).data;
  expect(rows.map(({ predicted }) => predicted)).toEqual(rows.map(kindOf));
  expect(rows.map(({ labelledBy }) => labelledBy)).toEqual([...Array(8).fill('person'), ...Array(10).fill('model')]);

  await button('Undo').click();
  await eventually(() => get(corpora.rest)).toMatchObject({ unlabelled: 10, accepted: 0 });
});

test('guesses that a colleague’s label has changed are not accepted from an old screen', async () => {
  const [page] = await pagesNow(corpora.rest, 'show=unlabelled');
  await visit(tab, `/corpora/${corpora.rest}`);
  await button('Accept 10 sure guesses').waitFor();
  await label(corpora.rest, [page], kindOf(page));
  await button('Accept 10 sure guesses').click();
  await alertIn(tab, 'Labels have changed meanwhile');
  expect((await get(corpora.rest)).accepted).toBe(0);
});

test('a person who chooses an accepted guess makes it an example', async () => {
  await first.call('POST', `/corpora/${corpora.rest}/guesses/accept`, {});
  const [page] = await pagesNow(corpora.rest, 'show=accepted');
  await visit(tab, `/pages/${page.id}`);
  await see('This label is an accepted guess');
  await button(kindOf(page)).click();
  await eventually(() => get(corpora.rest)).toMatchObject({ accepted: 8, model: { latest: { examples: 10 } } });
});

test('the Dashboard says that there are too few labels, and 30 random guesses give an estimate', async () => {
  await evaluate(corpora.spot);
  await visit(tab, `/corpora/${corpora.spot}/dashboard`);
  await tab.getByRole('heading', { name: 'There are too few labels to judge' }).waitFor();
  await button('Check 30 random guesses').click();
  await see('0 labelled just now, 30 to go');
  await tab.keyboard.press('n');
  await see('1 labelled just now, 29 to go');

  const again = await first.call('POST', `/corpora/${corpora.spot}/spot-check`, {});
  expect(again).toMatchObject({ population: 40, pages: 30, checked: 1, right: 0, interval: null });
  const title = () => tab.locator('[aria-live] h2').innerText();
  for (let done = 2; done <= 30; done++) {
    await button(
      /shop/.test(await title()) ? 'shop 2' : 'story 1',
      tab.getByRole('group', { name: 'Categories' }),
    ).click();
    if (done < 30) await see(`${done} labelled just now`);
  }
  await eventually(async () => (await get(corpora.spot, '/spot-check')).spotCheck.checked).toBe(30);
  await tab.getByRole('link', { name: 'See the estimate' }).click();
  await see(/On the rest of this corpus, 97% of the guesses are right \(95% interval \d+% to \d+%\)/);
  await see('Labels have changed since this evaluation');
  await expectAccessible(tab);

  const { labels, matrix, noneOfThese } = await evaluate(corpora.spot, { protocol: 'by-page' });
  expect([labels, matrix.map((row) => row.length)]).toEqual([
    ['shop', 'story', NONE],
    [3, 3, 3],
  ]);
  expect(noneOfThese).toMatchObject({ from: 'labels', pages: 1 });
});

test('two reviewers get different pages, and a double click labels one', async () => {
  const dealt = async (person) =>
    (await person.call('GET', `/corpora/${corpora.review}/review?wait=90&limit=5`)).result.map(({ page }) => page.id);
  const [own, theirs] = await Promise.all([dealt(first), dealt(second)]);
  expect(new Set([...own, ...theirs]).size).toBe(10);
  expect((await dealt(first)).sort()).toEqual(own.sort());

  const titleIn = (within) => within.locator('[aria-live] h2').innerText();
  await Promise.all([tab, colleague].map((one) => visit(one, `/corpora/${corpora.review}/review`)));
  expect(await titleIn(tab)).not.toBe(await titleIn(colleague));
  await button('story 1', tab.getByRole('group', { name: 'Categories' })).dblclick();
  await see('1 labelled just now, 29 to go');
  await goToView(tab, 'Pages');
  expect((await get(corpora.review)).unlabelled).toBe(29);
});

test('a group is offered the category that it already has under a like name', async () => {
  await visit(tab, `/corpora/${corpora.groups}/groups`);
  const group = tab.getByRole('listitem').filter({ hasText: 'story11' }).first();
  expect(await group.getByLabel('Category').inputValue()).toBe('Articles');
});

test('an answer from markup is corrected through the API, shows its text, and can be rendered', async () => {
  const corpus = await first.call('POST', '/corpora', { name: 'From HTML' });
  const pages = [];
  for (const genre of ['article', 'product']) {
    const { id } = await first.call('POST', '/predictions?wait=90', { html: sampleHtml(genre), render: 'never' });
    pages.push(await first.call('POST', `/predictions/${id}/accept`, { corpus: corpus.id, category: genre }));
  }
  expect(pages).toMatchObject(Array(2).fill({ status: 'ok', rendered: false }));
  const question = { html: sampleHtml('product'), render: 'never', corpus: corpus.id };
  const answer = await first.call('POST', '/predictions?wait=90', question);
  expect(answer).toMatchObject({ category: 'product', rendered: false });

  await visit(tab, `/pages/${pages[0].id}`);
  await eventually(() => tab.getByRole('group', { name: 'Text of the page' }).innerText()).toMatch(/(\w+\W+){100}/);
  await expectAccessible(tab);
  await button('Render it').click();
  await eventually(async () => (await first.call('GET', `/pages/${pages[0].id}`)).rendered).toBe(true);
  await button('Render it').waitFor({ state: 'detached' });
});
