// What the page's source says about it.
import { countBy } from '@/lib/learn/vectors';
import type { Look } from '../look';
import { totalsOf } from '../look/named';
import type { Tokeniser } from './bag';
import { nameWords } from './words';

const NAMING_ATTRIBUTES = ['class', 'id', 'role', 'itemprop', 'name', 'type', 'rel'] as const;

const HOLDER_SHARE = 0.12;

/** Meta tags whose value names a kind of page or the software behind it. */
const TELLING_META = new Set(['og:type', 'generator', 'twitter:card', 'twitter:label1', 'twitter:label2']);

/** The words in class names, ids and the like. */
export const names: Tokeniser = ({ snapshot }, emit) => {
  const counts = new Map<string, number>();
  const count = (value: string | undefined): unknown => value && counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const { attributes } of snapshot.elements) for (const name of NAMING_ATTRIBUTES) count(attributes[name]);
  for (const [value, times] of counts) for (const word of nameWords(value)) emit(word, null, times);
};

/** The words in the names of the elements that hold a good part of the content. Sites name these for the kind of page. */
export const holderNames: Tokeniser = (look, emit) => {
  for (const name of holdersOf(look)) for (const word of nameWords(name)) emit(word);
};

export function holdersOf({ snapshot, items, headline }: Look): string[] {
  const held = totalsOf(snapshot, items, (item) => Number(item.main) + (item === headline ? items.length : 0));
  const least = Math.max(2, HOLDER_SHARE * (held[0] - items.length));
  return snapshot.elements
    .filter((_, at) => held[at] >= least)
    .map(({ attributes: { id = '', class: classes = '' } }) => `${id} ${classes}`);
}

/** Each element with its parent and grandparent. */
export const tagPaths: Tokeniser = ({ snapshot: { elements } }, emit) => {
  const numbers = new Map([['', 0]]);
  const own = elements.map(({ tag }) => numbers.get(tag) ?? numbers.set(tag, numbers.size).size - 1);
  const [tags, size] = [[...numbers.keys()], numbers.size];
  const paths = countBy(elements.keys(), (at) => {
    const { parent } = elements[at];
    const above = parent < 0 ? -1 : elements[parent].parent;
    return ((above < 0 ? 0 : own[above]) * size + (parent < 0 ? 0 : own[parent])) * size + own[at];
  });
  for (const [path, times] of paths) {
    const [first, second] = [Math.floor(path / size ** 2), Math.floor(path / size) % size];
    emit(`${tags[first]} > ${tags[second]} > ${tags[path % size]}`, null, times);
  }
};

/** What the page declares itself to be, in JSON-LD, microdata and meta tags. */
export const declarations: Tokeniser = ({ snapshot: { meta, jsonLd, elements } }, emit) => {
  for (const { name, content } of meta) {
    const key = name.toLowerCase();
    emit(key);
    if (TELLING_META.has(key)) emit(`${key} ${nameWords(content)[0] ?? ''}`);
  }
  // Much JSON-LD is not valid JSON, and its types can be read without parsing it.
  for (const type of jsonLdTypes(jsonLd)) emit(type);
  for (const { tag, attributes } of elements) {
    if (tag === 'BODY' || tag === 'MAIN') for (const word of nameWords(attributes.class ?? '')) emit(`${word} page`);
    if (attributes.itemtype) emit(attributes.itemtype.slice(attributes.itemtype.lastIndexOf('/') + 1));
  }
};

export function jsonLdTypes(scripts: string[]): string[] {
  const matches = scripts.flatMap((script) => [...script.matchAll(/"@type"\s*:\s*(?:\[\s*)?"(\w{1,40})"/g)]);
  return matches.map(([, type]) => type);
}
