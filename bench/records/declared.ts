// The records that listing pages declare to search engines, as JSON-LD or microdata.
import { groupBy } from '@/lib/learn/vectors';
import { textIn, visibleTree } from '@/lib/segment/tree';
import type { PageTree } from '@/lib/segment/tree';
import type { Snapshot } from '@/lib/snapshot';
import { markupOf, type PageFile } from '@/training/rendering';
import { pathOf, plain } from './truth';
import type { Listing, TrueRecord } from './truth';

type Json = Record<string, unknown>;
const LEAST_RECORDS = 3;

/** Only the declared records that the page shows count, since many declare more than they had loaded when saved. */
export function declaredListing(page: PageFile & { category: string; site: string }): Listing[] {
  if (!/listing|collection|search_results/.test(page.category)) return [];
  const snapshot = markupOf(page);
  const tree = visibleTree(snapshot);
  const paths = new Set(tree.nodes.map(({ attributes }) => pathOf(attributes.href)));
  const text = plain(textIn(tree, tree.root));
  const shown = [...snapshot.jsonLd.flatMap(inJsonLd), ...inMicrodata(tree)].filter(({ url, title }) =>
    pathOf(url) ? paths.has(pathOf(url)) : title && text.includes(plain(title)),
  );
  const records = [...groupBy(shown, ({ url, title }) => pathOf(url) || title).values()].map(([first]) => first);
  return records.length < LEAST_RECORDS ? [] : [{ name: page.site, snapshot: undeclared(snapshot), records }];
}

function undeclared(snapshot: Snapshot): Snapshot {
  const elements = snapshot.elements.map((element) => ({
    ...element,
    attributes: { ...element.attributes, itemtype: undefined, itemprop: undefined },
  }));
  return { ...snapshot, jsonLd: [], meta: [], elements };
}

function inJsonLd(script: string): TrueRecord[] {
  try {
    return itemsIn(JSON.parse(script)).map(recordOf);
  } catch {
    return [];
  }
}

function itemsIn(value: unknown): Json[] {
  if (!value || typeof value !== 'object') return [];
  const { '@type': type, itemListElement } = value as Json;
  if (/ItemList/.test(String(type)) && Array.isArray(itemListElement))
    return itemListElement.map((entry: Json) => (typeof entry.item === 'object' ? (entry.item as Json) : entry));
  return type === 'Product' ? [value as Json] : Object.values(value).flatMap(itemsIn);
}

function recordOf({ name, url, image, offers, startDate }: Json): TrueRecord {
  const text = (value: unknown): string | undefined => [value].flat().find((first) => typeof first === 'string');
  const offer = ([offers].flat()[0] ?? {}) as Json;
  return {
    title: text(name),
    url: text(url) ?? text(offer.url),
    image: text(image),
    price: Number(offer.price) || undefined,
    date: text(startDate)?.slice(0, 10),
  };
}

function inMicrodata(tree: PageTree): TrueRecord[] {
  return tree.nodes
    .filter(({ attributes }) => /schema\.org\/Product$/.test(attributes.itemtype ?? ''))
    .map(({ order, end }) => {
      const [name, link] = ['name', 'url'].map((property) =>
        tree.nodes.slice(order, end).find(({ attributes }) => attributes.itemprop === property),
      );
      return { title: name && textIn(tree, name), url: link?.attributes.href };
    });
}
