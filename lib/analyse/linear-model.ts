// The `layout` and `full` methods, which differ only in the blocks of signals that they read.
import { fitFamiliarity, groupBy, isFamiliar, logitsOf, softmax, trainClassifier } from '@/lib/learn';
import type { Block, Classifier, Familiarity } from '@/lib/learn';
import { blockIn, bytesIn, SIGNAL_BLOCKS } from './signals';
import type { SignalBlock } from './signals';
import { countOf, FEW_SITES } from './training-set';
import type { Descriptors, Example, Verdict } from './types';
import { verdictOf } from './verdict';

export interface LinearModel {
  method: 'layout' | 'full';
  labels: string[];
  signals: SignalBlock[];
  classifier: Classifier;
  familiarity: Familiarity;
}

export function trainLinear(
  examples: Example[],
  labels: string[],
  method: LinearModel['method'],
  signals = SIGNAL_BLOCKS[method],
): LinearModel {
  const groups = groupsOf(examples);
  const indices = examples.map(({ label }) => labels.indexOf(label));
  const lessons = examples.map(({ descriptors }, at) => ({
    blocks: blocksIn(descriptors, signals),
    label: indices[at],
    group: groups[at],
  }));
  const layouts = examples.map(({ descriptors }) => bytesIn(descriptors, 'layout'));
  const classifier = trainClassifier(lessons, labels.length);
  return { method, labels, signals, classifier, familiarity: fitFamiliarity(layouts, indices, groups) };
}

/** What is held out together: a site, or for a label with too few of those a page, or else a capture. */
function groupsOf(examples: Example[]): string[] {
  const fields = new Map<string, 'site' | 'page' | 'id'>();
  for (const [label, own] of groupBy(examples, (example) => example.label)) {
    fields.set(label, countOf(own, 'site') >= FEW_SITES ? 'site' : countOf(own, 'page') > 1 ? 'page' : 'id');
  }
  return examples.map((example) => example[fields.get(example.label)!]);
}

function blocksIn(descriptors: Descriptors, signals: SignalBlock[]): Block[] {
  return signals.map((name) => blockIn(descriptors, name));
}

export function probabilitiesOf({ classifier, signals }: LinearModel, descriptors: Descriptors): number[] {
  return softmax(logitsOf(classifier, blocksIn(descriptors, signals)));
}

export function classifyLinear(model: LinearModel, descriptors: Descriptors): Verdict {
  const familiar = isFamiliar(model.familiarity, bytesIn(descriptors, 'layout'));
  const doubt = familiar ? null : 'The page is laid out unlike any that the model learned from.';
  return verdictOf(model.labels, probabilitiesOf(model, descriptors), doubt);
}
