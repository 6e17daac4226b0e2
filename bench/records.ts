// Scores the records and their fields, on labelled listings, on pages that declare their items, and on the test bed.
//   npx tsx bench/records.ts DATA_DIR [testbed] [pages] [--cache DIR]
import { readFileSync } from 'node:fs';
import { extractRecords } from '@/lib/analyse/content';
import { mean, printTable, withMargin } from './blocks/report';
import { scriptArguments } from '@/training/arguments';
import { readManifest } from '@/training/corpus';
import { markupOf } from '@/training/rendering';
import { wordF1 } from './content/scores';
import { declaredListing } from './records/declared';
import { FIELDS, scoreRecords } from './records/score';
import { seededListings } from './records/seeded';

const { dataDir, cacheDir, rest } = scriptArguments();

/** A page scores by whichever of its true lists fits best. */
const labelled = readManifest(dataDir, 'records').map((page) => {
  const found = extractRecords(markupOf(page));
  const lists = JSON.parse(readFileSync(page.truth, 'utf8')) as { text: string }[][];
  const scores = lists.map((list) => {
    const open = new Set(list);
    const right = found.filter(({ text }) => open.delete([...open].find((truth) => wordF1(text, truth.text) >= 0.7)!));
    return (2 * right.length) / (found.length + list.length);
  });
  return Math.max(0, ...scores);
});
console.log(`From markup, ${labelled.length} labelled listings have an F1 of ${withMargin(labelled)}.\n`);

const saved = ['page-types', 'many-genres', 'styled-genres'].flatMap((name) => readManifest(dataDir, name));
const sources = {
  Declared: saved.flatMap(declaredListing),
  ...(rest.includes('testbed') && { 'Test bed': await seededListings(cacheDir) }),
};

const rows = Object.entries(sources).map(([source, listings]) => {
  const scores = listings.map(({ name, snapshot, records }) => {
    const found = extractRecords(snapshot);
    const score = scoreRecords(found, records);
    if (rest.includes('pages'))
      console.log(`${name}: ${found.length} found, ${records.length} true, F1 ${score.f.toFixed(2)}`);
    return score;
  });
  const fields = FIELDS.map((field) => scores.flatMap((score) => score.fields[field]).map(Number));
  return [
    source,
    listings.length,
    listings.flatMap(({ records }) => records).length,
    ...(['precision', 'recall', 'f'] as const).map((measure) => mean(scores.map((score) => score[measure])).toFixed(3)),
    ...fields.map((rights) => (rights.length > 0 ? `${mean(rights).toFixed(2)} of ${rights.length}` : '')),
  ];
});
printTable(['Source', 'Pages', 'Records', 'Precision', 'Recall', 'F1', ...FIELDS], rows);

const singles = saved.filter(({ category }) => /^(article|legal|login|contact)$/.test(category));
const withRecords = singles.filter((page) => extractRecords(markupOf(page)).length > 0);
console.log(
  `Records were found on ${withRecords.length} of ${singles.length} articles, legal, sign-in and contact pages.`,
);
