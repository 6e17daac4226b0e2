// Answers from markup, through a real server and its worker.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { gzippedWarc, record, response } from '../formats/saved/support';
import { migratedDatabase, openDatabase } from '../support/databases';
import { answer } from '../support/fixture-server';
import { call, serve, startRunning } from '../support/pagekin';
import { killTree, until } from '../support/processes';
import { builtByScript, sampleHtml, samplePaths, startSampleSite } from '../support/sample-site';

const GENRES = ['article', 'product', 'forum'];
const FLAT =
  'input outcome finalUrl model category confidence unsure unsureReason probabilities pageType notes noneOfThese rendered neighbours'.split(
    ' ',
  );
const article = answer(200, sampleHtml('article'));
const held = [];
const release = () => held.splice(0).forEach((exchange) => article(...exchange));
let limitedAt, open, site, server;

beforeAll(async () => {
  site = await startSampleSite({
    '/app': builtByScript(sampleHtml('forum')),
    '/vague': `<p>${'Some words to lay out. '.repeat(12)}</p>`,
    '/browsers-only': (request, reply) =>
      (/Chrome/.test(request.headers['user-agent']) ? article : answer(403))(request, reply),
    '/gone': answer(404, sampleHtml('article')),
    '/held': (...exchange) => held.push(exchange),
    '/slow-for-browsers': (...exchange) =>
      /Chrome/.test(exchange[0].headers['user-agent']) ? held.push(exchange) : article(...exchange),
    '/limited': (...exchange) =>
      (limitedAt ? article : ((limitedAt = Date.now()), answer(429, '', { 'retry-after': '2' })))(...exchange),
  });
  open = await openDatabase(await migratedDatabase());
  server = await serve(open.env, '--allow-host', site.host);
});
afterAll(() => Promise.all([server.stop().then(open.close), site.close()]));

const api = (...request) => call(server.url, ...request);
const paste = (body) => api('POST', '/predictions?wait=90', body);
const urls = (path, count) => Array.from({ length: count }, (_, n) => `${path}?${n}`);
const startList = async (paths, more) =>
  (await api('POST', '/batches', { text: paths.map((path) => site.origin + path).join('\n'), ...more })).id;
const done = (id) => until(async () => (await api('GET', `/imports/${id}`)).state === 'done', 'the import');
async function answersOf(id) {
  await done(id);
  return (await api('GET', `/batches/${id}/answers?limit=1000`)).items;
}
const gist = ({ outcome, category, rendered }) => [outcome, category, rendered];

test('`auto` renders only what the markup cannot answer, and `never` says where it could not', async () => {
  const paths = ['/try/product.html', '/app', '/browsers-only', '/gone', '/vague'];
  const auto = await answersOf(await startList(paths, { render: 'auto' }));
  expect(auto.map(gist)).toEqual([
    ['ok', 'product', false],
    ['ok', 'forum', true],
    ['ok', 'article', true],
    ['http-error', undefined, undefined],
    ['ok', expect.any(String), true],
  ]);
  expect(site.requests.filter(({ url }) => url === paths[0])).toHaveLength(1);

  const never = await answersOf(await startList(paths, { render: 'never' }));
  expect(never.map(({ outcome, rendered }) => rendered ?? outcome)).toEqual([
    false,
    false,
    'http-error',
    'http-error',
    false,
  ]);
  expect(never[1]).toMatchObject({ unsure: true, notes: ['built-by-script'], pageType: { unsure: true } });
});

test('the default is to render, and every answer has the same flat fields', async () => {
  const url = `${site.origin}/try/forum.html`;
  const answers = [await paste({ url }), await paste({ url, render: 'auto' })];
  for (const render of [undefined, 'auto'])
    answers.push(...(await answersOf(await startList(['/try/forum.html'], { render }))));
  expect(answers.map(gist)).toEqual([true, false, true, false].map((rendered) => ['ok', 'forum', rendered]));
  for (const line of answers) expect(Object.keys(line)).toEqual(expect.arrayContaining(FLAT));
});

test('HTML is answered in one call, whatever encoding it declares, and its URL is not asked', async () => {
  const html = sampleHtml('product')
    .replace(/charset="?utf-8"?/i, 'charset=koi8-r')
    .replace(/<title>.*?</s, '<title>Grüße<');
  for (const render of ['always', 'never']) {
    const found = await paste({ html, url: `${site.origin}/unasked`, render });
    expect([...gist(found), found.capture.title]).toEqual(['ok', 'product', render === 'always', 'Grüße']);
  }
  expect(site.requests.map(({ url }) => url)).not.toContain('/unasked');
  await expect(paste({ html: ' ' })).rejects.toThrow('The HTML is empty.');
});

test('`extract` adds the content and the fields, the same from a paste and from a list', async () => {
  const url = `${site.origin}/try/product.html`;
  for (const render of ['never', 'always']) {
    const { content } = await paste({ url, render, extract: true });
    expect(content).toMatchObject({ genre: 'product', language: 'en', product: { price: expect.any(Number) } });
    expect(content.text).toMatch(/olive wood/i);
    const [line] = await answersOf(await startList(['/try/product.html'], { render, extract: true, keep: 'none' }));
    expect(line.content).toEqual(content);
  }
  expect(await paste({ url, render: 'never' })).not.toHaveProperty('content');
});

test('an early answer comes while the render goes on, and gives way to the verdict', async () => {
  const first = await paste({ url: `${site.origin}/slow-for-browsers`, early: true });
  expect(first).toMatchObject({ outcome: 'waiting', answer: null, early: { category: 'article', rendered: false } });
  await until(() => held.length > 0);
  release();
  expect(await api('GET', `/predictions/${first.id}?wait=90`)).toMatchObject({ rendered: true, early: null });
});

test('a corpus’s model for markup learns from what is stored, and `layout` still renders', async () => {
  const { id: corpus } = await api('POST', '/corpora', { name: 'Samples' });
  const rows = GENRES.flatMap((genre) =>
    samplePaths(genre)
      .slice(0, 4)
      .map((path, n) => `${site.origin}${path},${genre},${genre}${n}`),
  );
  await done((await api('POST', `/corpora/${corpus}/imports`, { text: ['url,category,site', ...rows].join('\n') })).id);
  const snapshots = await open.db.snapshot.count();
  const paths = GENRES.map((genre) => `/try/${genre}.html`);
  const lines = await answersOf(await startList(paths, { corpus, render: 'never' }));
  expect(lines.map(gist)).toEqual(GENRES.map((genre) => ['ok', genre, false]));
  expect(await open.db.snapshot.count()).toBe(snapshots);

  const url = site.origin + paths[0];
  expect((await paste({ url, corpus })).model).not.toBe(lines[0].model);
  expect((await paste({ url, corpus, method: 'layout', render: 'never' })).rendered).toBe(true);
  expect((await answersOf(await startList([paths[0]], { corpus, method: 'paper', render: 'never' })))[0].rendered).toBe(
    true,
  );
});

test('a WARC in Common Crawl’s form is answered without being unpacked into the database', async () => {
  const records = GENRES.flatMap((genre) => {
    const url = `https://${genre}.test/page`;
    // Common Crawl stores bodies unpacked, and renames the headers that said otherwise.
    const page = response(url, sampleHtml(genre) + ' ', { 'X-Crawler-Content-Encoding': 'gzip' });
    return [record('request', url, 'GET /page HTTP/1.1\r\n\r\n'), page, record('metadata', url, 'fetchTimeMs: 9\r\n')];
  });
  const body = gzippedWarc(record('warcinfo', '', 'isPartOf: a crawl\r\n'), ...records);
  const headers = { 'content-type': 'application/octet-stream' };
  const upload = await fetch(`${server.url}/api/v1/uploads?name=crawl.warc.gz`, { method: 'POST', headers, body });
  const sources = await open.db.source.count();
  const { id } = await api('POST', '/batches', { uploads: [await upload.json()], render: 'never' });
  expect((await answersOf(id)).map(({ finalUrl, category }) => [finalUrl, category])).toEqual(
    GENRES.map((genre) => [`https://${genre}.test/page`, genre]),
  );
  expect(await open.db.source.count()).toBeLessThanOrEqual(sources);
});

test('a list waits out a 429', async () => {
  const lines = await answersOf(await startList(['/limited'], { render: 'never' }));
  expect([lines[0].outcome, Date.now() - limitedAt >= 2000]).toEqual(['ok', true]);
});

test('a list keeps to its site’s lanes, and stops when it is cancelled', async () => {
  const id = await startList(urls('/held', 120), { render: 'auto' });
  await until(() => held.length === 2);
  expect((await paste({ url: `${site.origin}/try/forum.html`, render: 'never' })).outcome).toBe('ok');
  expect(held).toHaveLength(2);
  await api('POST', `/imports/${id}/cancel`);
  await until(() => held.every(([request]) => request.socket.destroyed), 'the requests to be dropped');
  await until(async () => (await api('GET', `/imports/${id}`)).renders.failed === 120);
  expect(held.splice(0)).toHaveLength(2);
});

test('when a worker is killed, another answers each of its URLs once', async () => {
  const id = await startList(urls('/held', 6), { render: 'auto' });
  await until(() => held.length > 0);
  const second = await startRunning(['worker', '--allow-host', site.host], open.env);
  onTestFinished(second.stop);
  const [first] = await open.db.worker.findMany({ where: { pid: { not: second.child.pid }, webPort: { not: null } } });
  killTree(first.pid);
  const timer = setInterval(release, 50);
  onTestFinished(() => clearInterval(timer));
  expect((await answersOf(id)).map(gist)).toEqual(Array(6).fill(['ok', 'article', false]));
  const { items } = await api('GET', `/batches/${id}/answers?order=arrival`);
  expect(items.map(({ position }) => position).sort()).toEqual([1, 2, 3, 4, 5, 6]);
});
