import zlib, { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { answerPage } from '@/lib/answer/page';
import { credentialsOf } from '@/lib/credentials';
import { loadPage } from '@/lib/load/page';
import { robotsChecker } from '@/lib/load/robots';
import { ledgerInProcess, SiteGate } from '@/lib/load/site-gate';
import { openFetcher } from '@/lib/render';
import { answer, startFixtureServer } from '../support/fixture-server';
import { builtByScript, sampleHtml } from '../support/sample-site';

const article = sampleHtml('article');
const routes = { '/page': article, '/robots.txt': answer(200, 'User-agent: *\nDisallow: /private') };
let site, other, closed, fetcher, gate;

beforeAll(async () => {
  [site, other, closed] = await Promise.all([routes, routes, routes].map(startFixtureServer));
  const egress = { allowHosts: [site.host, other.host], allowCommand: (place) => `allow ${place}` };
  [fetcher, gate] = [await openFetcher(egress), new SiteGate(ledgerInProcess(2), robotsChecker(egress))];
});
afterAll(() => Promise.all([fetcher, site, other, closed].map((open) => open.close())));

async function read(route, { credentials, ...options } = {}) {
  const path = `/${Object.keys(routes).length}`;
  routes[path] = route;
  const input = { url: site.origin + path, credentials: async () => credentials };
  const tools = { gate, fetch: fetcher.fetch, answer: async (page) => answerPage(page, {}) };
  return loadPage(input, { render: 'never', once: true, ...options }, tools);
}

test('a page in Zstandard is read, or else refused by that name', async () => {
  // One frame with one block that is stored as it is.
  const page = Buffer.from('<h1>Sign in</h1><form><input name="email"><input type="password"></form>');
  const block = Buffer.alloc(3);
  block.writeUIntLE((page.length << 3) | 1, 0, 3);
  const frame = Buffer.concat([Buffer.from('28b52ffd20', 'hex'), Buffer.of(page.length), block, page]);
  expect(await read(answer(200, frame, { 'content-encoding': 'zstd' }))).toMatchObject(
    'createZstdDecompress' in zlib
      ? { outcome: 'ok', answer: { category: 'login' } }
      : { outcome: 'not-a-page', message: expect.stringContaining('Zstandard') },
  );
});

const redirect = (location) => answer(302, '', { location });

test.each([
  ['a page', article, 'ok', false],
  ['a shell', builtByScript(article), 'ok', true],
  ['a page whose text is all hidden', '<title>Shop</title><div hidden><p>Lamps</p></div>', 'ok', true],
  ['a page whose text is all for browsers without scripts', '<noscript><p>Lamps</p></noscript>', 'ok', true],
  ['an empty page', '<html><body></body></html>', 'blank', true],
  ['a missing page', answer(404, article), 'http-error', false],
  ['a refusal', answer(403, article), 'http-error', true],
  ['a bot check', answer(503, '<title>Just a moment...</title><p>Checking your browser</p>'), 'blocked', true],
  ['a call for a pause', answer(429, '', { 'retry-after': '7' }), 'rate-limited', false],
  ['a PDF', answer(200, '%PDF-1.4', { 'content-type': 'application/pdf' }), 'not-a-page', false],
  ['a redirect to another scheme', redirect('ftp://a.test/'), 'bad-url', false],
  ['a loop', (request, response) => redirect(request.url)(request, response), 'redirect-loop', true],
  [
    'a body that unpacks to too much',
    answer(200, gzipSync(Buffer.alloc(51 * 2 ** 20)), { 'content-encoding': 'gzip' }),
    'too-large',
    false,
  ],
])('%s has its outcome, and goes to the browser only if that may help', async (_, route, outcome, isRendered) => {
  expect((await read(route)).outcome).toBe(outcome);
  expect((await read(route, { render: 'auto' })).next?.render).toBe(isRendered ? 'always' : undefined);
});

test('a page in an old encoding is read as the same page', async () => {
  const html = article.replace(/<meta charset[^>]*>/, '').replace(/<title>.*?</s, '<title>Grüße<');
  const old = answer(200, gzipSync(Buffer.from(html, 'latin1')), {
    'content-type': 'text/html; charset=iso-8859-1',
    'content-encoding': 'gzip',
  });
  expect(await read(old)).toMatchObject({ title: 'Grüße', answer: { category: 'article', rendered: false } });
});

test('a redirect passes the guard and robots.txt, and takes no access to another origin', async () => {
  expect(await read(redirect(`${closed.origin}/page`))).toMatchObject({
    outcome: 'refused',
    message: expect.stringContaining(`allow ${closed.host}`),
  });
  expect(closed.connections()).toBe(0);
  expect((await read(redirect('/private'), { honourRobots: true })).outcome).toBe('robots');
  expect(site.requests.map(({ url }) => url)).not.toContain('/private');

  const credentials = credentialsOf({ headers: { 'X-Key': 'secret' }, cookies: { who: 'me' } }, site.origin);
  const moved = await read(redirect(`${other.origin}/page`), { credentials, language: 'fi' });
  expect(moved).toMatchObject({ outcome: 'ok', finalUrl: `${other.origin}/page`, httpStatus: 200 });
  expect(site.requests.at(-1).headers).toMatchObject({ 'x-key': 'secret', cookie: 'who=me', 'accept-language': 'fi' });
  expect(JSON.stringify(other.requests)).not.toMatch(/secret|who=me/);
});

test('a body that never ends is given up at the time limit', async () => {
  const endless = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).write('<p>');
  expect(await read(endless, { timeoutSecs: 1 })).toMatchObject({ outcome: 'timeout', retryable: true });
});
