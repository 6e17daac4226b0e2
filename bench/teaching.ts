// How far a few labels go, and whether the estimates of it hold: docs/benchmarks/teaching.md.
//   npx tsx bench/teaching.ts DATA_DIR [types|across|corrections|intervals|advice|speed]… [--cache DIR]
import { partsNamed, scriptArguments } from '@/training/arguments';
import { advice, intervals } from './teaching/estimates';
import { acrossTypes, corrections, ofTypes } from './teaching/few-labels';
import { speed } from './teaching/speed';

const { rest, ...folders } = scriptArguments();
const parts = {
  types: () => ofTypes(folders),
  across: () => acrossTypes(folders),
  corrections: () => corrections(folders),
  intervals: () => intervals(folders),
  advice: () => advice(folders),
  speed: () => speed(folders),
};
for (const part of partsNamed(rest, parts)) await part();
