// Decides from a few rendered pages of a template whether the markup of its other pages is enough.
import { lookOf } from '@/lib/describe';
import { PRICE } from '@/lib/segment/prices';
import type { Snapshot } from '@/lib/snapshot';
import { headOf } from '../facts/head';
import { linksOf } from './links';

export const RENDERS_PER_TEMPLATE = 3;
/** Scripts may add this much to a page's own text. */
const ADDED = { share: 0.1, chars: 80 };

export interface BothWays {
  markup: Snapshot;
  rendered: Snapshot;
  /** Whether the crawl finds this page without rendering, or has no use for it. */
  isKnown(url: string): boolean;
}

/** The most typical, the emptiest and the least typical. Those that were rendered before go first, so that runs can be compared. */
export function chooseSample<Page extends { chars: number; renderedBefore: boolean }>(byTypicality: Page[]): Page[] {
  const emptiest = byTypicality.reduce((least, page) => (page.chars < least.chars ? page : least));
  const [first, last, middle] = [0, -1, byTypicality.length >> 1].map((at) => byTypicality.at(at)!);
  const known = byTypicality.filter(({ renderedBefore }) => renderedBefore);
  return [...new Set([...known, first, emptiest, last, middle])].slice(0, RENDERS_PER_TEMPLATE);
}

/** What scripts add to several pages alike, such as a menu or a widget, the sample itself shows. Only the rest counts. */
export function markupIsEnough(sample: BothWays[]): boolean {
  const additions = sample.map(additionsOf);
  return sample.every(({ markup, rendered }, at) => {
    const { texts, links, chars } = additions[at];
    const isOwn = (kind: 'texts' | 'links') => (value: string) =>
      !additions.some((other, index) => index !== at && other[kind].has(value));
    const own = [...texts].filter(isOwn('texts'));
    return (
      headText(markup) === headText(rendered) &&
      ![...links].some(isOwn('links')) &&
      !own.some((text) => PRICE.test(text)) &&
      own.join('').length <= Math.max(ADDED.chars, ADDED.share * chars)
    );
  });
}

function additionsOf({ markup, rendered, isKnown }: BothWays): {
  texts: Set<string>;
  links: Set<string>;
  chars: number;
} {
  const packed = (text: string): string => text.replace(/\s+/g, '');
  // A highlighter or a table of contents cuts up or repeats words that were there.
  const written = packed(markup.texts.map(({ text }) => text).join(''));
  const inFrame: boolean[] = [];
  for (const { tag, parent } of rendered.elements) inFrame.push(inFrame[parent] || tag === 'IFRAME');
  const main = new Set(
    lookOf(rendered).items.flatMap(({ main, element }) => (main && !inFrame[element] ? element : [])),
  );
  const shown = rendered.texts.flatMap(({ parent, layout, text }) =>
    layout?.clipped && main.has(parent) ? text.trim() : [],
  );
  const linked = new Set(linksOf(markup).map(({ url }) => url));
  return {
    texts: new Set(shown.filter((text) => !written.includes(packed(text)))),
    links: new Set(linksOf(rendered).flatMap(({ url }) => (linked.has(url) || isKnown(url) ? [] : url))),
    chars: shown.join('').length,
  };
}

function headText(snapshot: Snapshot): string {
  return JSON.stringify([snapshot.title, headOf(snapshot)]).replace(/\s+/g, '');
}
