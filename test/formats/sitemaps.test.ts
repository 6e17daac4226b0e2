import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { TABLE_LIMITS } from '@/lib/formats/tables';
import { read, refusal, rejection } from './files';

const urlset = (...urls) =>
  `<?xml version="1.0"?><urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;
const index = (...urls) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;

test('reads pages, not their images or dates', async () => {
  const extras =
    '</loc><lastmod>2024-01-01</lastmod><image:image><image:loc>https://a.test/i.png</image:loc></image:image>';
  const xml = urlset('\n https://a.test/?a=1&amp;b=2 ', '<![CDATA[https://a.test/c]]>', 'https://a.test/?d=1&e=2');
  const { format, pages } = await read(xml.replace('</loc>', extras));
  expect(format).toBe('sitemap');
  expect(pages.map(({ url, date }) => [url, date])).toEqual([
    ['https://a.test/?a=1&b=2', null],
    ['https://a.test/c', null],
    ['https://a.test/?d=1&e=2', null],
  ]);
});

test('follows an index once through each sitemap, and says which failed', async () => {
  const files = {
    'https://a.test/1.gz': gzipSync(urlset('https://a.test/one')),
    'https://a.test/loop': index('https://a.test/loop', 'https://a.test/1.gz', 'https://a.test/cut'),
    'https://a.test/cut': urlset('https://a.test/two', 'https://a.test/three').slice(0, -25),
    'https://a.test/html': '<html></html>',
  };
  const fetch = async (url) => Buffer.from(files[url] ?? (await Promise.reject(new Error('It answered 404.'))));
  const { pages, rejected } = await read(index(...Object.keys(files), 'https://a.test/gone'), { fetch });
  expect(pages.map(({ url }) => url)).toEqual(['https://a.test/one', 'https://a.test/two']);
  expect(rejected).toEqual([rejection(3, /cut short/), rejection(4, /other than a sitemap/), rejection(5, /404/)]);
});

test('an index is bounded in depth and breadth, and needs a way to fetch', async () => {
  const deeper = async (url) => Buffer.from(index(`${url}x`));
  expect((await read(index('https://a.test/'), { fetch: deeper })).rejected).toEqual([rejection(1, /too deeply/)]);

  const wide = index(...Array.from({ length: TABLE_LIMITS.sitemaps + 1 }, (_, n) => `https://a.test/${n}`));
  const fetch = async () => Buffer.from(urlset());
  await expect(read(wide, { fetch })).rejects.toMatchObject(refusal(/1,000 sitemaps/, 'too-large'));
  await expect(read(wide)).rejects.toMatchObject(refusal(/sitemap index/));
});
