import fs from 'node:fs';
import path from 'node:path';
import puppeteer from 'puppeteer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findBrowser } from '@/lib/render';
import {
  classifyHtml,
  classifyPage,
  extractContent,
  extractHtml,
  extractRecords,
  loadModel,
  segmentPage,
} from '@/library';
import { launch } from '../app/browser';
import { ROOT } from '../support/pagekin';
import { builtByScript, sampleHtml, startSampleSite } from '../support/sample-site';

const GENRES = ['article', 'product', 'listing', 'forum'];
/** Written when format 1 was new, from the sample pages. It is never written again. */
const FORMAT_1 = path.join(ROOT, 'test/upgrade/model-format-1.json');

describe('classifyHtml', () => {
  test.each(['article', 'product', 'forum'])(
    'tells a sample (%s), as text or as bytes in any encoding',
    async (genre) => {
      const html = sampleHtml(genre);
      const answer = await classifyHtml(html);
      expect(answer).toMatchObject({ category: genre, unsure: false, rendered: false, notes: [] });
      expect(answer.probabilities[genre]).toBe(answer.confidence);
      for (const encoding of ['utf8', 'utf16le'])
        expect(await classifyHtml(Buffer.from(`\ufeff${html}`, encoding))).toEqual(answer);
    },
  );

  test('is unsure of a shell, and folds categories by a map', async () => {
    expect(await classifyHtml(builtByScript(sampleHtml('forum')))).toMatchObject({
      unsure: true,
      notes: ['built-by-script'],
    });
    expect((await classifyHtml(sampleHtml('forum'), { map: 'forum=talk,*=other' })).category).toBe('talk');
  });

  test.each([
    ['https://a.test/', {}, 'This holds no HTML.'],
    [undefined, {}, 'as a string or as bytes'],
    ['<p>a', { url: 'javascript:void 0' }, 'Only http and https'],
    ['<p>a', { model: 'model.json' }, 'loadModel'],
  ])('refuses %j with %j', async (html, options, cause) => {
    await expect(classifyHtml(html, options)).rejects.toMatchObject({
      code: 'invalid',
      message: expect.stringContaining(cause),
    });
  });
});

describe('extractHtml', () => {
  test('gives the type that classifyHtml gives, and records without boxes', async () => {
    const html = sampleHtml('listing');
    const { pageType, rendered, records, boxes } = await extractHtml(Buffer.from(html), { url: 'https://a.test/' });
    expect([pageType, rendered, boxes]).toEqual([
      (await classifyHtml(html, { url: 'https://a.test/' })).pageType,
      false,
      [],
    ]);
    expect(records.length).toBeGreaterThan(5);
    expect(records[0]).toMatchObject({ url: expect.stringMatching(/^https:/), box: null });
  });

  test('never gives a wall as content', async () => {
    const check = '<title>Just a moment...</title><h1>Checking your browser</h1>';
    await expect(extractHtml(check)).rejects.toMatchObject({ code: 'blocked' });
  });
});

test('on a dense screen, boxes are in CSS pixels', async () => {
  const boxesAt = async (scale) => {
    const browser = await launchers.Puppeteer([`--force-device-scale-factor=${scale}`]);
    try {
      const page = await browser.newPage();
      await page.setViewport({ width: 1366, height: 768, deviceScaleFactor: scale });
      await page.setContent(sampleHtml('article'));
      return (await segmentPage(page)).find(({ role }) => role === 'main');
    } finally {
      await browser.close();
    }
  };
  const [plain, dense] = [await boxesAt(1), await boxesAt(2)];
  for (const side of ['x', 'width']) expect(Math.abs(dense[side] - plain[side])).toBeLessThan(3);
});

describe('a model file', () => {
  const text = () => fs.readFileSync(FORMAT_1, 'utf8');

  test('of format 1 still answers, also after an editor has saved it', async () => {
    for (const given of [FORMAT_1, Buffer.from(`\ufeff${text().replaceAll('\n', '\r\n')}`)]) {
      const model = await loadModel(given);
      expect([...model.categories].sort()).toEqual(GENRES.toSorted());
      for (const genre of GENRES) expect((await classifyHtml(sampleHtml(genre), { model })).category).toBe(genre);
    }
  });

  test.each(['0.2.0', '0.3.0'])('of %s still answers', async (version) => {
    const model = await loadModel(path.join(ROOT, `test/upgrade/${version}/samples.pagekin-model`));
    for (const genre of GENRES) expect((await classifyHtml(sampleHtml(genre), { model })).category).toBe(genre);
  });

  test.each([
    ['cut short', (whole) => whole.slice(0, -200), 'damaged or cut short'],
    ['changed', (whole) => whole.replace('"weights": "', '"weights": "AAAA'), 'damaged or cut short'],
    ['newer', (whole) => whole.replace('"version": 1', '"version": 2'), 'from a newer Pagekin'],
  ])('that is %s is refused', async (_, edit, cause) => {
    await expect(loadModel(Buffer.from(edit(text())))).rejects.toThrow(cause);
  });
});

const launchers = {
  Playwright: launch,
  Puppeteer: (args = []) =>
    puppeteer.launch({
      executablePath: findBrowser(process.env.PAGEKIN_BROWSER),
      headless: 'shell',
      args: ['--no-sandbox', ...args],
    }),
};

describe.each(Object.keys(launchers))('an open page of %s', (name) => {
  let site, browser, page;
  beforeAll(async () => {
    [site, browser] = await Promise.all([
      startSampleSite({ '/app': builtByScript(sampleHtml('forum')) }),
      launchers[name](),
    ]);
    page = await browser.newPage();
  });
  afterAll(() => Promise.all([browser.close(), site.close()]));

  test('is classified as its scripts have built it', async () => {
    await page.goto(`${site.origin}/app`);
    for (const model of [undefined, await loadModel(FORMAT_1)])
      expect(await classifyPage(page, { model })).toMatchObject({ category: 'forum', rendered: true });
  });

  test('gives the same blocks and content wherever it is scrolled to, and is left as it was', async () => {
    await page.goto(`${site.origin}/try/article.html`);
    const study = () => Promise.all([classifyPage(page), segmentPage(page), extractContent(page)]);
    const atTop = await study();
    const state = () =>
      page.evaluate(() => [scrollY, innerWidth, document.documentElement.outerHTML, Object.keys(window)]);
    await page.evaluate(() => scrollTo(0, 300));
    const before = await state();
    const [answer, blocks, content] = await study();
    expect([await state(), before[0]]).toEqual([before, 300]);
    expect([answer, blocks, content]).toEqual(atTop);
    expect(blocks.map(({ role }) => role)).toEqual(expect.arrayContaining(['main', 'footer']));
    expect(content.markdown).toContain(await page.evaluate(() => document.querySelector('h1').textContent));
  });

  test('gives a listing’s records', async () => {
    await page.goto(`${site.origin}/try/listing.html`);
    const titles = await page.evaluate(() => [...document.querySelectorAll('main h2')].map((h2) => h2.textContent));
    expect(titles.length).toBeGreaterThan(5);
    expect((await extractRecords(page)).map(({ title }) => title)).toEqual(titles);
  });

  test('is refused once it is closed', async () => {
    await page.close();
    await expect(classifyPage(page)).rejects.toThrow('The page is closed');
  });
});
