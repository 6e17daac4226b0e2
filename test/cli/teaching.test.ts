// Teaching from saved HTML, with no browser.
import fs from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { migratedDatabase, openDatabase } from '../support/databases';
import { pagekin, scratchDir } from '../support/pagekin';
import { SAMPLES } from '../support/sample-site';

const manifest = Papa.parse(fs.readFileSync(path.join(SAMPLES, 'manifest.csv'), 'utf8'), {
  header: true,
  skipEmptyLines: true,
}).data.map((row) => ({ ...row, file: path.join(SAMPLES, row.file) }));
const kindOf = (page) => manifest.find(({ url }) => url === page.url).category;

let open;
beforeAll(async () => void (open = await openDatabase(await migratedDatabase())));
afterAll(() => open.close());

async function run(...args) {
  const { code, lines, stderr } = await pagekin([...args, '--json'], { ...open.env, PAGEKIN_BROWSER: '/no/browser' });
  expect(code, stderr).toBe(0);
  return lines;
}

async function importRows(corpus, rows) {
  const file = path.join(scratchDir(), 'rows.csv');
  fs.writeFileSync(file, Papa.unparse(rows));
  return (await run('import', file, '--corpus', corpus, '--render', 'never'))[0];
}

test('a few labels on HTML classify the rest, and a labelled page’s guess comes from a model that left it out', async () => {
  const rows = manifest.map((row, at) => ({ ...row, category: at >= 20 ? '' : row.category }));
  const wrong = rows.findIndex(({ category }) => category === 'article');
  rows[wrong].category = 'product';
  expect(await importRows('few', rows)).toMatchObject({ added: 24, failed: 0 });

  const pages = await run('export', '--corpus', 'few', '--predictions');
  expect(pages.map(({ labelledBy }) => labelledBy)).toEqual(rows.map(({ category }) => (category ? 'person' : null)));
  for (const page of [pages[wrong], ...pages.slice(20)]) expect(page.predicted.category).toBe(kindOf(page));
  expect(Object.keys(pages[0].predicted).sort()).toEqual(['category', 'confidence', 'noneOfThese', 'unsure']);
});

test('a test set is scored without the pages that were learned, and its untaught category counts as none', async () => {
  await importRows(
    'taught',
    manifest.slice(0, 16).filter(({ category }) => category !== 'forum'),
  );
  await importRows('test', manifest);
  const taught = (await run('export', '--corpus', 'taught')).length;
  const [report] = await run('evaluate', '--corpus', 'taught', '--test', 'test', '--render', 'never');
  expect(report).toMatchObject({
    protocol: 'test-set',
    total: 24 - taught,
    tooFew: true,
    noneOfThese: { from: 'labels', pages: 6 },
  });
  expect(report.labels.at(-1)).toBe('None of these');
  expect(report.matrix.at(-1).at(-1)).toBeGreaterThanOrEqual(5);
  expect(report.warnings.join(' ')).toContain(`${taught} pages are labelled in both corpora`);
});

test('saved pages are found again by their export, and take a URL or a site from a later import', async () => {
  const rows = manifest.slice(0, 4);
  await importRows(
    'saved',
    rows.map(({ file }) => ({ file })),
  );
  const exported = await run('export', '--corpus', 'saved');
  const labelled = exported.map(({ url, savedAs }) => ({ url, category: 'kept', savedAs }));
  expect(await importRows('saved', labelled)).toMatchObject({ added: 0, duplicates: 4, rejected: [] });

  const named = rows.map(({ file, url }, at) => (at < 2 ? { file, url, site: '' } : { file, url: '', site: 'ours' }));
  expect(await importRows('saved', named)).toMatchObject({ added: 0, duplicates: 4, updated: 4 });
  expect((await run('export', '--corpus', 'saved')).map(({ url, site, category }) => [url, site, category])).toEqual(
    rows.map(({ url, site }, at) => (at < 2 ? [url, site, 'kept'] : [null, 'ours', 'kept'])),
  );
});

test('an accepted guess that is imported again is still the model’s', async () => {
  const rows = manifest.slice(0, 2).map((row, at) => ({ ...row, labelledBy: ['model', 'person'][at] }));
  await importRows('copy', rows);
  expect((await run('export', '--corpus', 'copy')).map(({ labelledBy }) => labelledBy)).toEqual(['model', 'person']);
});
