// Answers from markup against rendered ones: docs/benchmarks/markup.md. Build first, with `npm run prepare`.
//   npx tsx bench/markup.ts DATA_DIR [page-types|categories|saved|software|library|command]… [--cache DIR]
import { benchArguments } from './corpus';
import { partsNamed } from './genres/table';
import { categories, pageTypes } from './markup/accuracy';

const { dataDir, cacheDir, rest } = benchArguments();
const all = {
  'page-types': () => pageTypes(dataDir, cacheDir),
  categories: () => categories(dataDir, cacheDir),
};
for (const part of partsNamed(rest.length > 0 ? rest : Object.keys(all), all)) await part();
