import { ATTRIBUTE_CHARS, type PageElement, type Snapshot } from '@/lib/snapshot';

/** A URL that a crawl has come across. */
export interface Sighting {
  url: string;
  /** `listed` is for a sitemap's entries, and `known` for pages that the corpus has already. */
  source: 'menu' | 'link' | 'listed' | 'known';
  text?: string;
  /** The snapshot holds only the start of its address. */
  cut?: boolean;
}

const MENU_TAGS = new Set(['NAV', 'HEADER', 'FOOTER']);
const MENU_ROLES = new Set(['navigation', 'banner', 'contentinfo']);
const TEXT_CHARS = 80;

/** Hidden links count too, since a folded menu holds a site's main pages. Forms never do. */
export function linksOf({ url, elements, texts }: Snapshot): Sighting[] {
  const links = new Map<number, Sighting>();
  const contexts: { base: string; inMenu: boolean; link: number }[] = [];
  const bases = basesOf(elements, url);
  elements.forEach(({ tag, parent, attributes }, index) => {
    const outer = contexts[parent] ?? { base: url, inMenu: false, link: -1 };
    const base = bases.get(index) ?? outer.base;
    const inMenu = outer.inMenu || MENU_TAGS.has(tag) || MENU_ROLES.has(attributes.role ?? '');
    const href = tag === 'A' || tag === 'AREA' ? attributes.href : undefined;
    const target = href === undefined ? null : URL.parse(href, base);
    if (target && /^https?:$/.test(target.protocol)) {
      const cut = href!.length >= ATTRIBUTE_CHARS;
      links.set(index, { url: target.href, source: inMenu ? 'menu' : 'link', text: '', cut });
    }
    contexts[index] = { base, inMenu, link: links.has(index) ? index : outer.link };
  });
  for (const { parent, text } of texts) {
    const link = links.get(contexts[parent].link);
    if (link && link.text!.length < TEXT_CHARS) link.text += text;
  }
  return [...links].map(([index, link]) => ({
    ...link,
    text: link.text!.replace(/\s+/g, ' ').trim() || (elements[index].attributes['aria-label'] ?? ''),
  }));
}

/** By the index of each document's root: the page's own, and those of its frames. */
function basesOf(elements: PageElement[], url: string): Map<number, string> {
  const bases = new Map<number, string>();
  const declared = new Set<number>();
  const roots: number[] = [];
  elements.forEach(({ tag, parent, attributes }, index) => {
    const frame = /^I?FRAME$/.test(elements[parent]?.tag ?? '') ? elements[parent] : null;
    const outer = bases.get(roots[parent]) ?? url;
    roots[index] = parent < 0 || frame ? index : roots[parent];
    if (frame) bases.set(index, URL.parse(frame.attributes.src ?? '', outer)?.href ?? outer);
    if (tag !== 'BASE' || attributes.href === undefined || declared.has(roots[index])) return;
    declared.add(roots[index]);
    bases.set(roots[index], URL.parse(attributes.href, outer)?.href ?? outer);
  });
  return bases;
}
