// Trains the starter model on the page-types corpus, and writes lib/analyse/starter.json.
//   npx tsx scripts/train-starter.ts DATA_DIR [--cache DIR]
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { benchArguments } from '@/bench/corpus';
import { readExamples } from '@/bench/genres/examples';
import { encodeModel, PAPER_DEFAULTS, trainModel } from '@/lib/analyse';

const MAX_BYTES = 2_000_000;
const CREDIT =
  'Trained on Murrough Foley, "WCXB: A Multi-Type Web Content Extraction Benchmark", 2026 (CC BY 4.0). Weights only.';

const { dataDir, cacheDir } = benchArguments();
const { examples, failed } = await readExamples(dataDir, 'page-types', cacheDir);
const bytes = encodeModel(trainModel(examples, { method: 'full', paper: PAPER_DEFAULTS }));
const id = `starter-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
const json = `${JSON.stringify({ id, credit: CREDIT, model: Buffer.from(bytes).toString('base64') }, null, 2)}\n`;
if (json.length > MAX_BYTES) throw new Error(`The starter model takes ${json.length} bytes, over ${MAX_BYTES}.`);
writeFileSync(new URL('../lib/analyse/starter.json', import.meta.url), json);
console.log(`${id}: ${examples.length} pages (${failed} did not render), ${json.length} bytes`);
