// The kinds of descriptor, and their bytes. Raise a kind's version whenever its output changes.
import type { Snapshot } from '@/lib/snapshot';
import { anglogramOf } from './anglogram';
import type { Grid } from './anglogram';
import { address, links } from './bags/address';
import { bagOf, encodeBags } from './bags/bag';
import type { Bag, Tokeniser } from './bags/bag';
import { declarations, names, tagPaths } from './bags/markup';
import { outlines, sequences, shapes } from './bags/patterns';
import { skeleton } from './bags/skeleton';
import { labels, text, title } from './bags/text';
import { layoutOf } from './layout';
import type { Look } from './look';

export const DESCRIPTOR_VERSIONS = { anglogram: 1, layout: 1, patterns: 1, words: 1, template: 1 } as const;
export type DescriptorKind = keyof typeof DESCRIPTOR_VERSIONS;

/** The bags of the kinds that hold tokens, in their stored order. */
export const BAGS = {
  patterns: { sequences, shapes, outlines },
  template: { skeleton },
  words: { names, tagPaths, declarations, title, text, labels, address, links },
} satisfies Record<string, Record<string, Tokeniser>>;

/** The concatenated histograms, as one bag. */
export function describeAnglogram(snapshot: Snapshot, grid: Grid): Uint8Array {
  const counts = Object.values(anglogramOf(snapshot, grid)).flat();
  const indices = Uint32Array.from(counts.keys()).filter((index) => counts[index] > 0);
  return encodeBags([{ indices, values: indices.map((index) => counts[index]) }]);
}

export function describeLook(look: Look, kind: Exclude<DescriptorKind, 'anglogram'>): Uint8Array {
  if (kind === 'layout') return layoutOf(look);
  return encodeBags(Object.values(BAGS[kind]).map((tokenise): Bag => bagOf(look, tokenise)));
}
