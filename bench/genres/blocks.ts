// What each block of signals is worth alone, and what `full` loses without it.
import { SIGNAL_BLOCKS } from '@/lib/analyse/signals';
import type { SignalBlock } from '@/lib/analyse/signals';
import type { BenchCorpus } from './examples';
import { withSignals } from './folds';
import { accuracyAndF1, printHeader, printRow } from './table';

export function blocks(corpora: BenchCorpus[]): void {
  printHeader('Signals', ...corpora.flatMap(({ name }) => [`${name}, alone`, 'without']));
  const row = (title: string, chosen: SignalBlock[]): void => {
    const rest = SIGNAL_BLOCKS.full.filter((name) => !chosen.includes(name));
    const scores = corpora.flatMap(({ examples }) => [withSignals(examples, chosen), withSignals(examples, rest)]);
    printRow(title, ...scores.map(accuracyAndF1));
  };
  for (const name of SIGNAL_BLOCKS.full) row(`\`${name}\``, [name]);
  row('The four of `layout`', SIGNAL_BLOCKS.layout);
}
