// Times each segmenter on modern pages, and on the same pages stacked ten times.
//   npx tsx bench/blocks/speed.ts DATA_DIR [--cache DIR]
import { compareCaptures, extract, recordsOf, markTemplate, segment, SEGMENTERS, sliceIntoZones } from '@/lib/segment';
import type { Placement, Snapshot } from '@/lib/snapshot';
import { scriptArguments } from '@/training/arguments';
import { readCorpus } from '@/training/corpus';
import { cpuMs } from '../genres/table';
import { printTable } from './report';

const COPIES = 10;
const { dataDir, cacheDir } = scriptArguments();
const pages = (await readCorpus(dataDir, 'styled-genres', cacheDir))
  .filter((_, at) => at % 8 === 0)
  .map((page) => page.snapshot());

/** The page again and again, each copy below the last, under one root. */
function stacked(page: Snapshot): Snapshot {
  const whole = { ...page, height: page.height * COPIES, elements: [page.elements[0]], texts: [] } as Snapshot;
  for (let copy = 0; copy < COPIES; copy++) {
    const offset = whole.elements.length - 1;
    const index = (old: number): number => (old === 0 ? 0 : old + offset);
    const down = <Layout extends Placement>(layout: Layout | null): Layout | null => {
      const [box, clipped] = [layout?.box, layout?.clipped].map(
        (part) => part && { ...part, y: part.y + copy * page.height },
      );
      return layout && { ...layout, box, clipped };
    };
    for (const element of page.elements.slice(1))
      whole.elements.push({ ...element, parent: index(element.parent), layout: down(element.layout) });
    for (const run of page.texts) {
      whole.texts.push({
        ...run,
        parent: index(run.parent),
        elementsBefore: run.elementsBefore + offset,
        layout: down(run.layout),
      });
    }
  }
  return whole;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const tasks: [string, (page: Snapshot) => unknown][] = [
  ...SEGMENTERS.map((method): (typeof tasks)[number] => [`\`${method}\``, (page) => segment(page, { method })]),
  ['Main content and fields', (page) => extract(page, { name: 'article', probabilities: {} })],
  ['Records', (page) => recordsOf(page, { name: 'listing', probabilities: { listing: 1 } })],
  ['Small-screen zones', sliceIntoZones],
  ['`learned` and template', (page) => markTemplate(page, segment(page), [pages[0]])],
  ['Changes', (page) => compareCaptures(page, page)],
];
const large = pages.map(stacked);
console.log(
  `${pages.length} pages, with a median of ${median(pages.map(({ elements }) => elements.length))} elements\n`,
);
printTable(
  ['Task', 'Median ms', 'Slowest ms', `Cost of ${COPIES} times the size`],
  tasks.map(([name, task]) => {
    pages.forEach(task);
    const [small, big] = [pages, large].map((some) => some.map((page) => cpuMs(() => task(page))));
    const growth = big.reduce((a, b) => a + b) / small.reduce((a, b) => a + b);
    return [name, median(small).toFixed(0), Math.max(...small).toFixed(0), `${growth.toFixed(1)}×`];
  }),
);
