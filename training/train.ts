// Trains the models that ship, and writes their weights into lib. The same pages give the same weights.
//   npx tsx training/train.ts DATA_DIR [page-types|page-types-markup|content|blocks]… [--cache DIR]
import { existsSync, writeFileSync } from 'node:fs';
import type { Modality } from '@/lib/analyse';
import { PASSAGE_FEATURES } from '@/lib/segment/content/features';
import { BLOCK_FEATURE_NAMES } from '@/lib/segment/feature-names';
import { partsNamed, scriptArguments } from './arguments';
import { trainBlockModel } from './blocks/fit';
import { readLabelled } from './blocks/labelled';
import { trainContentModel } from './content/fit';
import { labelledTexts } from './content/labelled';
import { LABELS, readTruePages } from './content/pages';
import { manifestOf } from './corpus';
import { digestOf, MANIFEST, readListedPages } from './manifest';
import { readTypedPages } from './page-types/pages';
import { pageTypeWeights } from './page-types/weights';

const { dataDir, cacheDir, rest } = scriptArguments();

const MODELS = {
  'page-types': () => train('analyse/page-types/shipped.json', MANIFEST, () => pageTypes('rendered')),
  'page-types-markup': () => train('analyse/page-types/shipped-markup.json', MANIFEST, () => pageTypes('markup')),
  content: () => train('segment/weights/content.json', manifestOf(dataDir, 'page-types'), content),
  blocks: () => train('segment/weights/blocks.json', manifestOf(dataDir, 'blocks'), blocks),
};
for (const part of partsNamed(rest, MODELS)) await part();

async function train(file: string, manifest: string, weights: () => Promise<object>): Promise<void> {
  if (!existsSync(manifest)) {
    process.exitCode = 1;
    return console.error(`lib/${file} is left as it is, since there is no ${manifest}. See docs/training.md.`);
  }
  const fields = Object.entries({ manifest: digestOf(manifest), ...(await weights()) });
  const json = `{\n${fields.map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
  writeFileSync(new URL(`../lib/${file}`, import.meta.url), json);
  console.log(`Wrote lib/${file}, of ${json.length} bytes.`);
}

async function pageTypes(modality: Modality): Promise<object> {
  const listed = readListedPages().filter(({ split }) => split === 'training');
  return pageTypeWeights(await readTypedPages(listed, { dataDir, cacheDir }, modality), modality);
}

async function content(): Promise<object> {
  const pages = (await readTruePages(dataDir, cacheDir)).filter(({ labels }) => labels?.split !== 'test');
  const { tokens, forest } = trainContentModel(pages.flatMap(labelledTexts));
  const slots = [...tokens.keys()].filter((slot) => tokens[slot] !== 0);
  return {
    credit:
      'Trained on Murrough Foley, “WCXB: A Multi-Type Web Content Extraction Benchmark”, 2026 (CC BY 4.0), and on the model-labelled pages of training/content/labels.csv.',
    labels: digestOf(LABELS),
    features: PASSAGE_FEATURES,
    slotSteps: slots.map((slot, at) => slot - (slots[at - 1] ?? 0)),
    slotWeights: slots.map((slot) => tokens[slot]),
    forest,
  };
}

async function blocks(): Promise<object> {
  return {
    credit:
      'Trained on rkrzr/dataset-popular and rkrzr/dataset-random (public domain), labelled by volunteers for Kreuzer’s thesis.',
    features: BLOCK_FEATURE_NAMES,
    ...trainBlockModel(await readLabelled(dataDir, cacheDir)),
  };
}
