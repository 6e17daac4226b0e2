// Writes a small data directory, a backup and a model file with this version, for test/upgrade to open in every later one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { startFixtureServer } from '@/test/support/fixture-server';
import { call, pagekin, ROOT, scratchDir, serve } from '@/test/support/pagekin';
import { until } from '@/test/support/processes';

const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8')) as { version: string };
const folder = path.join(ROOT, 'test/upgrade', version);
// This fails where the folder exists: what a release wrote is never replaced.
fs.mkdirSync(folder);

const secretKey = 'a key that protects only made-up cookies';
const env = { PAGEKIN_DATA: scratchDir(), PAGEKIN_SECRET_KEY: secretKey };
const page = (title: string): string =>
  `<title>${title}</title><nav><a href="/">Home</a> <a href="/about">About</a> <a href="/gone">Archive</a></nav><h1>${title}</h1>`;
const blog = await startFixtureServer({ '/': page('A small blog'), '/about': page('About this blog') });
const { url, stop } = await serve(env, '--allow-host', blog.host);
const corpus = `/corpora/${(await call(url, 'POST', '/samples')).id}`;
await until(async () => (await call(url, 'GET', '/imports')).items[0].state === 'done');
const [first, second] = (await call(url, 'GET', `${corpus}/pages`)).items;
await call(url, 'POST', `${corpus}/labels`, { pages: [{ id: first.id, version: first.version }], category: null });
await call(url, 'POST', `${corpus}/pages/delete`, { pages: [second.id] });
const prediction = `/predictions/${(await call(url, 'POST', '/samples/predictions', { genre: 'product', corpus: 'Sample pages' })).id}`;
const evaluation = `/evaluations/${(await call(url, 'POST', `${corpus}/evaluations`, {})).id}`;
for (const job of [prediction, evaluation]) await call(url, 'GET', `${job}?wait=100`);

const crawl = `/crawls/${(await call(url, 'POST', '/crawls', { url: blog.origin, corpus: 'Blog' })).id}`;
await until(async () => (await call(url, 'GET', crawl)).state === 'done');
const list = (await call(url, 'POST', '/batches', { text: `${blog.origin}/about`, render: 'never' })).id;
await until(async () => (await call(url, 'GET', `/imports/${list}`)).state === 'done');

// A sampled crawl with access, a second run of it, an approval, and a page of no category.
const members = ['--corpus', 'Members', '--server', url];
await run(['site', blog.origin, '--render', 'sample', '--cookie', 'session=made-up', ...members]);
await run(['capture', ...members]);
await run(['compare', '--approve', ...members]);
const [{ id, version: seen }] = (await call(url, 'GET', '/corpora/Members/pages')).items;
await call(url, 'POST', '/corpora/Members/labels', { pages: [{ id, version: seen }], category: 'None of these' });
await run(['access', 'save', blog.origin, '--cookie', 'session=made-up', '--server', url]);
await blog.close();
await run(['model', 'export', '--corpus', 'Sample pages', '--output', path.join(folder, 'samples.pagekin-model')]);

const answers: Record<string, unknown> = {};
const kept = [
  '/corpora',
  '/imports',
  `${corpus}/pages`,
  `${corpus}/pages?show=deleted`,
  `${corpus}/history`,
  `/pages/${first.id}`,
  prediction,
  evaluation,
  `${evaluation}/pages`,
  crawl,
  '/corpora/Blog/pages',
  `/batches/${list}/answers`,
  '/corpora/Members/pages',
  '/corpora/Members/approvals',
  `/pages/${id}`,
  '/access',
];
for (const route of kept) answers[route] = await call(url, 'GET', route);
await stop();

const account = { email: 'owner@example.test', password: 'a long password' };
await run(['user', 'add', account.email, '--password-stdin'], account.password);
await run(['backup', path.join(folder, 'pagekin.backup')]);
// A later release may revise page types and a crawl's forecast, and a worker may yet fill in a page's guess.
const lasting = (key: string, value: unknown): unknown =>
  key.startsWith('pageType') || key === 'secsIf' || (key === 'predicted' && value === null) ? undefined : value;
fs.writeFileSync(path.join(folder, 'expected.json'), JSON.stringify({ account, secretKey, answers }, lasting));

// Postgres's template databases are near copies of each other, which only a wide window sees.
const tar = execFileSync('tar', ['-c', '-C', env.PAGEKIN_DATA, 'database'], { maxBuffer: 1 << 30 });
const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
fs.writeFileSync(path.join(folder, 'data.tar.br'), brotliCompressSync(tar, { params }));
fs.rmSync(env.PAGEKIN_DATA, { recursive: true });

async function run(args: string[], input?: string): Promise<void> {
  const { code, stderr } = await pagekin(args, env, input);
  if (code !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
}
