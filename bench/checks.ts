// The check of a site, on sites that people built: docs/benchmarks/checks.md. Build first, with `npm run prepare`.
//   npx tsx bench/checks.ts DATA_DIR [templates|planted|redesigns|scale]… [--only NAME,SPLIT…] [--cache DIR]
import path from 'node:path';
import { partsNamed, scriptArguments } from '@/training/arguments';
import { planted } from './checks/planted';
import { redesigns } from './checks/redesigns';
import { scale } from './checks/scale';
import { templates } from './checks/templates';
import { IS_OFFLINE, runAgainOffline } from './offline';
import { withRun } from './testbed/harvest';
import { downloadWordPress } from './testbed/software/wordpress';

const { dataDir, cacheDir, rest, options } = scriptArguments('only');
const output = (part: string): string => path.join(cacheDir, 'checks', part);
const isChosen = ({ name, split }: { name: string; split: string }): boolean =>
  options.only?.split(',').some((one) => one === name || one === split) ?? true;
const parts = partsNamed(rest, {
  templates: () => templates(dataDir, output('templates'), isChosen),
  planted: () => planted(dataDir, output('planted'), isChosen),
  redesigns: () => redesigns(dataDir, output('redesigns'), isChosen),
  scale: () => {},
});

if (IS_OFFLINE) for (const part of parts) await part();
else {
  if (rest.length === 0 || rest.includes('planted'))
    await withRun(path.join(output('planted'), 'software'), async (run) => void (await downloadWordPress(run)));
  runAgainOffline();
  // It loads no page, and Postgres cannot start as the namespace's root.
  if (rest.length === 0 || rest.includes('scale')) await scale(output('redesigns'));
}
