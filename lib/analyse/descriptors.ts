// The keys that descriptors are stored under, and how a page gets its descriptors.
import { DESCRIPTORS, renderedPage } from '@/lib/describe';
import type { DescriptorKind } from '@/lib/describe';
import { UserError } from '@/lib/errors';
import { asMarkup, MARKUP, namesMarkup } from '@/lib/markup';
import type { Snapshot } from '@/lib/snapshot';
import { descriptorOf } from './features';
import type { DescriptorKey, Descriptors, Pixels } from './types';

/** Model signatures hash these keys as JSON, so the order of the fields must stay. */
export function keyOf(kind: DescriptorKind, parameters = descriptorOf(kind).defaultParameters ?? ''): DescriptorKey {
  return { kind, version: descriptorOf(kind).version, parameters };
}

/** What neighbours are found by, unless colour is asked for. */
export const LAYOUT_KEY = keyOf('layout');

/** Every descriptor, with its default parameters. */
export const DEFAULT_KEYS = (Object.keys(DESCRIPTORS) as DescriptorKind[]).map((kind) => keyOf(kind));

/** What every rendered capture has. Colours are worked out when a search first asks for them. */
export const STORED_KEYS = DEFAULT_KEYS.filter(({ kind }) => !descriptorOf(kind).readsScreenshot);

/** What the page-type model reads of a rendered page. */
export const PAGE_TYPE_KEYS = (['layout', 'patterns', 'words', 'purpose'] as const).map((kind) => keyOf(kind));

/** What is computed of a page's markup alone. The patterns are left out for speed: they need a true layout. */
export const MARKUP_KEYS = (['layout', 'words', 'purpose'] as const).map((kind) => keyOf(kind, MARKUP));

/** Whether `describePage` should be given the screenshot, which is costly to decode. */
export function readsScreenshot(keys: DescriptorKey[]): boolean {
  return keys.some((key) => isComputed(key) && descriptorOf(key.kind).readsScreenshot);
}

/** The keys are either all for markup, or none is. */
export function describePage(snapshot: Snapshot, keys: DescriptorKey[], screenshot?: Pixels): Descriptors {
  const outdated = keys.find((key) => !isComputed(key));
  if (outdated) {
    throw new UserError(
      'conflict',
      `The model is out of date: it reads version ${outdated.version} of the ${outdated.kind} descriptor. Train it again.`,
    );
  }
  const page = renderedPage(namesMarkup(keys[0]?.parameters ?? '') ? asMarkup(snapshot) : snapshot, screenshot);
  return Object.fromEntries(keys.map(({ kind, parameters }) => [kind, descriptorOf(kind).compute(page, parameters)]));
}

/** A stored model's keys may name a version, or a kind, that this Pagekin does not compute. */
function isComputed({ kind, version }: DescriptorKey): boolean {
  if (!Object.hasOwn(DESCRIPTORS, kind)) return false;
  const { version: newest, servesFrom = newest } = descriptorOf(kind);
  return version >= servesFrom && version <= newest;
}

/** Whether a model that asks for `key` can read what was computed under `computed`. */
export function serves(computed: DescriptorKey, key: DescriptorKey): boolean {
  const isAlike = [computed, key].every(({ parameters }) => namesMarkup(parameters));
  return computed.kind === key.kind && isComputed(key) && (isAlike || computed.parameters === key.parameters);
}
