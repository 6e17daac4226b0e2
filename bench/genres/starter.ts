// The starter model learned from pages without their style sheets. These are its answers on pages that have them.
import { classify, starterModel } from '@/lib/analyse';
import { groupBy, tally } from '@/lib/learn';
import type { BenchCorpus } from './examples';
import { printHeader, printRow } from './table';

export function starter(corpora: BenchCorpus[]): void {
  printHeader('Category in its corpus', 'Pages', 'The starter’s answers', 'Unsure');
  const examples = corpora.flatMap((corpus) => corpus.examples);
  for (const [category, own] of groupBy(examples, ({ label }) => label)) {
    const verdicts = own.map(({ descriptors }) => classify(starterModel(), descriptors));
    const answers = tally(verdicts.map(({ label }) => label)).map(([label, count]) => `${label} ${count}`);
    printRow(`\`${category}\``, own.length, answers.join(', '), verdicts.filter(({ unsure }) => unsure).length);
  }
}
