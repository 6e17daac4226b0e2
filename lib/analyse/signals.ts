// Stored descriptors as the blocks of signals that a classifier reads.
import { BAGS, decodeBags } from '@/lib/describe';
import type { Bag } from '@/lib/describe';
import type { Block } from '@/lib/learn';
import type { Descriptors } from './types';

type BagName = keyof typeof BAGS.patterns | keyof typeof BAGS.words;
export type SignalBlock = 'measures' | BagName;

const PATTERNS = Object.keys(BAGS.patterns) as BagName[];
const WORDS = Object.keys(BAGS.words) as BagName[];

export const SIGNAL_BLOCKS: Record<'layout' | 'full', SignalBlock[]> = {
  layout: ['measures', ...PATTERNS],
  full: ['measures', ...PATTERNS, ...WORDS],
};

/** An evaluation reads each example once for every fold. */
const decoded = new WeakMap<Uint8Array, Bag[]>();

export function bytesIn(descriptors: Descriptors, kind: string): Uint8Array {
  if (!descriptors[kind]) throw new Error(`The ${kind} descriptor is missing.`);
  return descriptors[kind];
}

export function bagsIn(descriptors: Descriptors, kind: string): Bag[] {
  const bytes = bytesIn(descriptors, kind);
  if (!decoded.has(bytes)) decoded.set(bytes, decodeBags(bytes));
  return decoded.get(bytes)!;
}

export function isPattern(name: SignalBlock): name is keyof typeof BAGS.patterns {
  return name in BAGS.patterns;
}

export function blockIn(descriptors: Descriptors, name: SignalBlock): Block {
  if (name === 'measures') return bytesIn(descriptors, 'layout');
  const [kind, names] = isPattern(name) ? ['patterns', PATTERNS] : ['words', WORDS];
  return bagsIn(descriptors, kind)[names.indexOf(name)];
}
