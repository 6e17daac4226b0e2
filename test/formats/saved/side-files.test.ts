// Tools that save a page together with files which are no pages.
import { expect, test } from 'vitest';
import { readInputs } from '@/lib/formats/inputs/read';
import { ScratchArchive } from '@/lib/formats/saved';
import { html, linked, onDisk, open, zip } from './support';

const urlsOf = ({ pages, problems }) => [pages.map(({ url }) => url), problems];

test('Playwright’s HAR has its bodies beside it, in a zip or a folder', async () => {
  const [body, sheet] = [`${'a'.repeat(40)}.html`, `${'b'.repeat(40)}.css`];
  const entry = (url, mimeType, _file) => ({
    request: { url, method: 'GET', headers: [] },
    response: { status: 200, headers: [], content: { mimeType, _file } },
  });
  const entries = [entry('https://weir.test/', 'text/html', body), entry('https://weir.test/a.css', 'text/css', sheet)];
  const files = { [body]: html('Story'), [sheet]: 'p{}', 'har.har': JSON.stringify({ log: { entries } }) };
  for (const opened of [
    await open({ 'a.har.zip': await zip(files) }),
    await open(files),
    await open(files, ['har.har']),
  ]) {
    expect(urlsOf(opened)).toEqual([['https://weir.test/'], []]);
    expect(await linked(opened.pages[0], '/a.css')).toBe('p{}');
  }
  expect((await open({ 'har.har': files['har.har'] })).problems[0].reason).toContain('file beside it');
});

test('wget’s backup is skipped where its page is there', async () => {
  const names = ['index.html', 'index.html.orig', 'a.php.html', 'a.php.orig', 'lone.html.orig'];
  const files = Object.fromEntries(names.map((name) => [`weir.test/${name}`, html(name)]));
  expect((await open(files, ['weir.test'])).pages.map(({ name }) => name).sort()).toEqual(
    ['a.php.html', 'index.html', 'lone.html.orig'].map((name) => `weir.test/${name}`),
  );
});

test('SingleFile’s zip with a root folder is one page', async () => {
  const bytes = await zip({
    '17_0/index.html': html('Story'),
    '17_0/frames/0/index.html': html('Frame'),
    '17_0/manifest.json': JSON.stringify({ originalUrl: 'https://weir.test/story' }),
  });
  const wrapped = Buffer.concat([Buffer.from('<!doctype html><html data-sfz><!--'), bytes, Buffer.from('-->')]);
  for (const files of [{ 'a.zip': bytes }, { 'a.html': wrapped }])
    expect(urlsOf(await open(files))).toEqual([['https://weir.test/story'], []]);
});

test('HTTrack’s error pages are named with their status, and are no pages', async () => {
  const line = (status, path) =>
    ['10:00:00', '1/1', '---MC-', status, '', 'text/html', '', '', `C:/My%20Sites/old/weir.test/${path}`].join('\t');
  const { pages, problems } = await open(
    {
      'p/hts-cache/new.txt': [line(200, 'index.html'), line(404, 'gone%20page.html'), line(500, 'x/faulta1')].join(
        '\r\n',
      ),
      ...Object.fromEntries(
        ['index', 'gone page', 'x/faulta1'].map((name) => [`p/weir.test/${name}.html`, html(name)]),
      ),
    },
    ['p'],
  );
  expect([pages.map(({ url }) => url), problems.map(({ httpStatus }) => httpStatus)]).toEqual([
    ['https://weir.test/'],
    [404, 500],
  ]);
});

test.each([
  [undefined, 'cp437', 'ì«ó/a.html'],
  ['cp866', 'ibm866', 'Нов/a.html'],
])('a zip’s names in a Windows code page, with the encoding %s, are shown as read', async (encoding, used, name) => {
  const bytes = Buffer.from(
    (await zip({ 'XYZ/a.html': html('Story') })).toString('latin1').replaceAll('XYZ', '\x8d\xae\xa2'),
    'latin1',
  );
  for (const [signature, flags] of [
    ['PK\x03\x04', 6],
    ['PK\x01\x02', 8],
  ])
    bytes.writeUInt16LE(0, bytes.indexOf(signature, 0, 'latin1') + flags);
  const [root, notes, names] = [onDisk({ 'a.zip': bytes }), [], []];
  const options = {
    encoding,
    onTable: (note) => notes.push(note),
    storeArchive: (inputs) => new ScratchArchive(onDisk({})).split(inputs),
  };
  for await (const entry of readInputs([{ name: 'a.zip', path: `${root}/a.zip` }], options))
    names.push(entry.saved.name);
  expect([names, notes]).toEqual([[`a.zip/${name}`], [expect.objectContaining({ encoding: used, names: [name] })]]);
});
