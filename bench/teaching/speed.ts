// From a label to new guesses for a whole corpus, through the API. The corpus is the test set's pages, and copies of them.
import fs from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { embeddedUrl } from '@/lib/db/embedded/paths';
import { quantile } from '@/lib/learn';
import type { Analysed, Guesses, Page as CorpusPage, Paged } from '@/lib/schemas';
import { call, pagekin, scratchDir, serve } from '@/test/support/pagekin';
import { query } from '@/test/support/postgres';
import { timed, withNewDatabase } from '../farm/setting';
import { printHeader, printRow } from '../genres/table';
import { drawn } from './few-labels';
import { testPages, type Folders } from './pages';

const PAGES = 10_000;
const LABELS = 7;

const COPY_PAGES = `
  WITH corpus AS (UPDATE "Corpus" SET revision = revision + 1 RETURNING revision),
  copies AS (
    SELECT id || n AS copy, page.* FROM generate_series(1, 99) AS n, "Page" AS page WHERE status = 'ok'
    LIMIT ${PAGES} - (SELECT count(*) FROM "Page" WHERE status = 'ok')),
  pages AS (
    INSERT INTO "Page" (id, "corpusId", key, name, site, status, "coverId", rendered, revision)
    SELECT copy, "corpusId", copy, name, site, status, copy, false, corpus.revision FROM copies, corpus),
  captures AS (
    INSERT INTO "Capture" (id, "pageId", name, fingerprint, stage, outcome, rendered, date, "finishedAt", "pageTypeModel")
    SELECT copy, copy, copies.name, 'live:', stage, outcome, false, date, "finishedAt", "pageTypeModel"
    FROM copies JOIN "Capture" AS original ON original.id = "coverId")
  INSERT INTO "Descriptor" ("captureId", kind, version, parameters, bytes)
  SELECT copy, kind, version, parameters, bytes FROM copies JOIN "Descriptor" ON "captureId" = "coverId"`;

export async function speed(folders: Folders): Promise<void> {
  const pages = await testPages(folders);
  const labelled = new Set(drawn(pages, 6, 8, 0));
  const rows = pages.map((page, at) => {
    const category = labelled.has(page) ? page.label : '';
    return { file: page.id, url: `https://${page.site.replace(/[^\w.]/g, '')}.test/${at}`, category };
  });
  const table = path.join(scratchDir(), 'pages.csv');
  fs.writeFileSync(table, Papa.unparse(rows));
  printHeader('Database', 'Guesses', 'The first time, s', 'After a label: median, s', 'Slowest, s');
  await withNewDatabase('embedded', async (env) => {
    await pagekin(['import', table, '--corpus', 'large', '--render', 'never'], env);
    const server = await serve(env);
    const api = <T>(method: string, route: string, body?: object): Promise<T> =>
      call<T>(server.url, method, `/corpora/large${route}`, body);
    let guessed = 0;
    const untilGuessed = async (): Promise<void> => {
      const { status, result } = await api<Analysed<Guesses>>('GET', '/guesses?wait=120');
      if (status !== 'ready') throw new Error(`The guesses are ${status}.`);
      guessed = result!.sure + result!.unsure + result!.noneOfThese;
    };
    try {
      await query(embeddedUrl(env.PAGEKIN_DATA), COPY_PAGES);
      const first = await timed(untilGuessed);
      const times: number[] = [];
      for (const { id, version, predicted } of (
        await api<Paged<CorpusPage>>('GET', `/pages?guess=unsure&limit=${LABELS}`)
      ).items) {
        const label = { pages: [{ id, version }], categoryId: predicted!.category.id };
        times.push(await timed(() => api('POST', '/labels', label).then(untilGuessed)));
      }
      printRow(
        'embedded',
        guessed,
        ...[first, quantile(times, 0.5), Math.max(...times)].map((secs) => secs.toFixed(1)),
      );
    } finally {
      await server.stop();
    }
  });
}
