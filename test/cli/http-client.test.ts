import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { httpApi } from '@/cli/client/http';
import { submitUploads } from '@/cli/client/uploads';
import { DATABASE_AWAY } from '@/lib/errors';
import { answer, startFixtureServer } from '../support/fixture-server';

const json = (body) => answer(200, JSON.stringify(body), { 'content-type': 'application/json' });
const refusal = (status, detail, headers = {}) =>
  answer(status, JSON.stringify({ detail }), { 'content-type': 'application/problem+json', ...headers });

const uploaded = [];
let server, api;
beforeAll(async () => {
  server = await startFixtureServer({
    async '/api/v1/uploads'(request, response) {
      const isFirst = uploaded.push([request.headers.authorization, await text(request)]) === 1;
      (isFirst ? refusal(429, 'Too many.', { 'retry-after': '0.001' }) : json({}))(request, response);
    },
    '/api/v1/batches': json({ id: 'made' }),
    '/api/v1/crawls/c': (...call) =>
      (server.requests.filter(({ url }) => url.includes('crawls')).length < 3
        ? refusal(503, DATABASE_AWAY, { 'retry-after': '0.001' })
        : json({ id: 'c' }))(...call),
    '/api/v1/access': refusal(401, 'Sign in.'),
    '/api/v1/corpora/c/export': answer(200, '<h1>Sign in to this network</h1>'),
  });
  api = httpApi(`${server.origin}/`, 'key');
});
afterAll(() => server.close());

test('an upload that meets a rate limit is sent again, whole', async () => {
  const said = vi.spyOn(console, 'error').mockImplementation(() => {});
  const inputs = [{ path: 'samples/try/article.html', name: 'article.html' }];
  expect(await submitUploads(api, { kind: 'list', options: {}, inputs })).toEqual({ id: 'made', resumed: false });
  expect(uploaded[0]).toEqual(['Bearer key', expect.stringContaining('</html>')]);
  expect(uploaded).toEqual([uploaded[0], uploaded[0]]);
  expect(said).toHaveBeenCalledWith(expect.stringContaining('asks for a pause'));
});

test('a command that is under way outlasts a restart of the database', () =>
  expect(api.GET('/crawls/{id}', { params: { path: { id: 'c' } } })).resolves.toEqual({ id: 'c' }));

test('a refusal keeps its kind, and another server’s page is not taken for a download', async () => {
  await expect(api.GET('/access', {})).rejects.toMatchObject({
    kind: 'unauthenticated',
    message: 'Sign in. Give a key with --api-key or PAGEKIN_API_KEY.',
  });
  await expect(
    api.GET('/corpora/{corpus}/export', { params: { path: { corpus: 'c' } }, parseAs: 'stream' }),
  ).rejects.toThrow('did not answer as Pagekin does (HTTP 200)');
});
