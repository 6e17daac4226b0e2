import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digest, gzippedWarc, html, linked, open, record, response, warc, zip } from './support';

const TEXT = 'The water comes in twice a day, and the birds follow it out again.';
const PAGE = html(TEXT);
const CSS = 'p{color:red}';
const urlsOf = ({ pages }: Awaited<ReturnType<typeof open>>) => pages.map(({ url }) => url);
const revisit = (url: string, body: string, type: string) =>
  record('revisit', url, `HTTP/1.1 200 OK\r\nContent-Type: ${type}\r\n\r\n`, {
    'WARC-Payload-Digest': digest(body),
    'WARC-Date': '2024-05-01T10:00:00Z',
  });

test.each([
  ['plain', warc],
  ['gzipped by record', gzippedWarc],
  ['gzipped whole', (...records: Buffer[]) => gzipSync(warc(...records))],
])('a %s archive gives all its pages, each with its date and the styles of that time', async (_, pack) => {
  const day = (date: string) => [
    response('https://news.test/', html(date), { date }),
    response('https://news.test/s.css', `/*${date}*/`, { date }),
  ];
  const { pages, problems } = await open({
    upload: pack(record('warcinfo', '', 'software: none'), ...day('2024-03-01'), ...day('2024-04-01')),
  });
  expect([pages.map(({ date }) => date?.toISOString()), problems]).toEqual([
    ['2024-03-01T10:00:00.000Z', '2024-04-01T10:00:00.000Z'],
    [],
  ]);
  expect([await linked(pages[0], 's.css'), await linked(pages[1], 's.css')]).toEqual([
    '/*2024-03-01*/',
    '/*2024-04-01*/',
  ]);
});

test('errors, redirects, frames, fragments and repeats are not pages', async () => {
  const opened = await open({
    upload: warc(
      response('https://news.test/gone', PAGE, { status: 404 }),
      response('http://news.test/', '', { status: 301, Location: 'https://news.test/' }),
      response('<https://news.test/>', html(`${TEXT}<iframe src="/frame"></iframe>`)),
      response('https://news.test/frame', PAGE),
      response('https://news.test/fragment', `<li>${TEXT}</li>`),
      response(
        'https://ads.test/pixel',
        html('<script>track("a long line of script, which is not text at all")</script>'),
      ),
      record('request', 'https://ads.test/pixel', 'GET /pixel HTTP/1.1\r\nReferer: https://news.test/\r\n\r\n'),
      response('https://ads.test/untitled', '<!doctype html><script>track()</script>'),
      record('request', 'https://ads.test/log', 'POST /log HTTP/1.1\r\n\r\n'),
      response('https://ads.test/log', '', { status: 302, Location: '/logged' }),
      response('https://ads.test/logged', html('')),
      response('https://app.test/', html('')),
      response('https://video.test/player', PAGE),
      record('request', 'https://video.test/player', 'GET /player HTTP/1.1\r\nSec-Fetch-Dest: iframe\r\n\r\n'),
      response('https://shop.test/', PAGE),
      response('https://shop.test/', PAGE),
    ),
  });
  expect(urlsOf(opened)).toEqual(['https://news.test/', 'https://app.test/', 'https://shop.test/']);
  expect(await linked(opened.pages[1], 'http://news.test/')).toContain(TEXT);
});

const chunked = (bytes: Buffer) =>
  Buffer.concat(
    [bytes.subarray(0, 10), bytes.subarray(10), Buffer.alloc(0)].flatMap((part) => [
      Buffer.from(`${part.length.toString(16)}\r\n`),
      part,
      Buffer.from('\r\n'),
    ]),
  );

test.each([
  ['gzip in chunks', chunked(gzipSync(CSS)), { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' }],
  ['Brotli', brotliCompressSync(CSS), { 'Content-Encoding': 'br' }],
  ['raw deflate', deflateRawSync(CSS), { 'Content-Encoding': 'deflate' }],
  ['encodings that the archiver has undone', CSS, { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' }],
])('a body in %s is read', async (_, body, headers) => {
  const { pages } = await open({
    upload: warc(response('https://news.test/', PAGE), response('https://news.test/s.css', body, headers)),
  });
  expect(await linked(pages[0], 's.css')).toBe(CSS);
});

test('a page whose packed body ends before any of it unpacks is reported', async () => {
  const body = gzipSync(PAGE).subarray(0, 11);
  const { pages, problems } = await open({
    upload: warc(response('https://news.test/', body, { 'Content-Encoding': 'gzip' })),
  });
  expect([pages, problems]).toMatchObject([[], [{ reason: expect.stringContaining('cut short') }]]);
});

test('revisit records resolve from a later file of the import', async () => {
  const may = warc(
    revisit('https://news.test/', PAGE, 'text/html'),
    revisit('https://news.test/v2.css', CSS, 'text/css'),
  );
  const march = warc(response('https://news.test/', PAGE), response('https://news.test/v1.css', CSS));
  const { pages } = await open({ may, march });
  expect(pages.map(({ date }) => date?.getUTCMonth())).toEqual([4, 2]);
  expect([String((await pages[0].replay()).bytes), await linked(pages[0], 'v2.css')]).toEqual([PAGE, CSS]);
  expect((await open({ may })).problems).toMatchObject([
    { name: 'may/https://news.test/', reason: expect.stringContaining('earlier copy') },
  ]);
});

test('an archive of styles serves its sibling, and alone is reported', async () => {
  const styles = warc(response('https://cdn.test/s.css', CSS));
  const { pages, problems } = await open({ pages: warc(response('https://news.test/', PAGE)), styles });
  expect([await linked(pages[0], '//cdn.test/s.css'), problems]).toEqual([CSS, []]);
  expect((await open({ styles })).problems).toMatchObject([{ reason: expect.stringContaining('No saved page') }]);
});

test('a WACZ gives the pages that it lists, in that order', async () => {
  const list = (...urls: string[]) =>
    ['{"format":"json-pages-1.0"}', ...urls.map((url) => JSON.stringify({ url }))].join('\n');
  const wacz = await zip({
    'archive/data.warc.gz': gzippedWarc(
      ...['unlisted', 'extra', 'main'].map((path) => response(`https://news.test/${path}`, PAGE)),
      response('https://news.test/old', '', { status: 302, Location: '/main' }),
    ),
    'pages/extraPages.jsonl': list('https://news.test/extra'),
    'pages/pages.jsonl': list('https://news.test/old'),
    'datapackage.json': '{}',
  });
  const expected = ['https://news.test/main', 'https://news.test/extra'];
  expect(urlsOf(await open({ wacz }))).toEqual(expected);
  expect(urlsOf(await open({ outer: await zip({ 'a.wacz': wacz }) }))).toEqual(expected);
});

test.each([
  ['plain', (each: Buffer) => each],
  ['gzipped', (each: Buffer) => gzipSync(each)],
])('a %s archive cut anywhere says so, and keeps the pages before the cut', async (_, pack) => {
  const [first, second] = ['a', 'b'].map((path) => pack(response(`https://news.test/${path}`, PAGE)));
  const cutAt = fc.integer({ min: 2, max: second.length - 20 });
  await fc.assert(
    fc.asyncProperty(cutAt, async (length) => {
      const opened = await open({ upload: warc(first, second.subarray(0, length)) });
      expect(urlsOf(opened)[0]).toBe('https://news.test/a');
      expect(opened.problems).toMatchObject([{ reason: expect.stringContaining('cut short') }]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('an archive that expands past the limit is stopped there', async () => {
  const padding = gzipSync(record('metadata', 'https://news.test/', Buffer.alloc(2 ** 23)));
  const opened = await open({
    upload: warc(gzipSync(response('https://news.test/', PAGE)), ...Array(100).fill(padding)),
  });
  expect(opened.problems).toMatchObject([{ reason: expect.stringContaining('unpacks to over 256 MiB') }]);
  expect(urlsOf(opened)).toEqual(['https://news.test/']);
});
