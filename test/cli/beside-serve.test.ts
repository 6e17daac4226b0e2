// What commands and requests meet beside a running `serve`.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newDatabase } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { call, pagekin, ROOT, scratchDir, serve } from '../support/pagekin';

const routes = { '/page': `<h1>A page</h1>${'<p>Some words to lay out.</p>'.repeat(20)}`, '/never': () => {} };
let env, site, server;

beforeAll(async () => {
  [env, site] = await Promise.all([newDatabase('embedded'), startFixtureServer(routes)]);
  server = await serve(env, '--allow-host', '127.0.0.1');
});
afterAll(() => Promise.all([server.stop(), site.close()]));

test.each([
  ['on this machine’s data', () => []],
  ['with --server', () => ['--server', server.url]],
])('%s, rendering flags apply, or the command says that they cannot', async (name, where) => {
  const url = `${site.origin}/page?${name.length}`;
  const flags = ['--language', 'sv', '--user-agent', 'Reader/2', '--concurrency', '2', '--json', ...where()];
  const { lines, stderr } = await pagekin(['predict', url, ...flags], env);
  expect(lines).toMatchObject([{ outcome: 'ok' }]);
  expect(site.requests.find((request) => url.endsWith(request.url)).headers).toMatchObject({
    'accept-language': 'sv',
    'user-agent': 'Reader/2',
  });
  expect(stderr).toContain('--concurrency does not apply');

  const late = await pagekin(['predict', `${site.origin}/never`, '--timeout', '2', '--json', ...where()], env);
  expect(late.lines).toMatchObject([{ outcome: 'timeout', message: expect.stringContaining('2 seconds') }]);
});

test('a sitemap index may reach what the running server allows', async () => {
  routes['/sitemap.xml'] = answer(200, `<urlset><url><loc>${site.origin}/page?mapped</loc></url></urlset>`);
  const index = path.join(scratchDir(), 'index.xml');
  fs.writeFileSync(index, `<sitemapindex><sitemap><loc>${site.origin}/sitemap.xml</loc></sitemap></sitemapindex>`);
  const { lines } = await pagekin(['import', index, '--corpus', 'mapped', '--user-agent', 'Reader/3', '--json'], env);
  expect(lines).toMatchObject([{ added: 1, rejected: [], failed: 0 }]);
  expect(site.requests.find(({ url }) => url === '/sitemap.xml').headers['user-agent']).toBe('Reader/3');
});

test.each([true, false])(
  'a JSON body past the limit gets a 413, after all of it was sent (length declared: %s)',
  async (declared) => {
    const body = JSON.stringify({ text: 'x'.repeat(21e6) });
    const headers = { 'content-type': 'application/json', ...(declared && { 'content-length': body.length }) };
    const request = http.request(`${server.url}/api/v1/batches`, { method: 'POST', headers });
    const answered = once(request, 'response');
    request.write(body);
    await once(request.end(), 'finish');
    const [response] = await answered;
    expect(response.resume().statusCode).toBe(413);
  },
);

test('no allow-list opens its own port', async () => {
  const { capture } = await call(server.url, 'POST', '/predictions?wait=90', { url: server.url });
  expect(capture.status).toBe('refused');
});

// `script` gives the command a terminal.
test.skipIf(process.platform !== 'linux')('on a terminal, extract needs no data folder', () => {
  const data = path.join(scratchDir(), 'not-yet');
  const command = `"${process.execPath}" dist/cli.js extract samples/try/article.html`;
  const { status, stdout } = spawnSync('script', ['-qec', command, '/dev/null'], {
    cwd: ROOT,
    encoding: 'utf8',
    env: { ...process.env, DATABASE_URL: '', PAGEKIN_DATA: data },
  });
  expect([status, stdout.includes('Answering'), fs.existsSync(data)]).toEqual([0, true, false]);
});
