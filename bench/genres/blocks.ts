// What each block of signals is worth alone, and what `full` loses without each family of blocks.
import { SIGNAL_BLOCKS } from '@/lib/analyse/signals';
import type { SignalBlock } from '@/lib/analyse/signals';
import type { BenchCorpus } from './examples';
import { withSignals } from './folds';
import { accuracyAndF1, printHeader, printRow } from './table';

const FAMILIES: Record<string, SignalBlock[]> = {
  layout: SIGNAL_BLOCKS.layout,
  markup: ['names', 'tagPaths', 'declarations'],
  words: ['title', 'text', 'labels'],
  URLs: ['address', 'links'],
};

export function blocks(corpora: BenchCorpus[]): void {
  printHeader('Signals', ...corpora.map(({ name }) => name));
  const row = (title: string, signals: SignalBlock[]): void =>
    printRow(title, ...corpora.map(({ examples }) => accuracyAndF1(withSignals(examples, signals))));
  for (const [family, own] of Object.entries(FAMILIES)) {
    for (const name of own) row(`\`${name}\` alone`, [name]);
    const others = SIGNAL_BLOCKS.full.filter((name) => !own.includes(name));
    row(`**\`full\` without ${family}**`, others);
  }
}
