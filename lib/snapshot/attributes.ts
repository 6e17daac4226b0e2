// What a snapshot keeps of a page's markup.
import { ATTRIBUTE_CHARS, KEPT_ATTRIBUTES } from './types';
import type { Attributes, Snapshot } from './types';

export const TITLE_CHARS = 500;
export const LANGUAGE_CHARS = 35;
export const JSON_LD_CHARS = 200_000;

const KEPT = new Set<string>(KEPT_ATTRIBUTES);
const META_CHARS = 1000;
const SHOWS_ITS_VALUE = /^(text|search|submit|button|)$/i;

export function keptAttributes(tag: string, all: Map<string, string>): Attributes {
  const kept: Attributes = {};
  for (const [name, value] of all) {
    if (!KEPT.has(name)) continue;
    if (name === 'value' && tag !== 'LI' && !(tag === 'INPUT' && SHOWS_ITS_VALUE.test(all.get('type') ?? ''))) continue;
    kept[name as keyof Attributes] = cut(
      (value.includes(',') && /^\s*data:[^,]*,/i.exec(value)?.[0]) || value,
      ATTRIBUTE_CHARS,
    );
  }
  return kept;
}

export function metaOf(attributes: Map<string, string>): Snapshot['meta'] {
  const name = ['name', 'property', 'itemprop', 'http-equiv'].map((key) => attributes.get(key)).find(Boolean);
  const content = attributes.get('content');
  return name && content !== undefined ? [{ name: cut(name, ATTRIBUTE_CHARS), content: cut(content, META_CHARS) }] : [];
}

/** Drops what a database would refuse: NUL, and half of a surrogate pair. */
export function cut(text: string, chars: number): string {
  const start = text.slice(0, chars);
  return /[\0\ud800-\udfff]/.test(start) ? start.replace(/[\0\p{Surrogate}]/gu, '') : start;
}
