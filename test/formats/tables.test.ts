import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { CSV_BOM, csvLine } from '@/lib/formats/export';
import { openTable, TABLE_LIMITS } from '@/lib/formats/tables';
import { read, refusal, rejection, save } from './files';

const BODY = 'https://a.test/1,Café\nhttps://b.test/2,Bücher\n';
const CLEAN = `url,category\n${BODY}`;
const PAIRS = [
  ['https://a.test/1', 'Café'],
  ['https://b.test/2', 'Bücher'],
];

test.each(
  Object.entries({
    clean: CLEAN,
    semicolons: CLEAN.replaceAll(',', ';'),
    tabs: CLEAN.replaceAll(',', '\t'),
    'a sep line': `sep=^\n${CLEAN.replaceAll(',', '^')}`,
    'CR line ends': CLEAN.replaceAll('\n', '\r'),
    'a title and blank rows': `Links\nMade in May, by the desk\n,\n\n${CLEAN},\n`,
    'other headings': ` LINK , Genre:\n${BODY}`,
    'an unknown URL heading': `Website,Label\n${BODY}`,
    'a street address': `Address,URL,Label\n${BODY.replaceAll('https', '1 High St,https')}`,
    'no header': BODY,
    'no header, numbered': '1;Café;https://a.test/1\n2;Bücher;https://b.test/2',
    'a repeated header': CLEAN.replace('é\n', 'é\nurl,category\n'),
    quotes: CLEAN.replace(/[^,\n]+/g, '"$&"'),
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'UTF-16, big-endian, unmarked': Buffer.from(CLEAN, 'utf16le').swap16(),
    'Windows-1252': Buffer.from(CLEAN, 'latin1'),
    'Windows-1252, far down': Buffer.from(`url,category\n${' '.repeat(200_000)}\n${BODY}`, 'latin1'),
    gzip: gzipSync(CLEAN),
    'JSON Lines': PAIRS.map(([URL, Label]) => JSON.stringify({ URL, Label, notes: {} })).join('\r\n\r\n'),
  }),
)('%s', async (_name, content) => {
  expect(await read(content)).toMatchObject({ pairs: PAIRS, rejected: [] });
});

test('every role is read, and its heading reported', async () => {
  const { columns, pages } = await read('ID,File,Link,Label,Site,Date,Notes\n007,p/a.html,,news,A,2024-03-01,x');
  expect(columns).toEqual({ id: 'ID', file: 'File', url: 'Link', category: 'Label', site: 'Site', date: 'Date' });
  expect(pages).toEqual([
    { row: 2, id: '007', file: 'p/a.html', url: null, category: 'news', site: 'A', date: new Date('2024-03-01') },
  ]);
});

test('without a header, columns are known by what they hold', async () => {
  expect((await read('p/a.html,https://a.test/,news,a.test,2024-03-01')).pages).toMatchObject([
    { file: 'p/a.html', url: 'https://a.test/', category: 'news', site: 'a.test', date: new Date('2024-03-01') },
  ]);
});

test('a bad row costs only itself, and keeps its line number', async () => {
  const rows = ['a.test,"two\nlines"', 'b.test,"open', `c.test,${'x'.repeat(81)}`, ',news', 'd.test/a,b,news'];
  const { pairs, rejected } = await read(`url,category\n${rows.join('\n')}\ne.test,#N/A\nf.test,"ok"`);
  expect(pairs.map(([, category]) => category)).toEqual(['two lines', 'ok']);
  expect(rejected).toEqual([
    rejection(4, /quotation mark/),
    rejection(5, /longer than 80/),
    rejection(6, /no URL or file/),
    rejection(7, /more cells/),
    rejection(8, /formula/),
  ]);
});

test('bad lines of JSON are rejected', async () => {
  const lines = [
    '{"url":"a.test","id":7}',
    '{"url":',
    '{"url":"a.test","label":["a"]}',
    '{"url":"a.test","link":"b.test"}',
  ];
  const { pages, rejected } = await read(lines.join('\n'));
  expect(pages).toMatchObject([{ url: 'https://a.test', id: '7' }]);
  expect(rejected).toEqual([rejection(2, /not a JSON/), rejection(3, /list/), rejection(4, /“url” and “link”/)]);
});

test.each([
  ['a table in a code fence', '```csv\nurl,category\na.test,news\n```'],
  ['colour codes', 'url,category\na.test,\x1b[32mnews\x1b[0m\n'],
  ['JSON Lines with a fence and comments', '```json\n// pages\n{"url":"a.test","label":"news"}\n# end\n```\n'],
])('pasted text: %s', async (_, content) => {
  expect(await read(content)).toMatchObject({ pairs: [['https://a.test', 'news']], rejected: [] });
});

test('our exports come back with the same names', async () => {
  const names = ['=SUM(A1)', '-', '@home', "'=quoted", "'tis", 'a;b,"c"'];
  const csv = [['url', 'category'], ...names.map((name) => ['https://a.test/a,b', name])].map(csvLine).join('');
  const jsonl = names.map((category) => JSON.stringify({ url: 'https://a.test/a,b', category })).join('\n');
  for (const file of [CSV_BOM + csv, jsonl]) {
    expect((await read(file)).pairs).toEqual(names.map((name) => ['https://a.test/a,b', name]));
  }
});

describe('dates', () => {
  const dated = (dates, options = {}) => read(`url;date\n${dates.map((date) => `a.test;${date}`).join('\n')}`, options);

  test('in any usual spelling', async () => {
    const days = ['2024/3/1', '20240301', '01.03.2024', '1 Mar 2024', 'Friday, March 1st, 2024', '01-Mar-24', '45352'];
    expect((await dated(days)).pages.map(({ date }) => date)).toEqual(days.map(() => new Date('2024-03-01')));
    const times = ['2024-03-01T15:30:00+02:00', '2024-03-01 1:30 PM', '20240301133000'];
    expect((await dated(times)).pages.map(({ date }) => date)).toEqual(times.map(() => new Date('2024-03-01T13:30Z')));
  });

  test('day and month are never guessed', async () => {
    expect((await dated(['01/02/2024', '2024-02-30'])).rejected).toEqual([
      rejection(2, /day or the month first/),
      rejection(3, /cannot be read/),
    ]);
    expect((await dated(['01/02/2024'], { dateOrder: 'mdy' })).pages[0].date).toEqual(new Date('2024-01-02'));
    expect((await dated(['01/02/2024', '13/02/2024'])).pages[0].date).toEqual(new Date('2024-02-01'));
  });
});

test.each([
  [/empty/, '\ufeff \n'],
  [/PDF/, '%PDF-1.7'],
  [/old Excel/, Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  [/not a text file/, Buffer.from('89504e470d0a1a0a0000000d49484452000001', 'hex')],
  [/web page/, '<!doctype html><p>Hello'],
  [/JSON array/, '[{"url":"a.test"}]'],
  [/one whole object/, '{\n"url": "a.test"\n}'],
  [/gzip file is damaged/, gzipSync(CLEAN).subarray(0, 30)],
  [/No column holds URLs/, 'name,category\nsomething,news'],
  [/“URL” and “Link”/, 'URL,Link\na.test,b.test'],
  [/“column 1” and “column 2” could hold the URL/, 'https://a.test/,https://b.test/'],
  [/“column 2” and “column 3” could hold the category/, 'https://a.test/\tA title\tnews'],
])('refuses a file with %s', async (cause, content) => {
  await expect(openTable(save(content))).rejects.toMatchObject(refusal(cause));
});

describe('limits', () => {
  test('on bytes, packed and unpacked', async () => {
    const path = save('');
    truncateSync(path, TABLE_LIMITS.bytes + 1);
    await expect(openTable(path)).rejects.toMatchObject(refusal(/is more than 250 MB/, 'too-large'));
    const packed = Buffer.concat(Array(251).fill(gzipSync(Buffer.alloc(1e6, 'a'))));
    await expect(openTable(save(packed))).rejects.toMatchObject(refusal(/unpacks to/, 'too-large'));
  });

  test('on rows, before any is handed over', async () => {
    const path = save('x\n'.repeat(TABLE_LIMITS.rows + 1));
    await expect(openTable(path)).rejects.toMatchObject(refusal(/500,000 rows/, 'too-large'));
  });
});

test('a sample is spread over the file, in order, and the same each time', async () => {
  const list = Array.from({ length: 1000 }, (_, index) => `a.test/${index}`).join('\n');
  const rows = (await read(list, { sample: 100 })).pages.map(({ row }) => row);
  expect(rows).toEqual([...new Set(rows)].sort((a, b) => a - b));
  expect(rows).toHaveLength(100);
  expect(Math.abs(rows.filter((row) => row > 500).length - 50)).toBeLessThan(15);
  expect((await read(list, { sample: 100 })).pages.map(({ row }) => row)).toEqual(rows);
  await expect(read(list, { sample: 0 })).rejects.toMatchObject(refusal(/whole number/));
});
