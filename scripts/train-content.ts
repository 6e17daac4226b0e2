// Trains the main-content model on all of page-types, and writes the weights that ship.
//   npx tsx scripts/train-content.ts DATA_DIR [--cache DIR]
import { writeFileSync } from 'node:fs';
import { labelText } from '@/bench/content/labelled';
import { trainContentModel } from '@/bench/content/train';
import { benchArguments, readCorpus } from '@/bench/corpus';
import { PASSAGE_FEATURES } from '@/lib/segment/content/features';

const { dataDir, cacheDir } = benchArguments();
const pages = (await readCorpus(dataDir, 'page-types', cacheDir)).filter(({ outcome }) => outcome === 'ok');
const { genres, tokens, forest } = trainContentModel(pages.map((page) => labelText(page)));
const weights = {
  credit: 'Trained on Murrough Foley, “WCXB: A Multi-Type Web Content Extraction Benchmark”, 2026 (CC BY 4.0).',
  features: PASSAGE_FEATURES,
  genres,
  tokens: [...tokens.keys()].join(' '),
  tokenWeights: [...tokens.values()],
  forest,
};
writeFileSync('lib/segment/weights/content.json', `${JSON.stringify(weights)}\n`);
