import tls from 'node:tls';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { guardedFetch } from '@/lib/egress';
import type { GuardedFetchOptions } from '@/lib/egress';
import { answer, startFixtureServer } from '@/test/support/fixture-server';
import { startSelfSignedServer } from './support';

const forbidden = await startFixtureServer({ '*': 'Secret' });
const site = await startFixtureServer({
  '/': 'Hello',
  '/moved': answer(301, '', { location: '/packed' }),
  '/packed': answer(200, gzipSync('Unpacked'), { 'content-encoding': 'gzip' }),
  '/bomb': answer(200, gzipSync(Buffer.alloc(100_000)), { 'content-encoding': 'gzip' }),
  '/loop': answer(302, '', { location: '/loop' }),
  '/out': answer(302, '', { location: forbidden.origin }),
  '/file': answer(302, '', { location: 'file:///pagekin-fixture' }),
  '/never': () => {},
  '/brotli': answer(200, brotliCompressSync('Unpacked'), { 'content-encoding': 'br' }),
  '/busy': (request, response) =>
    response.writeHead(429, { 'retry-after': decodeURIComponent(request.url!.split('?')[1]) }).end(),
  '/cut': (_, response) => response.writeHead(200, { 'content-length': 100 }).write('Half', () => response.destroy()),
});
afterAll(() => Promise.all([site.close(), forbidden.close()]));

const get = async (url: string, options: Partial<GuardedFetchOptions> = {}) =>
  String(
    await guardedFetch(url.replace(/^\//, `${site.origin}/`), {
      allowHosts: [site.host],
      allowCommand: (place) => `allow ${place}`,
      maxBytes: 1000,
      resolve: async () => [],
      ...options,
    }),
  );

test('follows redirects, unpacks, and sends the user agent', async () => {
  expect(await get('/moved', { userAgent: 'Tester' })).toBe('Unpacked');
  expect(site.requests.at(-1)?.headers['user-agent']).toBe('Tester');
  expect(await get('/brotli')).toBe('Unpacked');
});

test('an error from the server carries its status, and the wait that it asks for', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2024-03-01T10:00:00Z') });
  onTestFinished(() => void vi.useRealTimers());
  for (const [header, retryAfterSecs] of [
    ['120', 120],
    ['Fri, 01 Mar 2024 10:05:00 GMT', 300],
    ['Fri, 01 Mar 2024 09:00:00 GMT', 0],
    ['soon', undefined],
  ])
    await expect(get(`/busy?${header}`)).rejects.toMatchObject({ status: 429, retryable: true, retryAfterSecs });
  await expect(get('/missing')).rejects.toMatchObject({ status: 404, retryable: false, retryAfterSecs: undefined });
});

test.each([
  ['/bomb', 'too-large'],
  ['/loop', 'redirect-loop'],
  ['/missing', 'http-error'],
  ['/cut', 'unreachable'],
  ['/file', 'bad-url'],
  ['nonsense', 'bad-url'],
  ['https://nowhere.test/', 'unknown-host'],
])('%s fails as %s', (url, fault) => expect(get(url)).rejects.toMatchObject({ name: 'UserError', fault }));

test('gives up at its deadline or signal', async () => {
  await expect(get('/never', { timeoutSecs: 0.1 })).rejects.toMatchObject({ fault: 'timeout', retryable: true });
  await expect(get('/never', { signal: AbortSignal.abort() })).rejects.toMatchObject({ fault: 'timeout' });
});

test('refuses a private address, directly or by redirect, and quotes the command that allows it', async () => {
  for (const url of [forbidden.origin, `https://${forbidden.host}`, '/out'])
    await expect(get(url)).rejects.toThrow(`run: allow ${forbidden.host}`);
  expect(forbidden.connections()).toBe(0);
});

test('reads its own ports at each check', async () => {
  const ownPorts: number[] = [];
  const turning = await startFixtureServer({
    '/': (_, response) => ownPorts.push(site.port) && response.writeHead(302, { location: site.origin }).end(),
  });
  onTestFinished(turning.close);
  await expect(get(turning.origin, { ownPorts, allowHosts: [site.host, turning.host] })).rejects.toThrow(
    "Pagekin's own address",
  );
});

test('dials the address that it checked, though the name would resolve differently next time', async () => {
  const resolve = vi.fn().mockResolvedValueOnce(['127.0.0.1']).mockResolvedValue([]);
  expect(await get(`http://rebind.test:${site.port}/moved`, { resolve })).toBe('Unpacked');
  expect(resolve).toHaveBeenCalledOnce();
});

test('keeps credentials out of its messages', async () => {
  await expect(get(`http://ann:hunter2@${site.host}/missing?key=hunter2`)).rejects.toThrow(
    `${site.origin}/missing answered with HTTP status 404.`,
  );
  expect(site.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa('ann:hunter2')}`);
});

test('speaks https, to a server whose certificate it trusts', async () => {
  const secure = await startSelfSignedServer();
  onTestFinished(secure.close);
  const fetchSecure = () => get(`https://${secure.host}/`, { allowHosts: [secure.host] });
  await expect(fetchSecure()).rejects.toMatchObject({ fault: 'certificate' });

  const context = tls.createSecureContext({ ca: secure.certificate });
  const trusting = vi.spyOn(tls, 'createSecureContext').mockReturnValue(context);
  onTestFinished(() => trusting.mockRestore());
  expect(await fetchSecure()).toBe('Secure');
});

test('a redirect’s raw UTF-8 is escaped once, and its cookies keep to their domain, path and life', async () => {
  const setting = (location, ...cookies) => answer(302, '', { location, 'set-cookie': cookies });
  // As the upstream proxy, this one server answers for both names.
  const proxy = await startFixtureServer({
    'http://site.test/': setting(
      '/next',
      'wide=1; Domain=site.test',
      'own=1',
      'deep=1; Domain=site.test; Path=/deep',
      'gone=1; Domain=site.test',
    ),
    'http://site.test/next': setting(
      Buffer.from('http://www.site.test/café').toString('latin1'),
      'wide=2; Domain=site.test',
      'gone=; Domain=site.test; Max-Age=0',
    ),
    '*': ({ url, headers }, response) => response.end(`${url} ${headers.cookie}`),
  });
  onTestFinished(proxy.close);
  expect(await get('http://site.test/', { upstreamProxy: proxy.origin })).toBe('http://www.site.test/caf%C3%A9 wide=2');
});

test('a host that cannot be found points to the setting for a proxy', () =>
  expect(get('http://site.test/', { adviceOnFault: 'Set PAGEKIN_PROXY.' })).rejects.toThrow(
    /no host called.*PAGEKIN_PROXY/,
  ));
