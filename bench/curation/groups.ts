import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupByTemplate } from '@/lib/analyse';
import { groupBy, range, sum } from '@/lib/learn';
import { readExamples } from '../genres/examples';
import type { BenchCorpus, BenchExample } from '../genres/examples';
import { cpuMs, figure, printHeader, printRow } from '../genres/table';
import { fixtureSite, MARKUPS } from './fixture-site';
import type { Markup } from './fixture-site';

const FIXTURE_PAGES_EACH = 10;
const SIZES = [5000, 10_000, 20_000];

export async function groups(sixSites: BenchCorpus, corpora: BenchCorpus[]): Promise<void> {
  printHeader('Pages', 'True groups', 'Found', 'Adjusted Rand index');
  score('six-sites, against their sites', sixSites.examples, ({ site }) => site);
  for (const markup of MARKUPS)
    score(`One made-up site: ${markup}`, await renderFixtures(markup), ({ label }) => label);
  for (const { name, examples } of corpora) {
    const bySite = [...groupBy(examples, ({ site }) => site).values()];
    const several = bySite.filter(({ length }) => length > 1).flat();
    score(`${name}, against site and category`, several, ({ site, label }) => `${site} ${label}`);
  }

  printHeader('Pages', 'Grouping, s');
  const pool = corpora.flatMap(({ examples }) => examples);
  for (const size of SIZES) {
    const items = range(size).map((at) => {
      const { source, descriptors } = pool[at % pool.length];
      return { id: `${at}`, url: source.url, descriptors: { ...descriptors, template: descriptors.template.slice() } };
    });
    printRow(size.toLocaleString('en'), (cpuMs(() => groupByTemplate(items)) / 1000).toFixed(1));
  }
}

function score(title: string, examples: BenchExample[], truthOf: (example: BenchExample) => string): void {
  const truths = new Map(examples.map((example) => [example.id, truthOf(example)]));
  const found = groupByTemplate(examples.map(({ id, descriptors }) => ({ id, url: null, descriptors })));
  const index = adjustedRandIndex(found.map(({ ids }) => ids.map((id) => truths.get(id)!)));
  printRow(`${title} (${examples.length})`, new Set(truths.values()).size, found.length, figure(index));
}

/** Each group is given as the true classes of its members. */
export function adjustedRandIndex(found: string[][]): number {
  const pairsIn = (sets: string[][]): number => sum(sets.map(({ length }) => (length * (length - 1)) / 2));
  const byClass = (members: string[]): string[][] => [...groupBy(members, String).values()];
  const [inFound, inTruth] = [pairsIn(found), pairsIn(byClass(found.flat()))];
  const expected = (inFound * inTruth) / pairsIn([found.flat()]);
  return (pairsIn(found.flatMap(byClass)) - expected) / ((inFound + inTruth) / 2 - expected);
}

async function renderFixtures(markup: Markup): Promise<BenchExample[]> {
  const folder = mkdtempSync(join(tmpdir(), 'pagekin-groups-'));
  try {
    mkdirSync(join(folder, 'fixtures'));
    const rows = fixtureSite(markup, FIXTURE_PAGES_EACH).map(({ template, url, html }, at) => {
      writeFileSync(join(folder, 'fixtures', `${at}.html`), html);
      return `${at}.html,${url},${template}`;
    });
    writeFileSync(join(folder, 'fixtures', 'manifest.csv'), ['file,url,category', ...rows].join('\n'));
    return (await readExamples(folder, 'fixtures', join(folder, 'rendered'))).examples;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
