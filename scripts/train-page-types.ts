// Trains a page-type model on the public corpora and the test bed, and writes it into lib/analyse/page-types.
//   npx tsx scripts/train-page-types.ts DATA_DIR [markup] [--cache DIR]
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { benchArguments } from '@/bench/corpus';
import { KEYS, readTrainingExamples } from '@/bench/page-types/examples';
import type { TypedExample } from '@/bench/page-types/examples';
import { trainPageTypes } from '@/bench/page-types/training';
import { histogramsOf, MARKUP_KEYS, PAGE_TYPE_NAMES, PAPER_DEFAULTS } from '@/lib/analyse';
import type { Histograms } from '@/lib/analyse';
import { groupBy, pack, sum } from '@/lib/learn';

const CREDIT =
  'Weights and averages only. Trained on Murrough Foley, "WCXB: A Multi-Type Web Content Extraction Benchmark", 2026 ' +
  '(CC BY 4.0); on Reworkd’s bananalyzer (MIT); and on model-labelled pages, whose sources docs/page-types.md credits.';

/** A tag or role is typical of a type when this share of its pages has it. */
const TYPICAL_SHARE = 0.1;

/** Pasted pages have their style sheets, so a type is averaged over such pages alone if it has this many. */
const ENOUGH_STYLED = 10;

const { dataDir, cacheDir, rest } = benchArguments();
const suffix = rest.includes('markup') ? '-markup' : '';
const examples = await readTrainingExamples(dataDir, cacheDir, suffix ? 'markup' : 'rendered');
const bytes = pack(trainPageTypes(examples));
const id = `page-types${suffix}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
const sites = byType((own) => new Set(own.map(({ site }) => site)).size);
const about = suffix ? { keys: MARKUP_KEYS } : { keys: KEYS, sites, histograms: byType(meanHistograms) };
const fields = Object.entries({ id, credit: CREDIT, ...about, model: Buffer.from(bytes).toString('base64') });
const json = `{\n${fields.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
writeFileSync(new URL(`../lib/analyse/page-types/shipped${suffix}.json`, import.meta.url), json);
console.log(`${id}: ${examples.length} pages, ${json.length} bytes. Sites for docs/page-types.md:`, sites);

function byType<Value>(summarise: (own: TypedExample[]) => Value): Record<string, Value> {
  return Object.fromEntries(
    PAGE_TYPE_NAMES.map((name) => [name, summarise(examples.filter(({ type }) => type === name))]),
  );
}

function meanHistograms(own: TypedExample[]): Histograms {
  const styled = own.filter((example) => example.styled);
  const all = (styled.length >= ENOUGH_STYLED ? styled : own).map((example) =>
    histogramsOf(example.snapshot(), PAPER_DEFAULTS.grid),
  );
  const mean = (values: number[]): number => Number((sum(values) / all.length).toPrecision(3));
  const typical = <Value>(
    records: Record<string, Value>[],
    average: (values: Value[]) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(
      [
        ...groupBy(
          records.flatMap((record) => Object.entries(record)),
          ([name]) => name,
        ),
      ]
        .filter(([, entries]) => entries.length >= TYPICAL_SHARE * all.length)
        .map(([name, entries]) => [name, average(entries.map(([, value]) => value))]),
    );
  return {
    anglogram: typical(
      all.map(({ anglogram }) => anglogram),
      (rows) => rows[0].map((_, bin) => mean(rows.map((row) => row[bin]))),
    ),
    roles: typical(
      all.map(({ roles }) => roles),
      mean,
    ),
  };
}
