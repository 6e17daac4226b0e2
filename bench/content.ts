// Main content, fields and speed, beside three peers: docs/benchmarks/extraction.md. Build first, with `npm run prepare`.
//   npx tsx bench/content.ts DATA_DIR [test|wcxb|folds|products]… [--cache DIR]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { partsNamed, scriptArguments } from '@/training/arguments';
import { readTruePages, type TruePage } from '@/training/content/pages';
import { readManifest } from '@/training/corpus';
import { mean, printTable, withMargin } from './blocks/report';
import { heldOutTexts } from './content/folds';
import { extractAll, EXTRACTORS, type Extracted } from './content/peers';
import { fieldScore, isSameAuthor, isSameDay, shingleF1, wordF1 } from './content/scores';

type Byline = { author?: string | null; publish_date?: string | null };

const { rest, dataDir, cacheDir } = scriptArguments();
const pages = await readTruePages(dataDir, cacheDir);
const wcxb = pages.filter(({ category }) => category);
const GENRES = [...new Set(wcxb.map(({ category }) => category!))].sort();
const TEXT_HEAD = ['Word F1', 'All', ...GENRES, 'Shingles of articles'];

for (const part of partsNamed(rest, { test, wcxb: onWcxb, folds, products })) await part();

/** The shipped models, on labelled pages that the content model and the rules have never met. */
async function test(): Promise<void> {
  const own = pages.filter(({ labels }) => labels?.split === 'test');
  const runs = await extractAll(EXTRACTORS, own, cacheDir);
  const rows = runs.map(([name, found]) => {
    const of = (types: RegExp): [Extracted, TruePage][] =>
      own.flatMap((page, at) => (types.test(page.pageType) ? [[found[at], page]] : []));
    const texts = of(/^(article|recipe|paper)$/);
    return [
      name,
      withMargin(of(/./).map(([{ text }, { truth }]) => wordF1(text, truth))),
      withMargin(of(/^article$/).map(([{ text }, { truth }]) => shingleF1(text, truth))),
      fieldScore(
        texts.map(([{ authors }, { labels }]) => [authors, labels!.authors]),
        isSameAuthor,
      ),
      fieldScore(
        texts.map(([{ published }, { labels }]) => [published, labels!.published]),
        isSameDay,
      ),
      fieldScore(
        of(/^(product|classified)$/).map(([{ product }, { labels }]) => [product?.price, Number(labels!.price)]),
        Object.is,
      ),
      fieldScore(
        of(/^forum$/).map(([{ posts }, { labels }]) => [posts, Number(labels!.posts)]),
        Object.is,
      ),
    ];
  });
  printTable(
    [`${own.length} test pages`, 'Word F1', 'Shingles of articles', 'Authors', 'Dates', 'Price', 'Number of posts'],
    rows,
  );
  printSpeed(runs);
}

/** The shipped content model has learned these pages, so its text is scored by `folds`. */
async function onWcxb(): Promise<void> {
  const runs = await extractAll(EXTRACTORS, wcxb, cacheDir);
  printTable(
    TEXT_HEAD,
    runs.slice(1).map(([name, found]) =>
      textRow(
        name,
        found.map(({ text }) => text),
      ),
    ),
  );

  const bylines = JSON.parse(readFileSync(path.join(dataDir, 'page-types-bylines.json'), 'utf8')) as Record<
    string,
    Byline
  >;
  const rows = runs.map(([name, found]) => [
    name,
    ...[1, 0].flatMap((half) => {
      const pairs = wcxb.flatMap(({ file, site }, at): [Extracted, Byline][] =>
        createHash('sha256').update(site).digest()[0] % 2 === half
          ? [[found[at], bylines[`pages/${path.basename(file)}`] ?? {}]]
          : [],
      );
      return [
        fieldScore(
          pairs.map(([{ authors }, { author }]) => [authors, author]),
          isSameAuthor,
        ),
        fieldScore(
          pairs.map(([{ published }, truth]) => [published, truth.publish_date]),
          isSameDay,
        ),
      ];
    }),
  ]);
  printTable(
    ['F1 (precision, recall)', 'Authors, held out', 'Dates, held out', 'Authors, development', 'Dates, development'],
    rows,
  );
  printSpeed(runs);
}

async function folds(): Promise<void> {
  const texts = await heldOutTexts(
    pages.filter(({ labels }) => labels?.split !== 'test'),
    { dataDir, cacheDir },
  );
  printTable(
    TEXT_HEAD,
    (['markup', 'rendered'] as const).map((way) =>
      textRow(
        `Pagekin, ${way}`,
        wcxb.map((page) => texts.get(page)![way]),
      ),
    ),
  );
}

async function products(): Promise<void> {
  const own = readManifest(dataDir, 'products');
  const [[, found]] = await extractAll(['Pagekin'], own, cacheDir);
  const truths = own.map(
    ({ truth }) => JSON.parse(readFileSync(truth, 'utf8')) as Record<string, string[] | undefined>,
  );
  const fields = ['price', 'sku', 'brand', 'availability'] as const;
  const isAmong = (value: string | number, right: string[]): boolean =>
    right.some((one) =>
      typeof value === 'number' ? Number(one) === value : one.trim().toLowerCase() === value.toLowerCase(),
    );
  const scores = fields.map((field) =>
    fieldScore(
      found.map(({ product }, at) => [product?.[field], truths[at][field]?.length ? truths[at][field] : null]),
      isAmong,
    ),
  );
  printTable([`${own.length} products`, ...fields], [['F1 (precision, recall)', ...scores]]);
}

function textRow(name: string, texts: Extracted['text'][]): string[] {
  const scores = (score: typeof wordF1, genre?: string): number[] =>
    wcxb.flatMap(({ truth, category }, at) => ((genre ?? category) === category ? score(texts[at], truth) : []));
  const means = [...GENRES.map((genre) => scores(wordF1, genre)), scores(shingleF1, 'article')].map(mean);
  return [name, withMargin(scores(wordF1)), ...means.map((score) => score.toFixed(3))];
}

function printSpeed(runs: [string, Extracted[]][]): void {
  const times = runs.map(([, found]) => mean(found.map(({ ms }) => ms)));
  printTable(
    ['One thread', 'ms a page', 'Times as long'],
    runs.map(([name], at) => [name, times[at].toFixed(1), (times[at] / times[0]).toFixed(2)]),
  );
}
