import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import Ajv from 'ajv/dist/2020';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '@/lib/api/routes';
import { migratedDatabase, openDatabase } from '../support/databases';
import { startFixtureServer } from '../support/fixture-server';
import { ROOT, serve } from '../support/pagekin';
import { until } from '../support/processes';
import { samplePaths, SAMPLES, startSampleSite } from '../support/sample-site';

const ROLES = ['viewer', 'curator', 'owner'];
/** Written out here, so that opening or loosening a route takes a change to this test too. */
const OPEN_TO_ALL = ['GET /health', 'GET /openapi.json', 'POST /session', 'POST /users'];
const CHANGES_BY_VIEWERS = [
  'POST /predictions',
  'POST /samples/predictions',
  'POST /uploads',
  'POST /captures/{id}/retry',
  'POST /keys',
  'POST /me/password',
  'DELETE /keys/{id}',
  'DELETE /session',
];
const FOR_OWNERS = /^\w+ \/(owner|users|invites)|^DELETE \/corpora\/\{corpus\}$|^DELETE \/farm/;
const OPEN_SCREENS = ['/sign-in', '/join/[token]'];

const account = (role) => ({ name: role, email: `${role}@example.test`, password: 'a long password' });
const headersOf = { nobody: {} };
const answered = new Set();
const validators = {};
let open, server, site, small, document, ajv;

beforeAll(async () => {
  site = await startSampleSite();
  small = await startFixtureServer({
    '*': ({ url, headers }, response) => {
      const status =
        headers.authorization !== `Basic ${btoa('guest:hunter2')}` ? 401 : /^\/[ab]?$/.test(url) ? 200 : 404;
      response.writeHead(status, { 'content-type': 'text/html' });
      response.end(`<h1>Page ${url}</h1><p>Some words about the river.</p><a href="/a">A</a> <a href="/b">B</a>`);
    },
  });
  open = await openDatabase(await migratedDatabase());
  server = await serve(
    { ...open.env, PAGEKIN_SUBMISSIONS_PER_MINUTE: '40' },
    '--allow-host',
    site.host,
    '--allow-host',
    small.host,
  );
  document = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  ajv = new Ajv({
    strict: false,
    inlineRefs: false,
    code: { optimize: false },
    formats: { 'date-time': (text) => !Number.isNaN(Date.parse(text)) },
  }).addSchema({ components: document.components }, 'api');
});
afterAll(() => Promise.all([server.stop().then(open.close), site.close(), small.close()]));

/** Compiling a schema takes far longer than a request. */
function faultsIn(value, schema) {
  const key = JSON.stringify(schema);
  const validate = (validators[key] ??= ajv.compile(JSON.parse(key.replaceAll('"#/', '"api#/'))));
  return validate(value) ? null : validate.errors;
}

/** Sends a request, and checks whatever comes back against the OpenAPI document. */
async function send(route, { params = [], query = {}, body, as = 'owner' } = {}) {
  const [method, template] = route.split(' ');
  const values = params.values();
  const url = `${server.url}/api/v1${template.replace(/\{\w+\}/g, () => encodeURIComponent(values.next().value ?? 'unknown'))}?${new URLSearchParams(query)}`;
  const raw = typeof body === 'string' || Buffer.isBuffer(body);
  const response = await fetch(url, {
    method,
    body: raw ? body : JSON.stringify(body),
    headers: { 'content-type': 'application/json', ...headersOf[as] },
  });

  const { responses } = document.paths[template][method.toLowerCase()];
  const described = response.ok ? responses[response.status] : responses.default;
  const type = response.headers.get('content-type')?.split(';')[0];
  expect(Object.keys(described.content ?? { none: 1 }), route).toContain(type ?? 'none');
  const schema = described.content?.[type].schema;
  const value = schema ? await response.json() : await response.text();
  if (schema) expect(faultsIn(value, schema), route).toBeNull();
  expect(JSON.stringify(value), route).not.toMatch(/hunter2|Z3Vlc3Q6/);
  if (response.ok) answered.add(route);
  return { status: response.status, headers: response.headers, value };
}

async function ok(route, options) {
  const { status, value } = await send(route, options);
  expect(status, `${route}: ${JSON.stringify(value)}`).toBeLessThan(300);
  return value;
}

const cookieOf = ({ headers }) => ({
  cookie: headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; '),
});

test('an owner turns sign-in on, and invites a team who make keys', async () => {
  headersOf.owner = cookieOf(await send('POST /owner', { body: account('owner'), as: 'nobody' }));
  for (const role of ROLES) {
    if (role !== 'owner') {
      const { token } = await ok('POST /invites', { body: { role } });
      headersOf[role] = cookieOf(await send('POST /users', { body: { ...account(role), token }, as: 'nobody' }));
    }
    headersOf[role] = { authorization: `Bearer ${(await ok('POST /keys', { body: { name: 'test' }, as: role })).key}` };
    expect(await ok('GET /me', { as: role })).toMatchObject({ name: role, role });
  }
  expect((await ok('GET /keys', { as: 'viewer' })).items).toHaveLength(1);

  const credentials = { email: 'viewer@example.test', password: 'a long password' };
  headersOf.session = cookieOf(await send('POST /session', { body: credentials, as: 'nobody' }));
  const password = { currentPassword: 'a long password', password: 'a longer password' };
  headersOf.session = cookieOf(await send('POST /me/password', { body: password, as: 'session' }));
  await ok('DELETE /session', { as: 'session' });
  expect((await send('GET /me', { as: 'session' })).status).toBe(401);

  const { token } = await ok('POST /invites', { body: { role: 'viewer' } });
  const { id } = await ok('POST /users', { body: { ...account('guest'), token } });
  expect((await ok('PATCH /users/{id}', { params: [id], body: { role: 'curator' } })).role).toBe('curator');
  await ok('DELETE /users/{id}', { params: [id] });
  const invite = { params: [(await ok('POST /invites', { body: { role: 'owner' } })).id] };
  await ok('DELETE /invites/{id}', invite);
  await ok('DELETE /keys/{id}', { params: [(await ok('POST /keys', { body: { name: 'brief' } })).id] });
  expect([(await ok('GET /users')).items.length, (await ok('GET /invites')).items]).toEqual([3, []]);
});

test('a script can crawl, report and compare a site, and only a curator’s pages get its saved access', async () => {
  const wait = { wait: 90 };
  const saved = await ok('POST /access', { body: { url: small.origin, access: { basicAuth: 'guest:hunter2' } } });
  expect((await ok('GET /access')).items).toEqual([{ ...saved, kinds: ['basicAuth'] }]);
  const paste = (as) => ok('POST /predictions', { query: wait, body: { url: small.origin }, as });
  expect((await paste('curator')).capture).toMatchObject({ status: 'ok', httpStatus: 200, device: 'desktop' });
  const refused = await paste('viewer');
  expect(refused.capture).toMatchObject({ status: 'http-error', httpStatus: 401 });

  const crawled = async (corpus, maxPages) => {
    const { id } = await ok('POST /crawls', { body: { url: small.origin, corpus, maxPages, preview: true } });
    const reaches = (state) =>
      until(async () => (await ok('GET /crawls/{id}', { params: [id] })).state === state, state);
    await reaches('preview');
    await ok('POST /crawls/{id}/resume', { params: [id] });
    await reaches('done');
    return id;
  };
  const old = { params: ['Old'] };
  await crawled('Old', 3);
  const crawl = { params: [await crawled('New', 2)] };
  const { templates, groupsVersion } = (await ok('GET /corpora/{corpus}/report', { ...old, query: wait })).result;
  const groups = templates[0].pages.map((id) => [id]);
  await ok('POST /corpora/{corpus}/groups', { ...old, body: { groups, version: groupsVersion } });
  expect((await ok('GET /corpora/{corpus}/report', { ...old, query: wait })).result.templates).toHaveLength(3);
  await ok('DELETE /corpora/{corpus}/groups', old);
  expect(await ok('GET /corpora/{corpus}/report/export', old)).toMatch(/^<!doctype html>.*data:image\/jpeg/s);

  const changes = async (query) =>
    (await ok('GET /corpora/{corpus}/comparison', { ...old, query: { ...wait, ...query } })).result.pages.map(
      ({ change }) => change,
    );
  const done = ({ id }) => until(async () => (await ok('GET /imports/{id}', { params: [id] })).state === 'done');
  expect(await changes({ with: 'New' })).toEqual(['gone', 'same', 'same']);
  await done((await ok('POST /corpora/{corpus}/comparison/checks', { ...old, body: { with: 'New' } })).list);
  expect(await changes({ with: 'New' })).toEqual(['same', 'same', 'same']);
  await done(await ok('POST /corpora/{corpus}/capture', old));
  expect(await ok('GET /corpora/{corpus}/comparison/export', { ...old, query: { format: 'csv' } })).toContain(
    '/a,same,0,0',
  );
  const approval = await ok('POST /corpora/{corpus}/approvals', { ...old, body: {} });
  expect((await ok('GET /corpora/{corpus}/approvals', old)).items).toEqual([approval]);
  const watch = await ok('POST /corpora/{corpus}/watch', { ...old, body: { schedule: 'weekly' } });
  expect(await ok('GET /corpora/{corpus}/watch', old)).toEqual({ watch });
  await ok('DELETE /corpora/{corpus}/watch', old);

  await ok('PATCH /farm', { body: { paused: true } });
  await ok('POST /crawls/{id}/resume', { ...crawl, body: { maxPages: 3 } });
  expect((await ok('POST /crawls/{id}/pause', crawl)).state).toBe('paused');
  expect((await ok('POST /crawls/{id}/cancel', crawl)).state).toBe('stopped');
  await ok('PATCH /farm', { body: { paused: false } });
  expect((await ok('GET /crawls')).items.map(({ corpusName }) => corpusName)).toEqual(['New', 'Old']);
  await ok('DELETE /access/{id}', { params: [saved.id] });
  for (const name of ['Old', 'New']) await ok('DELETE /corpora/{corpus}', { params: [name] });
  await open.db.capture.deleteMany();
});

test('a script can do all that the screens do', async () => {
  const corpus = { params: ['Scripted / corpus'] };
  const wait = { wait: 90 };
  const importDone = (id, state = 'done') =>
    until(async () => (await ok('GET /imports/{id}', { params: [id] })).state === state, state);
  await ok('POST /corpora', { body: { name: 'Scripted' } });
  await ok('PATCH /corpora/{corpus}', { params: ['scripted'], body: { name: corpus.params[0], method: 'layout' } });
  const spare = await ok('POST /corpora/{corpus}/categories', { ...corpus, body: { name: 'spare' } });
  await ok('PATCH /categories/{id}', { params: [spare.id], body: { description: 'Not needed.' } });
  await ok('DELETE /categories/{id}', { params: [spare.id] });
  const { items: events } = await ok('GET /corpora/{corpus}/categories/history', corpus);
  expect(events.map(({ action }) => action)).toEqual(['delete', 'describe', 'create']);

  const rows = ['article', 'product'].flatMap((genre) =>
    samplePaths(genre)
      .slice(0, 4)
      .map((page, n) => `${site.origin}${page},${n < 3 ? genre : ''},${genre}${n}`),
  );
  const text = ['url,category,site', ...rows, 'junk,,', `${site.origin}/gone,,`].join('\n');
  const imported = {
    params: [(await ok('POST /corpora/{corpus}/imports', { ...corpus, body: { text, preview: true } })).id],
  };
  await importDone(imported.params[0], 'preview');
  await ok('POST /imports/{id}/confirm', imported);
  await importDone(imported.params[0]);
  expect((await ok('GET /imports/{id}/rejections', imported)).items).toMatchObject([{ row: 10 }]);
  expect(await ok('GET /imports/{id}/rejections/export', imported)).toContain('10,junk,');
  expect((await ok('GET /imports/{id}/failures', imported)).items).toMatchObject([{ outcome: 'http-error' }]);
  for (const route of ['POST /imports/{id}/apply-conflicts', 'POST /imports/{id}/cancel'])
    expect((await ok(route, imported)).state).toBe('done');
  expect(await ok('GET /metrics')).toContain('pagekin_pages_failed{outcome="http-error"} 1');

  const first = await ok('GET /corpora/{corpus}/pages', { ...corpus, query: { limit: 5 } });
  const rest = await ok('GET /corpora/{corpus}/pages', { ...corpus, query: { cursor: first.next } });
  expect([first.items.length, rest.items.length, rest.next]).toEqual([5, 4, null]);
  const queue = (await ok('GET /corpora/{corpus}/review', { ...corpus, query: wait })).result;
  expect(queue.map(({ suggestion }) => suggestion.category.name).sort()).toEqual(['article', 'product']);
  expect((await ok('GET /corpora/{corpus}/guesses', { ...corpus, query: wait })).result.categories).toHaveLength(2);
  const drawn = await ok('POST /corpora/{corpus}/spot-check', { ...corpus, body: {} });
  expect(await ok('GET /corpora/{corpus}/spot-check', corpus)).toEqual({ spotCheck: { ...drawn, pages: 2 } });
  const nothing = { ...corpus, body: { site: 'no such site' } };
  expect((await ok('POST /corpora/{corpus}/guesses/accept', nothing)).undo).toEqual([]);
  expect((await ok('GET /corpora/{corpus}/groups', { ...corpus, query: wait })).result.groups).toHaveLength(2);
  const map = (await ok('GET /corpora/{corpus}/map', { ...corpus, query: wait })).result;
  expect([map.places.length, map.unrendered, map.leftOut]).toEqual([8, 1, 0]);
  const group = await ok('GET /corpora/{corpus}/groups/export', { ...corpus, query: { containing: queue[0].page.id } });
  expect(queue.map(({ page }) => group.includes(page.url))).toEqual([true, false]);
  const { pageType } = queue[0].page;
  const typeNow = async () =>
    (await ok('GET /corpora/{corpus}/page-types', corpus)).items.find(({ name }) => name === pageType.name);
  await ok('POST /corpora/{corpus}/suggestions', { ...corpus, body: { pageTypes: [pageType.name] } });
  expect((await typeNow()).suggestedAs.name).toBe(queue[0].suggestion.category.name);
  await ok('DELETE /corpora/{corpus}/suggestions', { ...corpus, query: { pageType: pageType.name } });
  expect((await typeNow()).suggestedAs).toBeNull();
  const typical = await ok('GET /page-types/histograms', { query: { ...wait, pageType: pageType.name } });
  expect(typical.result.anglogram.A).toHaveLength(36);
  const [{ page, suggestion }] = queue;
  const labelling = {
    ...corpus,
    body: { pages: [{ id: page.id, version: page.version }], category: suggestion.category.name },
    as: 'curator',
  };
  await ok('POST /corpora/{corpus}/labels', labelling);
  expect((await send('POST /corpora/{corpus}/labels', labelling)).status).toBe(409);
  expect((await ok('GET /corpora/{corpus}/history', corpus)).items[0].actor).toBe('curator');
  for (const action of ['delete', 'restore', 'capture'])
    expect(await ok(`POST /corpora/{corpus}/pages/${action}`, { ...corpus, body: { pages: [page.id] } })).toEqual({
      pages: 1,
    });
  const cover = await until(async () =>
    (await ok('GET /pages/{id}', { params: [page.id] })).captures.find(
      ({ id, status }) => id !== page.cover && status === 'ok',
    ),
  );
  expect(
    (await ok('GET /captures/{id}/changes', { params: [cover.id], query: { ...wait, since: page.cover } })).result
      .score,
  ).toBe(0);
  expect((await ok('GET /corpora/{corpus}/changes', { ...corpus, query: wait })).result).toHaveLength(1);
  expect((await ok('GET /pages/{id}/neighbours', { params: [page.id], query: wait })).result).toHaveLength(7);
  expect((await ok('GET /corpora/{corpus}/health', { ...corpus, query: wait })).result.thin.length).toBeGreaterThan(0);

  const { items: pair } = await ok('GET /corpora/{corpus}/pages', { ...corpus, query: { limit: 2 } });
  const keep = pair.map(({ id, version }) => ({ id, version }));
  expect(await ok('POST /corpora/{corpus}/duplicates/settle', { ...corpus, body: { keep } })).toEqual({ pages: 0 });

  const upload = await ok('POST /uploads', {
    query: { name: 'saved.html' },
    body: fs.readFileSync(path.join(SAMPLES, 'try/product.html')),
    as: 'viewer',
  });
  const prediction = await ok('POST /predictions', {
    query: wait,
    body: { upload, corpus: corpus.params[0] },
    as: 'viewer',
  });
  expect(prediction.answer).toMatchObject({
    category: 'product',
    method: 'layout',
    pageType: { name: 'product' },
    notes: [],
  });
  const modelFile = await ok('GET /corpora/{corpus}/model/export', { ...corpus, query: wait, as: 'viewer' });
  expect(JSON.parse(modelFile)).toMatchObject({ format: 'pagekin-model', method: 'layout' });
  const result = { params: [prediction.id] };
  for (const part of ['histograms', 'triangles', 'colours', 'blocks', 'zones', 'records', 'content'])
    expect((await ok(`GET /captures/{id}/${part}`, { ...result, query: wait })).status).toBe('ready');
  const byColour = { ...result, query: { ...wait, by: 'colour', limit: 3 } };
  expect((await ok('GET /predictions/{id}/neighbours', byColour)).result).toHaveLength(3);
  for (const part of ['', '/screenshot', '/thumbnail']) await ok(`GET /captures/{id}${part}`, result);
  expect((await ok('POST /predictions/{id}/accept', { ...result, body: { category: 'product' } })).name).toBe(
    'saved.html',
  );

  const gone = { params: [(await ok('POST /predictions', { query: wait, body: { url: `${site.origin}/gone` } })).id] };
  await ok('POST /captures/{id}/retry', { ...gone, body: { keepAnyway: true } });
  expect((await ok('GET /predictions/{id}', { ...gone, query: wait })).capture).toMatchObject({
    status: 'ok',
    notes: ['kept-anyway'],
  });

  expect((await ok('GET /predictions/{id}/earlier', { ...gone, query: wait })).result).toMatchObject([
    { id: prediction.id },
  ]);

  const batch = { params: [(await ok('POST /batches', { body: { uploads: [upload], text: '=1+1' } })).id] };
  await importDone(batch.params[0]);
  expect((await ok('GET /batches/{id}/answers', batch)).items).toMatchObject([
    { outcome: 'bad-url' },
    { category: 'product' },
  ]);
  expect(await ok('POST /imports/{id}/retry', batch)).toEqual({ pages: 0 });
  expect(await ok('GET /batches/{id}/export', batch)).toContain(",'=1+1,bad-url");

  const run = { params: [(await ok('POST /corpora/{corpus}/evaluations', { ...corpus, body: {} })).id] };
  expect((await ok('GET /evaluations/{id}', { ...run, query: wait })).report).toMatchObject({
    protocol: 'by-site',
    total: 8,
  });
  expect((await ok('GET /evaluations/{id}/pages', run)).items).toHaveLength(8);
  expect(await ok('GET /evaluations/{id}/export', run)).toContain('truth,predicted article,predicted product');
  for (const route of ['', '/evaluations']) await ok(`GET /corpora/{corpus}${route}`, corpus);
  await ok('DELETE /evaluations/{id}', run);
  const exported = await send('GET /corpora/{corpus}/export', corpus);
  expect(exported.headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''Scripted-corpus.csv");

  await ok('PATCH /farm', { body: { paused: true } });
  expect(await ok('POST /farm/retry', { body: { outcome: 'http-error' } })).toEqual({ pages: 1 });
  await ok('POST /samples/predictions', { body: { genre: 'forum' } });
  await ok('POST /samples');
  for (const list of ['corpora', 'predictions', 'imports', 'farm', 'health', 'openapi.json']) await ok(`GET /${list}`);
  await ok('DELETE /corpora/{corpus}', corpus);
  const before = '2020-01-01T00:00:00Z';
  const { digest } = await ok('GET /farm/results', { query: { before } });
  expect(await ok('DELETE /farm/results', { query: { before, digest } })).toEqual({ results: 0 });

  expect(
    ROUTES.map(({ method, path: template }) => `${method} ${template}`).filter((route) => !answered.has(route)),
  ).toEqual([]);
});

test('every route is guarded, for each role and for nobody', async () => {
  for (const { method, path: template } of ROUTES) {
    const route = `${method} ${template}`;
    const least = OPEN_TO_ALL.includes(route)
      ? 'nobody'
      : FOR_OWNERS.test(route)
        ? 'owner'
        : (method === 'GET' && route !== 'GET /access') || CHANGES_BY_VIEWERS.includes(route)
          ? 'viewer'
          : 'curator';
    const everyone = ['nobody', ...ROLES];
    for (const as of everyone) {
      const { status } = await send(route, { as, body: method === 'GET' ? undefined : '{ not JSON' });
      const allowed = everyone.indexOf(as) >= everyone.indexOf(least);
      if (allowed) expect([401, 403, 500], `${route} as ${as}`).not.toContain(status);
      else expect(status, `${route} as ${as}`).toBe(as === 'nobody' ? 401 : 403);
    }
  }
});

test('every screen sends nobody to sign in, and nothing is served outside the table of routes', async () => {
  const files = fs.readdirSync(path.join(ROOT, 'app'), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const screens = files
    .filter((file) => path.basename(file) === 'page.tsx')
    .map((file) => path.join('/', path.dirname(file)));
  expect(screens.length).toBeGreaterThan(15);
  for (const screen of screens.filter((name) => !OPEN_SCREENS.includes(name))) {
    const response = await fetch(server.url + screen.replace(/\[\w+\]/g, 'unknown'), { redirect: 'manual' });
    expect(response.headers.get('location'), screen).toMatch(/^\/sign-in/);
  }
  expect(files.filter((file) => path.basename(file) === 'route.ts' && !file.includes('/_'))).toEqual([
    'api/v1/[...path]/route.ts',
  ]);
  expect(
    files.filter((file) => /['"]use server['"]/.test(fs.readFileSync(path.join(ROOT, 'app', file), 'utf8'))),
  ).toEqual([]);
});

test.each([
  ['POST /corpora', { body: { name: ' ' } }, '“name” must not be empty.'],
  ['POST /corpora', { body: { name: 'a', colour: 'red' } }, 'colour'],
  ['POST /corpora', { body: { name: 'a\0b' } }, 'NUL'],
  ['POST /corpora', { body: '{"name":' }, 'not JSON'],
  ['GET /predictions', { query: { limit: 'many' } }, '“limit” must be a whole number from 1 to 1000.'],
  ['GET /page-types/histograms', { query: { pageType: 'blog' } }, '“pageType”'],
  ['GET /pages/{id}', { params: ['\0'] }, 'path'],
])('%s refuses %j, and names the cause', async (route, options, cause) => {
  expect((await send(route, options)).value).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
});

test('a body past its limit is refused before it is sent', async () => {
  const statuses = ['corpora', 'uploads?name=large'].map(async (route) => {
    const request = http
      .request(`${server.url}/api/v1/${route}`, {
        method: 'POST',
        headers: { ...headersOf.owner, 'content-length': 2e9 },
      })
      .on('error', () => {});
    const { statusCode } = await new Promise((resolve) => request.on('response', resolve).write('{'));
    request.destroy();
    return statusCode;
  });
  expect(await Promise.all(statuses)).toEqual([413, 413]);
});

test.each([
  ['POST /session', { body: { email: 'curator@example.test', password: 'a wrong guess' }, as: 'nobody' }, 10],
  ['POST /predictions', { body: {}, as: 'viewer' }, 40],
])('%s is rate limited', async (route, options, limit) => {
  // Twice the limit, since a minute may end part-way.
  const responses = await Promise.all(Array.from({ length: 2 * limit + 1 }, () => send(route, options)));
  expect(Number(responses.find(({ status }) => status === 429).headers.get('retry-after'))).toBeGreaterThan(0);
});
