// The `layout` and `full` methods, which differ only in the blocks of signals that they read.
import { fitFamiliarity, isFamiliar, logitsOf, softmax, trainClassifier } from '@/lib/learn';
import type { Block, Classifier, Familiarity } from '@/lib/learn';
import { blockIn, bytesIn, SIGNAL_BLOCKS } from './signals';
import type { SignalBlock } from './signals';
import { groupsOf } from './training-set';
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
