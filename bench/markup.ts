// Answers from markup against rendered ones: docs/benchmarks/markup.md. Build first, with `npm run prepare`.
//   npx tsx bench/markup.ts DATA_DIR [saved|saved-unseen|software|short|library|command]… [--cache DIR]
import { scriptArguments } from '@/training/arguments';
import { partsNamed } from '@/training/arguments';
import { command, firstAnswer, saved, shortList, software } from './markup/speed';

const { dataDir, cacheDir, rest } = scriptArguments();
const all = {
  saved: () => saved(dataDir, 'page-types'),
  'saved-unseen': () => saved(dataDir, 'blocks'),
  software: () => software(cacheDir),
  short: () => shortList(dataDir),
  library: firstAnswer,
  command,
};
for (const part of partsNamed(rest, all)) await part();
