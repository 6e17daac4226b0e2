import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { answer, startFixtureServer } from '../support/fixture-server';
import { environmentWith, ROOT } from '../support/pagekin';
import { builtByScript, sampleHtml, startSampleSite } from '../support/sample-site';

const rule = (n) =>
  `<p>Rule ${n} says that every boat must wait for the lock to fill, and only then move on to the next reach.</p>`;
const client = new Client({ name: 'test', version: '1' });
let site, closed;

beforeAll(async () => {
  closed = await startFixtureServer({ '*': sampleHtml('article') });
  site = await startSampleSite({
    '/robots.txt': answer(200, 'User-agent: *\nDisallow: /private', { 'content-type': 'text/plain' }),
    '/app': builtByScript(sampleHtml('forum')),
    '/away': answer(302, '', { location: closed.origin }),
    '/check': '<title>Just a moment...</title><h1>Checking your browser</h1>',
    '/rules': `<title>Rules</title><main><h1>Rules</h1>${Array.from({ length: 300 }, (_, n) => rule(n)).join('')}</main>`,
  });
  const args = [path.join(ROOT, 'dist/cli.js'), 'mcp', '--allow-host', site.host];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: environmentWith({}) }));
});
afterAll(() => Promise.all([client.close(), site.close(), closed.close()]));

const call = (name, url, more = {}) => client.callTool({ name, arguments: { url, ...more } });
const ask = async (name, route, more) => (await call(name, site.origin + route, more)).structuredContent;

test('it classifies and extracts, with a browser only where the markup is not enough', async () => {
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['classify', 'extract']);
  expect(await ask('classify', '/app')).toMatchObject({ pageType: { name: 'forum' }, rendered: true });
  expect(await ask('extract', '/try/product.html')).toMatchObject({
    rendered: false,
    markdown: expect.stringMatching(/^# /),
    product: { price: expect.any(Number) },
    nextOffset: null,
  });
});

test('a long text comes in parts that make the whole', async () => {
  const first = await ask('extract', '/rules', { render: 'never' });
  const second = await ask('extract', '/rules', { render: 'never', offset: first.nextOffset });
  expect([(first.markdown + second.markdown).match(/Rule \d+ says/g).length, second.nextOffset]).toEqual([300, null]);
});

test('what the guard or the site refuses is an error, and never content', async () => {
  const refused = {
    [closed.origin]: 'refused',
    [`${site.origin}/away`]: 'refused',
    [`${site.origin}/private`]: 'robots',
    [`${site.origin}/check`]: 'blocked',
    [path.join(ROOT, 'samples/try/article.html')]: 'bad-url',
    [`file://${ROOT}samples/try/article.html`]: 'bad-url',
  };
  for (const [url, outcome] of Object.entries(refused)) {
    const { isError, content } = await call('extract', url);
    expect([url, isError, content[0].text.split(':')[0]]).toEqual([url, true, outcome]);
  }
  expect(closed.connections()).toBe(0);
});
