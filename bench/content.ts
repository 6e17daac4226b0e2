// Scores main-content extraction on page-types, in five folds grouped by site, beside Readability unless it is `alone`.
//   npx tsx bench/content.ts DATA_DIR [alone] [--cache DIR]
import { readFileSync } from 'node:fs';
import { classify, describePage, descriptorKeys, PAPER_DEFAULTS } from '@/lib/analyse';
import { stratifiedFolds } from '@/lib/learn';
import { contentWith } from '@/lib/segment/content';
import { passagesOf } from '@/lib/segment/content/passages';
import { wholeTree } from '@/lib/segment/tree';
import { FOLDS, mean, printTable, withMargin } from './blocks/report';
import { labelText, wordF1 } from './content/labelled';
import { readabilityText } from './content/readability';
import { trainContentModel } from './content/train';
import { benchArguments, readCorpus } from './corpus';
import { trainStarter } from './genres/train-starter';

const { dataDir, cacheDir, rest } = benchArguments();
const recipe = { method: 'full', paper: PAPER_DEFAULTS } as const;
const pages = await readCorpus(dataDir, 'page-types', cacheDir);
const folds = stratifiedFolds(
  pages.map(({ category }) => category),
  pages.map(({ site }) => site),
  FOLDS,
  1,
);
const rendered = pages.flatMap((page, index) => {
  if (page.outcome !== 'ok') return [];
  const snapshot = page.snapshot();
  const descriptors = describePage(snapshot, descriptorKeys(recipe));
  const example = { id: page.file, page: page.file, site: page.site, label: page.category, descriptors };
  return { index, example, text: labelText(page, snapshot) };
});

const truths = pages.map(({ truth }) => readFileSync(truth, 'utf8'));
const scores = new Map<string, number[]>();
/** A page that did not render keeps the score of an empty result. */
function record(extractor: string, index: number, text: string): void {
  if (!scores.has(extractor))
    scores.set(
      extractor,
      truths.map((truth) => wordF1('', truth)),
    );
  scores.get(extractor)![index] = wordF1(text, truths[index]);
}

let rightGenres = 0;
for (let fold = 0; fold < FOLDS; fold++) {
  console.error(`Fold ${fold + 1} of ${FOLDS}`);
  const training = rendered.filter(({ index }) => folds[index] !== fold);
  // A `full` model would build on the shipped page types, which have learned these pages.
  const genreModel = trainStarter(
    training.map(({ example }) => example),
    'rendered',
  );
  const model = trainContentModel(training.map(({ text }) => text));
  for (const { index, example } of rendered.filter(({ index }) => folds[index] === fold)) {
    const snapshot = pages[index].snapshot();
    const genre = classify(genreModel, example.descriptors).label;
    rightGenres += Number(genre === example.label);
    record('Pagekin', index, contentWith(model, snapshot, genre).text);
    record('Pagekin, told no genre', index, contentWith(model, snapshot, '').text);
    record(
      'All text',
      index,
      passagesOf(wholeTree(snapshot))
        .map(({ text }) => text)
        .join('\n'),
    );
  }
}
if (!rest.includes('alone'))
  for (const [index, { file }] of pages.entries()) record('Readability', index, await readabilityText(file, cacheDir));

const genres = [...new Set(pages.map(({ category }) => category))].sort();
console.log(`${pages.length} pages, ${rendered.length} rendered, ${rightGenres} genres right\n`);
printTable(
  ['Word F1', 'All pages', ...genres],
  [...scores].map(([extractor, own]) => [
    extractor,
    withMargin(own),
    ...genres.map((genre) => mean(own.filter((_, index) => pages[index].category === genre)).toFixed(3)),
  ]),
);
