// Saved pages as other tools write them.
import { randomBytes } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { notesOn } from '@/lib/formats/saved';
import { htmlOf } from '@/lib/formats/saved/text';
import { boxOf, ok, textOf, useSite } from '../../render/support';
import { html, linked, onDisk, open, openSaved, record, response, warc, zip } from './support';

const URL = 'https://weir.test/story';
const PAGE = html('Grüße');
const LINK = '<link rel="stylesheet" href="/a.css">';
const site = useSite();
const render = async (page) => ok(await site.renderer.render({ kind: 'saved', ...(await page.replay()) }));
const markupOf = async (page) => htmlOf(await page.replay()).html;

describe('a page that an archive holds in part', () => {
  const long = html(`Start ${randomBytes(60_000).toString('hex')}`);
  const half = (bytes) => bytes.subarray(0, bytes.length / 2);
  test.each([
    ['gzip', response(URL, half(gzipSync(long)), { 'Content-Encoding': 'gzip' })],
    ['Brotli', response(URL, half(brotliCompressSync(long)), { 'Content-Encoding': 'br' })],
    ['bare deflate', response(URL, half(deflateRawSync(long)), { 'Content-Encoding': 'deflate' })],
    ['chunks', response(URL, `fffff\r\n${long.slice(0, 900)}`, { 'Transfer-Encoding': 'chunked' })],
    ['a short body', response(URL, long.slice(0, 900), { 'Content-Length': long.length })],
    [
      'WARC-Truncated',
      record('resource', URL, long.slice(0, 900), { 'Content-Type': 'text/html', 'WARC-Truncated': 'length' }),
    ],
  ])('gives that part, with a note: %s', async (_, bytes) => {
    const [page] = (await open({ 'a.warc': bytes })).pages;
    expect(await markupOf(page)).toContain('<p id="text">Start ');
    expect(notesOn(page.contentType)).toEqual(['file-cut']);
  });

  test('and its render says so', async () => {
    const { pages } = await open({
      'a.warc': response(URL, 'fffff\r\n<p>The start of it', { 'Transfer-Encoding': 'chunked' }),
    });
    expect((await render(pages[0])).notes).toEqual(['file-cut']);
  });
});

describe('WARC', () => {
  test.each([
    ['no content type', record('response', URL, `HTTP/1.1 200 OK\r\n\r\n${PAGE}`), URL],
    [
      'early hints',
      record(
        'response',
        URL,
        `HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n${PAGE}`,
      ),
      URL,
    ],
    [
      'no scheme',
      record('resource', 'www.weir.test/index.html', PAGE, { 'Content-Type': 'text/html' }),
      'http://www.weir.test/index.html',
    ],
  ])('a record with %s is a page', async (_, bytes, url) => {
    const { pages } = await open({ 'a.warc': bytes });
    expect([pages[0].url, await markupOf(pages[0]), notesOn(pages[0].contentType)]).toEqual([url, PAGE, []]);
  });

  test('a page under a name that is no URL, and one that a WACZ only lists, are named', async () => {
    const listed = ['story', 'gone', 'absent']
      .map((path) => JSON.stringify({ url: `https://weir.test/${path}` }))
      .join('\n');
    const records = warc(
      response(URL, PAGE),
      response('https://weir.test/gone', PAGE, { status: 404 }),
      record('resource', 'file:///a.html', PAGE, { 'Content-Type': 'text/html' }),
    );
    const { pages, problems } = await open({
      'a.wacz': await zip({ 'pages/pages.jsonl': listed, 'archive/a.warc': records }),
    });
    expect(pages).toHaveLength(1);
    expect(problems.map(({ name, reason }) => `${name} ${reason}`)).toEqual([
      expect.stringMatching(/a\.html .*not a web address/),
      expect.stringMatching(/gone .*status 404/),
      expect.stringMatching(/absent .*no web page/),
    ]);
  });

  test('what React streamed takes the place of “Loading…”', async () => {
    const body = `<main><!--$?--><template id="B:0"></template><p>Loading…</p><!--/$--><p>After</p></main>
      <div hidden id="S:0"><h1>The story</h1><template id="P:1"></template></div><div hidden id="S:1"><p>goes on</p></div>`;
    expect(textOf(await render((await open({ 'a.warc': response(URL, body) })).pages[0]))).toBe(
      'The story goes on After',
    );
  });

  test.each([
    ['crawl.warc.zst', Buffer.from('28b52ffd0458', 'hex'), /Zstandard.*zstd -d/],
    ['crawl.arc.gz', gzipSync('filedesc://crawl.arc 0.0.0.0 20080430204825 text/plain 76\n'), /ARC files/],
  ])('%s is refused by name', async (name, bytes, reason) =>
    expect((await open({ [name]: bytes })).problems[0].reason).toMatch(reason),
  );
});

describe('HAR', () => {
  const entry = (url, content, more = {}) => ({
    startedDateTime: '2025-03-14T10:00:00Z',
    request: { method: 'GET', url, headers: [] },
    response: { status: 200, content, ...more },
  });
  const har = (...entries) => `\ufeff${JSON.stringify({ log: { version: '1.2', entries } }, null, 2)}`;

  test('gives its pages, with their resources and dates', async () => {
    const { pages, problems } = await open({
      'a.har': har(
        entry('https://weir.test/old', {}, { status: 301, redirectURL: '/story' }),
        entry(URL, { mimeType: 'text/html; charset=iso-8859-1', text: PAGE }),
        entry('https://weir.test/a.css', { mimeType: 'text/css', encoding: 'base64', text: btoa('p{}') }),
        entry('https://weir.test/blocked', {}, { status: 0 }),
        entry('https://weir.test/earlier', { mimeType: 'text/html' }),
      ),
    });
    expect(pages).toMatchObject([{ url: URL, date: new Date('2025-03-14T10:00:00Z') }]);
    expect([await markupOf(pages[0]), await linked(pages[0], '/a.css')]).toEqual([PAGE, 'p{}']);
    expect(problems).toMatchObject([
      { name: 'a.har/https://weir.test/earlier', reason: expect.stringContaining('with content') },
    ]);
  });

  test('that is cut short says so', async () =>
    expect((await open({ 'a.har': har(entry(URL, {})).slice(0, -9) })).problems[0].reason).toMatch(
      /HAR file is damaged or cut short/,
    ));
});

describe('SingleFile', () => {
  const files = {
    'index.html': html('Story', '<link rel="stylesheet" href="stylesheet_0.css">'),
    'stylesheet_0.css': 'p{}',
    'frames/0/index.html': html('Advert'),
    'manifest.json': JSON.stringify({ originalUrl: URL, archiveTime: '2025-03-14T10:00:00Z' }),
  };
  const wrapped = async () =>
    Buffer.concat([
      Buffer.from('<!DOCTYPE html><html data-sfz><body>Please wait…<!--'),
      await zip(files),
      Buffer.from('--></html>'),
    ]);

  test.each([
    ['story.zip', () => zip(files)],
    ['story.zip.html', wrapped],
  ])('%s is one page', async (name, bytes) => {
    const { pages } = await open({ [name]: await bytes() });
    expect(pages).toMatchObject([{ name, url: URL, date: new Date('2025-03-14T10:00:00Z') }]);
    expect([await markupOf(pages[0]), await linked(pages[0], 'stylesheet_0.css')]).toEqual([
      files['index.html'],
      'p{}',
    ]);
  });

  test('one that is cut short is not taken for its wrapper', async () =>
    expect(await open({ 'a.html': (await wrapped()).subarray(0, 300) })).toMatchObject({
      pages: [],
      problems: [{ reason: expect.stringContaining('cut short') }],
    }));
});

test('a zip whose packed bytes are damaged from the start is a problem, not a crash', async () => {
  const bytes = await zip({ 'a.html': PAGE, 'list.csv': 'file\na.html' });
  bytes.fill(0xff, 36, 60);
  expect((await open({ 'a.zip': bytes })).problems[0].reason).toMatch(/damaged/);
});

describe('mirrors', () => {
  const mirror = {
    'copy/weir.test/index.html': html('Home', `${LINK}<link rel="stylesheet" href="../cdn.test/b.css%3Fv=1">`),
    'copy/weir.test/news/story.html': html('Story', '<link rel="canonical" href="http://weir.test/news/story">'),
    'copy/weir.test/list.php?page=2.html': html('List', '<link rel="canonical" href="http://weir.test/other">'),
    'copy/weir.test/a.css': 'p{width:500px}',
    'copy/cdn.test/b.css?v=1': 'p{height:70px}',
  };
  const URLS = ['https://weir.test/', 'https://weir.test/list.php?page=2', 'http://weir.test/news/story'];

  test('wget’s gives URLs and dates by its files, and replays links of every form', async () => {
    const root = onDisk(mirror);
    utimesSync(join(root, 'copy/weir.test/index.html'), 0, new Date('2025-03-14T10:00:00Z'));
    const { pages } = await openSaved([{ name: 'copy', path: join(root, 'copy') }]);
    expect(pages.map(({ url }) => url)).toEqual(URLS);
    expect(pages[0].date).toEqual(new Date('2025-03-14T10:00:00Z'));
    expect(boxOf(await render(pages[0]), 'text')).toMatchObject({ width: 500, height: 70 });
  });

  test('so does its zip', async () =>
    expect((await open({ 'copy.zip': await zip(mirror) })).pages.map(({ url }) => url)).toEqual(URLS));

  test('HTTrack’s gives them by its comments, and its own files are no pages', async () => {
    const comment =
      "<!-- Mirrored from weir.test/story by HTTrack Website Copier/3.x [XR&CO'2014], Fri, 14 Mar 2025 10:00:00 GMT -->";
    const files = {
      'p/index.html': '<html><title>Local index - HTTrack Website Copier</title>',
      'p/hts-cache/new.zip': await zip({ 'a.html': PAGE }),
      'p/weir.test/story4658.html': html('Story', comment),
    };
    expect((await open(files, ['p'])).pages).toMatchObject([{ url: URL, date: new Date('2025-03-14T10:00:00Z') }]);
  });

  test.each([
    ['site/blog/page/2', null],
    ['site/2024/05', null],
    ['site/2024_05', null],
    ['site/docs/1.4', null],
    ['site/docs/1.4.2', null],
    ['site/24.05.01.09', null],
    ['site/weir.test/page/2', 'https://weir.test/page/2/'],
    ['site/192.0.2.7+8080/2', 'https://192.0.2.7:8080/2/'],
  ])('a folder with a number for a name is no host: %s', async (folder, url) =>
    expect((await open({ [`${folder}/index.html`]: PAGE }, ['site'])).pages).toMatchObject([{ url }]),
  );

  test('a folder that only has a dot in its name is none', async () =>
    expect(
      (await open({ 'a/v1.2/index.html': PAGE, 'a/shop.com/saved.html': html('Other') }, ['a'])).pages.map(
        ({ url }) => url,
      ),
    ).toEqual([null, null]));
});

test.each([
  ['ASCII that declares UTF-16', Buffer.from(html('Plain words', '<meta charset="utf-16">')), 'Plain words'],
  [
    'UTF-8 with a stray byte',
    Buffer.concat([Buffer.from(`${html('Grüße aus Köln', '<meta charset="utf-8">')}<!--`), Buffer.from([0xe9])]),
    'Grüße aus Köln',
  ],
])('%s reads as in a browser', async (_, bytes, text) => {
  for (const files of [{ 'a.html': bytes }, { 'a.warc': response(URL, bytes) }])
    expect(textOf(await render((await open(files)).pages[0]))).toBe(text);
});
