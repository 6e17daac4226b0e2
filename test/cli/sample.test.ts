// `site --render sample`, on a site whose shop is built by scripts and whose news is not.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { range } from '@/lib/learn';
import { migratedDatabase } from '../support/databases';
import { startFixtureServer } from '../support/fixture-server';
import { pagekin } from '../support/pagekin';

const WORDS = 'weir lock barge ferry sluice mill tide quay keel mast rope oar'.split(' ');
const text = (n, count) =>
  range(count)
    .map((at) => WORDS[(at * at * (n + 3) + at * n) % 12])
    .join(' ');
const frame = (
  title,
  main,
) => `<!doctype html><title>${title} | Tide Mill</title><style>.spare{display:none}.byline{width:3000px}</style>
  <header><nav><a href="/">Home</a></nav></header>${main}<footer>The Tide Mill Trust</footer>
  <script>document.querySelector('main').insertAdjacentHTML('beforeend', '<form><input type=email><button>Join our list</button></form>')</script>`;
const broken = new Set();
let site, env;

beforeAll(async () => {
  site = await startFixtureServer({
    '/': frame(
      'Home',
      `<main><h1>Home</h1><p>${text(1, 80)}</p>${range(8)
        .map((n) => `<a href="/news/${n}">News ${n}</a> <a href="/shop/${n}">Item ${n}</a>`)
        .join(' ')}</main>`,
    ),
    '*': ({ url }, response) => {
      const [, section, n] = url.split('/');
      const body = broken.has(url)
        ? ''
        : range(4)
            .map((at) => `<p>Story ${n}: ${text(+n + at, 60)}.</p>`)
            .join('');
      const main = {
        news: `<main class=news><article class=story><h1>News ${n}</h1><div class=byline>By the keeper</div><div class=entry-content>${body}</div><p class=spare>Not shown ${n}</p></article></main>`,
        shop: `<main class=shop><div class=product><h1>Item ${n}</h1><div class=details>${text(+n, 300)}</div><div class=offer id=offer></div></div></main>
          <script>offer.innerHTML = '<b>£1${n}.00</b> <a href="/care/${n}">Care</a>'</script>`,
        care: `<main class=care><section class=sheet><h1>Care ${n}</h1><dl class=steps><dt>Oil<dd>${text(+n, 200)}</dl></section></main>`,
      }[section];
      response
        .writeHead(main ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' })
        .end(frame(`${section} ${n}`, main ?? ''));
    },
  });
  env = { ...(await migratedDatabase()), PAGEKIN_ALLOW_HOSTS: site.host };
});
afterAll(() => site.close());

const run = async (...args) => (await pagekin([...args, '--json'], env)).lines;
const crawl = async (corpus, render) => (await run('site', site.origin, '--corpus', corpus, '--render', render))[0];
const changed = (lines) =>
  lines
    .filter(({ change }) => change !== 'same')
    .map(({ path, change }) => `${path} ${change}`)
    .sort();

test('it finds what `always` finds, and renders all of a template only where markup is not enough', async () => {
  const [sample, always] = [await crawl('sample', 'sample'), await crawl('always', 'always')];
  const grouped = ({ pages, templates }) =>
    templates.map(({ id }) => pages.flatMap(({ template, url }) => (template === id ? url : [])).sort()).sort();
  expect([sample.complete, sample.pages.length, grouped(sample)]).toEqual([true, 25, grouped(always)]);
  const renders = (section) => sample.pages.filter(({ url, rendered }) => rendered && url.includes(section)).length;
  expect(['/news/', '/shop/', '/care/'].map(renders)).toEqual([3, 8, 3]);
  expect(sample.causes.map(({ title }) => title)).toContainEqual(expect.stringMatching(/^All 3 rendered pages of/));
  expect(sample.rulesNotChecked).toContainEqual(
    expect.objectContaining({ pages: 10, rules: expect.arrayContaining(['overflow']) }),
  );
}, 240_000);

test('the two ways of capturing a page are no change', async () => {
  for (const [older, newer] of [
    ['always', 'sample'],
    ['sample', 'always'],
  ]) {
    const lines = await run('compare', '--corpus', older, '--with', newer);
    expect([lines.length, changed(lines)]).toEqual([25, []]);
    expect(lines.filter(({ notChecked }) => notChecked.includes('form-lost'))).toHaveLength(10);
  }
});

test('`capture` keeps to the sample, and `compare` finds what its other pages lose', async () => {
  for (const n of range(8)) if (n % 2) broken.add(`/news/${n}`);
  const before = site.requests.length;
  await run('capture', '--corpus', 'sample');
  expect(site.requests.slice(before).filter(({ url }) => url.startsWith('/care/'))).toHaveLength(8 + 3);
  const lost = [...broken].map((path) => `${path} content-lost`);
  expect(changed(await run('compare', '--corpus', 'sample'))).toEqual(lost);
  expect(changed(await run('compare', '--corpus', 'always', '--with', 'sample'))).toEqual(lost);
}, 240_000);
