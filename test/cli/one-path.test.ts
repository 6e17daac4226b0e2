// The farm, `--no-store`, `extract` and the library all say the same of the same input.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { classifyHtml, classifyPage, extractContent } from '@/library';
import { launch } from '../app/browser';
import { gzippedWarc, onDisk, response } from '../formats/saved/support';
import { migratedDatabase } from '../support/databases';
import { answer } from '../support/fixture-server';
import { pagekin, ROOT, scratchDir, start } from '../support/pagekin';
import { sampleHtml, startSampleSite } from '../support/sample-site';

const fixture = (name) => fs.readFileSync(path.join(ROOT, 'test/analyse/page-types', `${name}.html`), 'utf8');
const [ARTICLE, PRODUCT] = ['article', 'product'].map(sampleHtml);
const BOT_CHECK = '<title>Just a moment...</title><h1>Checking your browser</h1>';
const DIALOG = `<div role="dialog" style="position:fixed;inset:0;background:#fff"><p>We use cookies to tailor what you see on this site.</p><button>Accept</button></div>`;
const routes = {
  '/robots.txt': answer(200, 'User-agent: *\nDisallow: /private', { 'content-type': 'text/plain' }),
  '/check': BOT_CHECK,
  '/forbidden': answer(403, ARTICLE),
  '/private': ARTICLE,
  '/account': answer(302, '', { location: '/login?next=/account' }),
  '/login': fixture('login'),
  '/long': ARTICLE.replace('</body>', '<div style="height:70000px"></div></body>'),
  '/dialog': ARTICLE.replace('</body>', `${DIALOG}</body>`),
  '/wall': fixture('consent-wall'),
  '/never': () => onNever(),
};
/** By path: the outcome, the notes and the page type. */
const LIVE = {
  '/check': ['blocked'],
  '/forbidden': ['http-error'],
  '/private': ['robots'],
  '/account': ['ok', ['redirected-to-login'], 'login'],
  '/long': ['ok', ['height-cut'], 'article'],
  '/dialog': ['ok', ['consent-removed'], 'article'],
  '/wall': ['ok', [], 'error'],
};
/** Extraction has far higher limits. */
const EXTRACTED = { ...LIVE, '/long': ['ok', [], 'article'] };

let site, onNever;
beforeAll(async () => void (site = await startSampleSite(routes)));
afterAll(() => site.close());

const said = ({ outcome, notes, pageType, genre }) =>
  outcome === 'ok' ? [outcome, notes, pageType?.name ?? genre] : [outcome];
const settled = (call) =>
  call.then(
    (result) => said({ outcome: 'ok', ...result }),
    ({ code }) => [code],
  );

test('awkward inputs have the same outcome and notes, whoever asks', async () => {
  const root = onDisk({
    'folder/a.html': ARTICLE,
    'folder/b.html': BOT_CHECK,
    'folder/c.html': PRODUCT,
    'crawl.warc.gz': gzippedWarc(
      response('https://a.test/story', ARTICLE),
      response('https://b.test/check', BOT_CHECK),
      response('https://c.test/lamp', PRODUCT),
    ),
  });
  const urls = Object.keys(LIVE).map((route) => site.origin + route);
  const piped = [...urls, `${root}/folder`, `${root}/crawl.warc.gz`].join('\n');
  const saved = [['ok', [], 'article'], ['blocked'], ['ok', [], 'product']];
  const env = await migratedDatabase();
  const run = (...command) => pagekin([...command, '--allow-host', site.host, '--json'], env, piped);
  const runs = await Promise.all([run('predict', '--keep', 'none'), run('predict', '--no-store'), run('extract')]);
  for (const [at, { code, lines }] of runs.entries()) {
    expect([code, lines.map(said)]).toEqual([1, [...Object.values(at < 2 ? LIVE : EXTRACTED), ...saved, ...saved]]);
    expect(lines.map(({ input }) => input)).toEqual(runs[0].lines.map(({ input }) => input));
  }
  expect(runs[0].lines.slice(0, urls.length + 1).map(({ input }) => input)).toEqual([...urls, `${root}/folder/a.html`]);
  expect(site.requests.map(({ url }) => url)).not.toContain('/private');

  // The library asks no site and opens no archive, so its caller does those.
  expect(await Promise.all([ARTICLE, BOT_CHECK, PRODUCT].map((html) => settled(classifyHtml(html))))).toEqual(saved);
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    for (const [route, expected] of Object.entries(LIVE).filter(([route]) => route !== '/private')) {
      await page.goto(site.origin + route);
      const before = await page.content();
      expect([route, await settled(classifyPage(page)), await settled(extractContent(page))]).toEqual([
        route,
        expected,
        EXTRACTED[route],
      ]);
      expect(await page.content()).toBe(before);
    }
    await page.goto(`${site.origin}/dialog`);
    expect((await extractContent(page)).text).toBe(runs[2].lines[urls.indexOf(page.url())].text);
    await page.goto(`${site.origin}/check`);
    expect((await classifyPage(page, { keepAnyway: true })).notes).toEqual(['kept-anyway']);
  } finally {
    await browser.close();
  }
});

test.each([['extract'], ['predict', '--no-store']])('Ctrl-C during %s leaves no scratch folder', async (...command) => {
  const temp = scratchDir();
  const asked = new Promise((resolve) => (onNever = resolve));
  const inputs = [path.join(ROOT, 'samples/try/article.html'), `${site.origin}/never`];
  const { child, ended } = start([...command, ...inputs, '--allow-host', site.host], { TMPDIR: temp });
  await asked;
  // The browser's folder is removed by a process of its own.
  const own = () => fs.readdirSync(temp).filter((name) => /^pagekin-(?!browser)/.test(name));
  expect(own()).toHaveLength(1);
  child.kill('SIGINT');
  await ended;
  expect([child.signalCode, own()]).toEqual(['SIGINT', []]);
});
