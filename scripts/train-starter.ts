// Trains a starter model on the page-types corpus, and writes it into lib/analyse.
//   npx tsx scripts/train-starter.ts DATA_DIR [markup] [--cache DIR]
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { benchArguments } from '@/bench/corpus';
import { readExamples } from '@/bench/genres/examples';
import { trainStarter } from '@/bench/genres/train-starter';
import { encodeModel } from '@/lib/analyse';

const MAX_BYTES = 2_000_000;
const CREDIT =
  'Trained on Murrough Foley, "WCXB: A Multi-Type Web Content Extraction Benchmark", 2026 (CC BY 4.0). Weights only.';

const { dataDir, cacheDir, rest } = benchArguments();
const [way, name] = rest.includes('markup')
  ? (['markup', 'starter-markup'] as const)
  : (['rendered', 'starter'] as const);
const { examples, failed } = await readExamples(dataDir, 'page-types', cacheDir, way);
const bytes = encodeModel(trainStarter(examples, way));
const id = `${name}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
const json = `${JSON.stringify({ id, credit: CREDIT, model: Buffer.from(bytes).toString('base64') }, null, 2)}\n`;
if (json.length > MAX_BYTES) throw new Error(`The starter model takes ${json.length} bytes, over ${MAX_BYTES}.`);
writeFileSync(new URL(`../lib/analyse/${name}.json`, import.meta.url), json);
console.log(`${id}: ${examples.length} pages (${failed} did not render), ${json.length} bytes`);
