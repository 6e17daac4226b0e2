import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HAS_POSTGRES, newDatabase } from '../support/databases';
import { pagekin, ROOT, scratchDir, serve } from '../support/pagekin';
import { until } from '../support/processes';

const HERE = path.join(ROOT, 'test/upgrade');

describe.each(['0.1.0', '0.2.0', '0.3.0'])('what %s wrote', (version) => {
  const file = (name) => path.join(HERE, version, name);
  const { account, secretKey, answers } = JSON.parse(fs.readFileSync(file('expected.json'), 'utf8'));
  const key = secretKey && { PAGEKIN_SECRET_KEY: secretKey };

  /** The API still gives all that it gave, the old account signs in, and old snapshots serve new work such as page types. */
  async function expectWhole(env) {
    const server = await serve(env);
    onTestFinished(server.stop);
    const headers = { 'content-type': 'application/json' };
    const send = (route, body) =>
      fetch(`${server.url}/api/v1${route}`, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
    const read = async (...request) => (await send(...request)).json();
    headers.cookie = (await send('/session', account)).headers.getSetCookie()[0].split(';')[0];

    for (const [route, answer] of Object.entries(answers)) expect(await read(route), route).toMatchObject(answer);

    const pageTypes = await until(
      () => read('/corpora/Sample pages/page-types').then((now) => now.pending === 0 && now.items),
      'maintenance to give page types',
    );
    expect(pageTypes.map(({ name }) => name)).toEqual(expect.arrayContaining(['article', 'forum', 'product']));
    const results = (await read('/predictions')).items.filter(({ answer }) => answer);
    expect(results.map(({ answer }) => answer.pageType !== null)).toEqual([true]);

    const { id } = await read('/samples/predictions', { genre: 'forum', corpus: 'Sample pages' });
    const { answer } = await read(`/predictions/${id}?wait=90`);
    expect(answer.category).toBe('forum');
    const { id: page, cover } = Object.entries(answers).find(([route]) => route.startsWith('/pages/'))[1];
    expect((await read(`/captures/${cover}/content?wait=90`)).result.text.length).toBeGreaterThan(100);
    expect((await (await send(`/captures/${cover}/screenshot`)).arrayBuffer()).byteLength).toBeGreaterThan(5000);
    const { result: lookAlikes } = await read(`/pages/${page}/neighbours?by=colour&limit=100&wait=90`);
    expect(lookAlikes).toHaveLength(22);
  }

  test('its data directory opens whole', async () => {
    const data = scratchDir();
    execFileSync('tar', ['-x', '--no-same-owner', '-C', data], {
      input: brotliDecompressSync(fs.readFileSync(file('data.tar.br'))),
    });
    await expectWhole({ PAGEKIN_DATA: data, ...key });
  });

  test.each(HAS_POSTGRES ? ['embedded', 'postgres'] : ['embedded'])('its backup restores whole (%s)', async (kind) => {
    const env = { ...(await newDatabase(kind)), ...key };
    expect(await pagekin(['restore', file('pagekin.backup')], env)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^A backup does not hold the key[^\n]*\n$/),
    });
    await expectWhole(env);
  });
});

test('with no server, a search by colour first gives the pages of 0.1.0 their colours', async () => {
  const env = await newDatabase('embedded');
  await pagekin(['restore', path.join(HERE, '0.1.0/pagekin.backup')], env);
  const page = path.join(ROOT, 'samples/try/forum.html');
  const { lines } = await pagekin(
    ['similar', page, '--corpus', 'Sample pages', '--by', 'colour', '--limit', '100', '--json'],
    env,
  );
  expect(lines[0].neighbours).toHaveLength(23);
});
