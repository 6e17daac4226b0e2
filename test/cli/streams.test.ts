// Whole archives through `extract`: what comes out, where it goes, and what an interruption or damage costs.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { gzippedWarc, onDisk, record, response } from '../formats/saved/support';
import { pagekin, start } from '../support/pagekin';
import { until } from '../support/processes';
import { sampleHtml } from '../support/sample-site';

const GENRES = ['article', 'product', 'forum', 'listing'];
const urlOf = (n) => `https://site${n}.test/page`;
const pages = (count) => Array.from({ length: count }, (_, n) => response(urlOf(n), sampleHtml(GENRES[n % 4])));
const linesIn = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function archive(bytes) {
  const root = onDisk({ 'crawl.warc.gz': bytes });
  const at = (name) => path.join(root, name);
  return { at, extract: ['extract', '--from', at('crawl.warc.gz'), '--render', 'never'] };
}

test('every record is accounted for, and a damaged one costs only itself', async () => {
  const [first, second, third] = pages(3).map((page) => gzipSync(page));
  const others = gzippedWarc(
    record('request', urlOf(5), 'GET / HTTP/1.1\r\n\r\n'),
    response(urlOf(5), '<h1>Not here</h1>', { status: 404 }),
    response(urlOf(6), '', { status: 301, Location: urlOf(0) }),
    response('https://site0.test/a.css', 'p {}'),
  );
  const { extract } = archive(Buffer.concat([first, second.subarray(0, 600), third, others]));
  const { code, lines, stderr } = await pagekin([...extract, '--json']);
  expect(lines.map(({ outcome, genre }) => genre ?? outcome)).toEqual(['article', 'bad-file', 'forum', 'http-error']);
  expect(stderr).toContain('Read 7 records: 2 pages; 1 HTTP error; 1 that could not be read; 1 redirect; 1 picture');
  expect(code).toBe(1);
});

test('a Parquet file holds what the JSON holds', async () => {
  const { at, extract } = archive(gzippedWarc(...pages(4), response(urlOf(9), 'Oops', { status: 500 })));
  const [{ lines }] = await Promise.all([
    pagekin([...extract, '--json']),
    pagekin([...extract, '--output', at('pages.parquet')]),
  ]);
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(at('pages.parquet')) });
  const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_, inner) => inner ?? undefined));
  expect(withoutNulls(rows)).toEqual(withoutNulls(lines));
  expect([lines[1].product.price, lines[2].posts.length, lines[3].records.length].every(Boolean)).toBe(true);
});

test.each([[[]], [['--unordered']]])('a run that is killed resumes, and gives each page once %j', async (flags) => {
  const { at, extract } = archive(gzippedWarc(...pages(300)));
  const [command, unfinished] = [
    [...extract, ...flags, '--output', at('pages.jsonl')],
    at('pages.jsonl.partial/lines.jsonl'),
  ];
  const { child, ended } = start(command, {});
  await until(() => fs.existsSync(unfinished) && fs.statSync(unfinished).size > 0, 'the first line');
  child.kill('SIGSTOP');
  expect((await pagekin(command)).stderr).toContain(`Process ${child.pid} is writing`);
  child.kill('SIGKILL');
  await ended;
  expect(fs.existsSync(at('pages.jsonl'))).toBe(false);
  fs.appendFileSync(unfinished, '{"input":"half a li');

  const { code, stderr } = await pagekin(command);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Resuming')]);
  const lines = linesIn(at('pages.jsonl')).sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  expect(lines.map(({ finalUrl }) => finalUrl)).toEqual(Array.from({ length: 300 }, (_, n) => urlOf(n)));
  expect(fs.readdirSync(at('.')).sort()).toEqual(['crawl.warc.gz', 'pages.jsonl']);
});

test('lines of another run are never mixed in', async () => {
  const { at, extract } = archive(gzippedWarc(...pages(2)));
  fs.mkdirSync(at('pages.jsonl.partial'));
  fs.writeFileSync(at('pages.jsonl.partial/run'), 'another');
  fs.writeFileSync(at('pages.jsonl.partial/lines.jsonl'), '{"input":"old","outcome":"ok"}\n');
  const { stderr } = await pagekin([...extract, '--output', at('pages.jsonl')]);
  expect(stderr).toContain('starts again');
  expect(linesIn(at('pages.jsonl')).map(({ finalUrl }) => finalUrl)).toEqual([urlOf(0), urlOf(1)]);
});

test.each([
  ['pages.csv', 'must end in .jsonl or .parquet'],
  ['missing/pages.jsonl', 'There is no folder'],
])('--output %s is refused before any work', async (name, cause) => {
  const { at, extract } = archive(gzippedWarc(...pages(1)));
  expect(await pagekin([...extract, '--output', at(name)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('a very long page is given whole, and one past the limits is said to be cut', async () => {
  const paragraph = (n) =>
    `<p>Rule ${n} says that <b>every</b> <i>boat</i> <u>must</u> wait for the lock to fill before it moves on.</p>`;
  const rules = `<title>Rules</title><main><h1>Rules</h1>${Array.from({ length: 16_000 }, (_, n) => paragraph(n)).join('')}</main>`;
  const root = onDisk({ 'long.html': rules, 'deep.html': `${paragraph(1)}${'<div>'.repeat(2000)}${paragraph(2)}` });
  for (const render of ['never', 'always']) {
    const { code, stdout } = await pagekin(['extract', `${root}/long.html`, '--render', render, '--timeout', '100']);
    expect([code, stdout.includes('Rule 15999 says')]).toEqual([0, true]);
  }
  const { code, stderr } = await pagekin(['extract', `${root}/deep.html`, '--render', 'never']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('deep.html: ')]);
});
