import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { credentialsOf } from '@/lib/credentials';
import { answer, startFixtureServer } from '../support/fixture-server';
import { ARTICLE, failed, isRedExactly, boxOf, ok, page, rendererFor, textOf } from './support';

const [routes, otherRoutes] = [{}, {}];
let site, other, renderer, credentials;

beforeAll(async () => {
  // The same host on another port, which a browser's cookie jar does not usually tell apart.
  [site, other] = await Promise.all([startFixtureServer(routes), startFixtureServer(otherRoutes)]);
  renderer = await rendererFor([site.host, other.host]);
  const storageState = {
    cookies: [{ name: 'stored', value: 'secret-3', domain: '127.0.0.1', path: '/', expires: -1, httpOnly: true }],
    origins: [{ origin: site.origin, localStorage: [{ name: 'token', value: 'secret-4' }] }],
  };
  const access = {
    headers: { 'X-Key': 'secret-1' },
    cookies: { session: 'secret-2' },
    basicAuth: 'me:secret',
    storageState,
  };
  credentials = credentialsOf(access, site.origin);
});
beforeEach(() => [site, other].forEach(({ requests }) => requests.splice(0)));
afterAll(() => Promise.all([renderer.close(), site.close(), other.close()]));

const render = (path, options = { credentials }) => renderer.render({ kind: 'live', url: site.origin + path }, options);
const redirect = (location) => answer(302, '', { location });
const secretsSent = (server) =>
  server.requests
    .splice(0)
    .map(({ url, headers }) => [url, [headers['x-key'], headers.authorization, headers.cookie].filter(Boolean).length]);
const SHOWS_STORAGE = `<p id=out></p><script>out.textContent = 'Token ' + localStorage.token + ', cookies ' + document.cookie</script>`;

test('access goes to its origin, to its robots.txt, and nowhere else, whichever way redirects lead', async () => {
  routes['/robots.txt'] = redirect(`${other.origin}/rules`);
  routes['/out'] = redirect(`${other.origin}/back`);
  otherRoutes['/back'] = redirect(`${site.origin}/page`);
  routes['/page'] = page(
    `${ARTICLE}${SHOWS_STORAGE}<img src="${other.origin}/pixel"><img src="/own"><iframe src="${other.origin}/frame"></iframe>`,
  );
  otherRoutes['/frame'] = page(SHOWS_STORAGE);

  const text = textOf(ok(await render('/out', { credentials, honourRobots: true })));
  expect(text).toContain('Token secret-4, cookies session=secret-2 Token undefined, cookies');
  expect(text.match(/secret/g)).toHaveLength(2);
  expect(
    site.requests
      .find(({ url }) => url === '/page')
      .headers.cookie.split('; ')
      .sort(),
  ).toEqual(['session=secret-2', 'stored=secret-3']);
  expect(secretsSent(site)).toEqual(['/robots.txt', '/out', '/page', '/own'].map((url) => [url, 3]));
  expect(secretsSent(other).sort()).toEqual(
    ['/back', '/frame', '/pixel', '/robots.txt', '/rules'].map((url) => [url, 0]),
  );

  ok(await render('/page', {}));
  expect(secretsSent(site)).toEqual([
    ['/page', 0],
    ['/own', 0],
  ]);
});

test('access follows a site to www, keeps Secure cookies off http, and leaves a page its own token', async () => {
  // As the upstream proxy, this one server answers for both names on the default port.
  const proxy = await startFixtureServer({
    'http://site.test/': redirect('http://www.site.test/'),
    'http://www.site.test/': page(
      `${ARTICLE}<script>document.cookie = 'plain=renewed'; fetch('/api', { headers: { Authorization: 'Bearer own' } })</script>`,
    ),
  });
  const behindProxy = await rendererFor([], { upstreamProxy: proxy.origin, concurrency: 1 });
  onTestFinished(() => Promise.all([behindProxy.close(), proxy.close()]));
  const cookie = (name, secure) => ({ name, value: 'v', domain: 'site.test', path: '/', httpOnly: false, secure });
  const storageState = { cookies: [cookie('plain', false), cookie('safe', true)], origins: [] };
  const options = { credentials: credentialsOf({ basicAuth: 'me:pw', storageState }, 'http://site.test') };

  ok(await behindProxy.render({ kind: 'live', url: 'http://site.test/' }, options));
  expect(proxy.requests.map(({ url, headers }) => [url, headers.authorization, headers.cookie])).toEqual([
    ['http://site.test/', 'Basic bWU6cHc=', 'plain=v'],
    ['http://www.site.test/', 'Basic bWU6cHc=', 'plain=v'],
    ['http://www.site.test/api', 'Bearer own', 'plain=renewed'],
  ]);
});

test.each([
  ['signs out', () => redirect('/logout'), '/logout'],
  ['may change something', () => page(`${ARTICLE}<script>location = '/items/1/delete'</script>`), '/items/1/delete'],
  [
    'submits a form',
    () => page(`${ARTICLE}<form method=post action=/order></form><script>document.forms[0].submit()</script>`),
    '/order',
  ],
  ['another site', () => redirect(`${other.origin}/away`), '/away'],
])('a crawl does not follow a page where it says “%s”', async (message, route, path) => {
  routes['/moves'] = route();
  const result = failed(await render('/moves', { stayOn: site.origin }));
  expect(result).toMatchObject({ outcome: 'not-followed', message: expect.stringContaining(message) });
  expect(new URL(result.finalUrl).pathname).toBe(path);
  expect([...site.requests.splice(0), ...other.requests.splice(0)].map(({ url }) => url)).toEqual(
    // Only its answer shows whether another site sends the page back.
    message === 'another site' ? ['/moves', '/away'] : ['/moves'],
  );
});

test.each([
  ['a link', (to) => redirect(`${to}?action=delete`)],
  ['a form', (to) => page(`<form method=post action="${to}"></form><script>document.forms[0].submit()</script>`)],
])('another site cannot send a signed-in crawl back with %s that changes something', async (_, route) => {
  routes['/moves'] = redirect(`${other.origin}/away`);
  otherRoutes['/away'] = route(`${site.origin}/item`);
  expect(failed(await render('/moves', { stayOn: site.origin, credentials })).outcome).toBe('not-followed');
  expect(site.requests.map(({ url }) => url)).toEqual(['/moves']);
});

test('a phone gets the narrow layout, and a page that has none is laid out wide', async () => {
  const body = `<div id=box style="margin:900px 40px;height:200px;background:red"></div><p id=kind></p>
    <script>kind.textContent = navigator.userAgent + (matchMedia('(pointer: coarse)').matches ? ' by touch' : '')</script>`;
  routes['/responsive'] = page(body, '<meta name="viewport" content="width=device-width">');
  routes['/wide'] = page(body);
  for (const [path, width] of [
    ['/responsive', 390],
    ['/wide', 980],
  ]) {
    const result = ok(await render(path, { device: 'mobile' }));
    expect([result.snapshot.viewport.width, result.snapshot.width, result.httpStatus]).toEqual([width, width, 200]);
    expect(boxOf(result, 'box')).toEqual({ x: 40, y: 900, width: width - 80, height: 200 });
    expect(await isRedExactly(result, boxOf(result, 'box'))).toBe(true);
    expect(textOf(result)).toMatch(/Android.* Mobile Safari.* Pagekin by touch/);
  }
});

test('a storage state’s IndexedDB is restored, and a token that the page replaces is kept for the next', async () => {
  const store = { name: 'users', keyPath: 'id', indexes: [], records: [{ value: { id: 'me', name: 'Keeper' } }] };
  const state = (stores) => ({
    cookies: [],
    origins: [
      {
        origin: site.origin,
        localStorage: [{ name: 'token', value: '1' }],
        indexedDB: [{ name: 'auth', version: 1, stores }],
      },
    ],
  });
  const own = credentialsOf({ storageState: state([store]) }, site.origin);
  routes['/app'] = page(`${ARTICLE}<p id=out></p><script>indexedDB.open('auth').onsuccess = ({ target }) =>
    target.result.transaction('users').objectStore('users').get('me').onsuccess = (got) => out.textContent = got.target.result.name + localStorage.token++</script>`);
  for (const shown of ['Keeper1', 'Keeper2'])
    expect(textOf(ok(await render('/app', { credentials: own })))).toContain(shown);
  const dated = state([{ ...store, records: [{ valueEncoded: { d: '2026-01-01' } }] }]);
  expect(() => credentialsOf({ storageState: dated }, site.origin)).toThrow(/IndexedDB.*not supported/);
});

test('a cookie that the site sets again for its whole domain does not stop its subdomains’ styles', async () => {
  const proxy = await startFixtureServer({
    'http://site.test/': answer(200, page(ARTICLE, '<link rel=stylesheet href="http://cdn.site.test/a.css">'), {
      'set-cookie': 'user[id]=7; Domain=site.test',
    }),
    'http://cdn.site.test/a.css': answer(200, '#story{width:300px}', { 'content-type': 'text/css' }),
  });
  const behindProxy = await rendererFor([], { upstreamProxy: proxy.origin, concurrency: 1 });
  onTestFinished(() => Promise.all([behindProxy.close(), proxy.close()]));
  const own = credentialsOf({ headers: { Cookie: 'user[id]=7; a@b=1' } }, 'http://site.test');
  const rendered = ok(await behindProxy.render({ kind: 'live', url: 'http://site.test/' }, { credentials: own }));
  expect(boxOf(rendered, 'story').width).toBe(300);
});
