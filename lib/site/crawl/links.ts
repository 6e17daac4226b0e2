import { MAX_URL_LENGTH } from '@/lib/formats/urls';
import { baseUrls, isWholeAddress, type Snapshot } from '@/lib/snapshot';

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
export function linksOf(snapshot: Snapshot): Sighting[] {
  const { elements, texts } = snapshot;
  const links = new Map<number, Sighting>();
  const contexts: { inMenu: boolean; link: number }[] = [];
  const bases = baseUrls(snapshot);
  elements.forEach(({ tag, parent, attributes }, index) => {
    const outer = contexts[parent] ?? { inMenu: false, link: -1 };
    const inMenu = outer.inMenu || MENU_TAGS.has(tag) || MENU_ROLES.has(attributes.role ?? '');
    const href = tag === 'A' || tag === 'AREA' ? attributes.href : undefined;
    const target = href === undefined ? null : URL.parse(href, bases[index]);
    if (target && /^https?:$/.test(target.protocol)) {
      const cut = !isWholeAddress(href!, snapshot) || target.href.length > MAX_URL_LENGTH;
      links.set(index, { url: target.href, source: inMenu ? 'menu' : 'link', text: '', cut });
    }
    contexts[index] = { inMenu, link: links.has(index) ? index : outer.link };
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
