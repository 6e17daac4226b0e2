// What a snapshot keeps of a page's markup.
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { KEPT_ATTRIBUTES } from './types';
import type { Attributes, PageElement, Snapshot } from './types';

export const TITLE_CHARS = 500;
/** What stands between a page's name and its site's in a title. */
export const TITLE_BREAK = /\s+[-–—|·•»«‹›:/~]+\s+|\s*[|｜：]\s*|:\s/;
export const LANGUAGE_CHARS = 35;
export const JSON_LD_CHARS = 200_000;

/** Up to version 3, addresses were cut here too. */
export const ATTRIBUTE_CHARS = 300;
/** Servers refuse longer addresses. */
const ADDRESS_CHARS = 16_384;
const META_CHARS = 1000;
const KEPT = new Set<string>(KEPT_ATTRIBUTES);
const SHOWS_ITS_VALUE = /^(text|search|submit|button|)$/i;

/** An element's attributes, as the markup has them. */
export type Written = { name: string; value: string }[];

export function valueIn(all: Written, wanted: string): string | undefined {
  for (const { name, value } of all) if (name === wanted) return value;
  return undefined;
}

export function keptAttributes(tag: string, all: Written): Attributes {
  const kept: Attributes = {};
  for (const { name, value } of all) {
    const part = KEPT.has(name) ? keptPart(tag, name as keyof Attributes, value, all) : undefined;
    if (part !== undefined) kept[name as keyof Attributes] = part;
  }
  return kept;
}

function keptPart(tag: string, name: keyof Attributes, value: string, all: Written): string | undefined {
  switch (name) {
    case 'href':
    case 'src':
    case 'data-src':
    case 'data-lazy-src':
    case 'data-original':
      return keptAddress(value);
    case 'srcset':
    case 'data-srcset':
      return keptAddress(largestIn(value));
    case 'value':
      if (tag !== 'LI' && !(tag === 'INPUT' && SHOWS_ITS_VALUE.test(valueIn(all, 'type') ?? ''))) return undefined;
      break;
    case 'content':
      if (valueIn(all, 'itemprop') === undefined) return undefined;
      break;
    case 'title':
      if (!/(19|20)\d\d/.test(value)) return undefined;
  }
  return cut(value, ATTRIBUTE_CHARS);
}

function keptAddress(address: string): string {
  return cut(/^\s*data:[^,]{0,200},/i.exec(address)?.[0] ?? address, ADDRESS_CHARS);
}

/** An address may hold commas, but no spaces. */
function largestIn(srcset: string): string {
  let [largest, most] = ['', 0];
  for (const [, address, size = '1'] of srcset.matchAll(/([^\s,]\S*)(?:\s+([\d.]+)[wx](?=\s*(?:,|$)))?/g))
    if (Number(size) >= most) [largest, most] = [address, Number(size)];
  return largest.endsWith(',') ? largest.slice(0, -1) : largest;
}

export function dataAttributes(all: Written): PageElement['data'] {
  const kept = all
    .filter(({ name }) => /^data-[\w-]{1,40}$/.test(name))
    .map(({ name, value }) => [name, /^[a-z_ -]{1,40}$/i.test(value) ? value : ''] as const);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** A browser sends a link's query in its page's encoding, which a snapshot does not keep. */
export function escapeQueries(elements: PageElement[], encoding: string): void {
  if (/^(utf-|replacement)/.test(normalizeEncoding(encoding) ?? 'utf-8')) return;
  for (const { attributes } of elements) {
    const [, start, query, end] = /^([^?#]*\?)([^#]*)(.*)$/s.exec(attributes.href ?? '') ?? [];
    if (query && /\P{ASCII}/u.test(query))
      attributes.href = start + percentEncodeAfterEncoding(encoding, query.trim(), ' "#\'<>') + end;
  }
}

/** False for an address that the snapshot may have cut, which would lead elsewhere. */
export function isWholeAddress(address: string, { version }: Snapshot): boolean {
  return address.length < (version < 4 ? ATTRIBUTE_CHARS : ADDRESS_CHARS);
}

export function metaOf(all: Written): Snapshot['meta'] {
  const name = ['name', 'property', 'itemprop', 'http-equiv'].map((key) => valueIn(all, key)).find(Boolean);
  const content = valueIn(all, 'content');
  return name && content !== undefined ? [{ name: cut(name, ATTRIBUTE_CHARS), content: cut(content, META_CHARS) }] : [];
}

/** Drops what a database would refuse: NUL, and half of a surrogate pair. */
export function cut(text: string, chars: number): string {
  const start = text.slice(0, chars);
  return /[\0\ud800-\udfff]/.test(start) ? start.replace(/[\0\p{Surrogate}]/gu, '') : start;
}
