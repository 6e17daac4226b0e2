// Writes a small data directory and a backup with this version, for test/upgrade to open in every later one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { call, pagekin, ROOT, scratchDir, serve } from '@/test/support/pagekin';
import { until } from '@/test/support/processes';

const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8')) as { version: string };
const folder = path.join(ROOT, 'test/upgrade', version);
// This fails where the folder exists: what a release wrote is never replaced.
fs.mkdirSync(folder);

const env = { PAGEKIN_DATA: scratchDir() };
const { url, stop } = await serve(env);
const corpus = `/corpora/${(await call(url, 'POST', '/samples')).id}`;
await until(async () => (await call(url, 'GET', '/imports')).items[0].state === 'done');
const [first, second] = (await call(url, 'GET', `${corpus}/pages`)).items;
await call(url, 'POST', `${corpus}/labels`, { pages: [{ id: first.id, version: first.version }], category: null });
await call(url, 'POST', `${corpus}/pages/delete`, { pages: [second.id] });
const prediction = `/predictions/${(await call(url, 'POST', '/samples/predictions', { genre: 'product', corpus: 'Sample pages' })).id}`;
const evaluation = `/evaluations/${(await call(url, 'POST', `${corpus}/evaluations`, {})).id}`;
for (const job of [prediction, evaluation]) await call(url, 'GET', `${job}?wait=100`);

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
];
for (const route of kept) answers[route] = await call(url, 'GET', route);
await stop();

const account = { email: 'owner@example.test', password: 'a long password' };
await pagekin(['user', 'add', account.email, '--password-stdin'], env, account.password);
await pagekin(['backup', path.join(folder, 'pagekin.backup')], env);
fs.writeFileSync(path.join(folder, 'expected.json'), JSON.stringify({ account, answers }));

// Postgres's template databases are near copies of each other, which only a wide window sees.
const tar = execFileSync('tar', ['-c', '-C', env.PAGEKIN_DATA, 'database'], { maxBuffer: 1 << 30 });
const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
fs.writeFileSync(path.join(folder, 'data.tar.br'), brotliCompressSync(tar, { params }));
fs.rmSync(env.PAGEKIN_DATA, { recursive: true });
