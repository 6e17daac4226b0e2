// Reads the feature sets in a page's stored descriptors, by name.
import { DESCRIPTORS, hashToken, PAYWALL_CUE } from '@/lib/describe';
import type { Descriptor, DescriptorKind, Features, FeatureSetName, FeatureSetsOf } from '@/lib/describe';
import type { Descriptors } from './types';

/** Kept for as long as the bytes live, since an evaluation reads each example once for every fold. */
const decoded = new WeakMap<Uint8Array, Record<string, Features>>();

const KINDS = Object.keys(DESCRIPTORS) as DescriptorKind[];
const KIND_OF_SET = new Map(KINDS.flatMap((kind) => setsOf([kind]).map((name) => [name, kind])));

export function descriptorOf(kind: DescriptorKind): Descriptor {
  return DESCRIPTORS[kind] as Descriptor;
}

export function setsOf(kinds: DescriptorKind[]): FeatureSetName[] {
  return kinds.flatMap((kind) => descriptorOf(kind).sets as FeatureSetName[]);
}

export function kindOf(name: FeatureSetName): DescriptorKind {
  return KIND_OF_SET.get(name)!;
}

export function decodedIn<Kind extends DescriptorKind>(descriptors: Descriptors, kind: Kind): FeatureSetsOf<Kind> {
  const bytes = descriptors[kind];
  if (!bytes) throw new Error(`The ${kind} descriptor is missing.`);
  if (!decoded.has(bytes)) decoded.set(bytes, descriptorOf(kind).decode(bytes));
  return decoded.get(bytes) as FeatureSetsOf<Kind>;
}

/** For a caller that keeps many pages' bytes, which take a fraction of the memory. */
export function forgetDecoded(descriptors: Descriptors): void {
  for (const bytes of Object.values(descriptors)) decoded.delete(bytes);
}

export function featureSetsIn(descriptors: Descriptors, names: FeatureSetName[]): Features[] {
  return names.map((name) => (decodedIn(descriptors, kindOf(name)) as Record<string, Features>)[name]);
}

export function isPaywalled(descriptors: Descriptors): boolean {
  return decodedIn(descriptors, 'purpose').makeup.indices.includes(hashToken(PAYWALL_CUE));
}

export function measuresIn(descriptors: Descriptors): Uint8Array {
  return decodedIn(descriptors, 'layout').measures;
}
