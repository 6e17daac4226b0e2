// What a page declares in JSON-LD, microdata and meta tags.
import { decodeHTML } from 'entities';
import type { Snapshot } from '@/lib/snapshot';
import { TEXT } from '../tags';
import { textIn, type PageTree } from '../tree';

/** A thing of schema.org, as JSON-LD writes it. Any property may hold a text, a number, a thing, or a list of those. */
export type Thing = Record<string, unknown>;

const MOST_TEXT_CHARS = 2000;

export class Declared {
  /** Those that stand by themselves, or as the main entity of one that does. */
  private readonly things: Thing[] = [];
  private readonly byId = new Map<unknown, Thing>();
  private readonly tags = new Map<string, string[]>();

  constructor(snapshot: Snapshot, tree: PageTree) {
    for (const script of snapshot.jsonLd) this.add(parseLeniently(script), 0);
    this.add(microdataOf(snapshot, tree), 0);
    for (const { name, content } of snapshot.meta) {
      const [key, text] = [name.toLowerCase(), plain(content)];
      if (text && !this.tags.get(key)?.push(text)) this.tags.set(key, [text]);
    }
  }

  /** The contents of the meta tags with the first of these names that the page has. */
  meta(names: string): string[] {
    return this.tags.get(names.split(' ').find((name) => this.tags.has(name)) ?? '') ?? [];
  }

  ofType(type: RegExp): Thing[] {
    return this.things.filter((thing) => isA(thing, type));
  }

  /** A reference by `@id` is followed. */
  thingsIn(thing: Thing | undefined, property: string): Thing[] {
    return [thing?.[property]]
      .flat(2)
      .filter(isThing)
      .map((inner) => ({ ...this.byId.get(inner['@id']), ...inner }));
  }

  /** Of a thing among the values, its `inner` property. */
  textsIn(thing: Thing | undefined, property: string, inner = 'name'): string[] {
    return [thing?.[property]].flat(2).flatMap((given) => {
      const value = isThing(given)
        ? [given[inner] ?? this.byId.get(given['@id'])?.[inner] ?? given['@value']].flat()[0]
        : given;
      return ((typeof value === 'string' || typeof value === 'number') && plain(String(value))) || [];
    });
  }

  private add(value: unknown, depth: number): void {
    for (const thing of depth < 4 ? [value].flat(2).filter(isThing) : []) {
      this.things.push(thing);
      if (thing['@id'] && thing['@type']) this.byId.set(thing['@id'], thing);
      this.add([thing['@graph'], thing.mainEntity], depth + 1);
    }
  }
}

export function isA(thing: Thing, type: RegExp): boolean {
  return [thing['@type']].flat().some((name) => typeof name === 'string' && type.test(name.replace(/^.*[/:]/s, '')));
}

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Templates often escape a text once more than its place needs, or leave its tags in. */
function plain(text: string): string {
  return decodeHTML(text.slice(0, MOST_TEXT_CHARS))
    .replace(/<\/?[a-z][^<>]*>/g, ' ')
    .replace(/[\s\p{Cc}\p{Surrogate}]+/gu, ' ')
    .trim();
}

/** Templates also leave line breaks in strings, a comma after the last value, and comments around the whole. */
function parseLeniently(script: string): unknown {
  const things = script.slice(script.indexOf('{'), script.lastIndexOf('}') + 1);
  try {
    return JSON.parse(`[${things.replace(/[\n\r\t]+/g, ' ').replace(/, *(?=[\]}])/g, '')}]`);
  } catch {
    return null;
  }
}

/** The first thing has the properties that stand in no item. */
function microdataOf({ elements }: Snapshot, tree: PageTree): Thing[] {
  if (!elements.some(({ attributes }) => attributes.itemprop)) return [];
  const nodes = new Map(
    tree.nodes.filter(({ tag, attributes }) => tag !== TEXT && attributes.itemprop).map((node) => [node.element, node]),
  );
  const things: Thing[] = [{ '@type': 'WebPage' }];
  const scopes = new Array<Thing>(elements.length);
  elements.forEach(({ tag, parent, attributes: { itemprop, itemtype, content, datetime, href, src } }, at) => {
    const outer = scopes[parent] ?? things[0];
    const own = itemtype ? { '@type': itemtype.split(/\s+/) } : undefined;
    scopes[at] = own ?? outer;
    if (own && (!itemprop || outer === things[0])) things.push(own);
    if (!itemprop) return;
    const node = nodes.get(at);
    const address = tag === 'A' && !/url|availability/.test(itemprop) ? undefined : (href ?? src);
    const value =
      own ?? content ?? datetime ?? address ?? (node && node.chars <= MOST_TEXT_CHARS ? textIn(tree, node) : '');
    for (const name of itemprop.split(/\s+/)) {
      if (Object.hasOwn(outer, name)) (outer[name] as unknown[]).push(value);
      else if (/^\w+$/.test(name) && !(name in outer)) outer[name] = [value];
    }
  });
  return [...things.slice(1), things[0]];
}
