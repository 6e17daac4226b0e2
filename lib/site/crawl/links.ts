import { unescape } from 'node:querystring';
import { MAX_URL_LENGTH, urlKey } from '@/lib/formats/urls';
import { baseUrls, isWholeAddress, type PageElement, type Snapshot } from '@/lib/snapshot';

/** A URL that a crawl has come across. */
export interface Sighting {
  url: string;
  /** `listed` is for a sitemap's entries, and `known` for pages that the corpus has already. */
  source: 'menu' | 'link' | 'listed' | 'known';
  text?: string;
  /** The snapshot holds only the start of its address. */
  cut?: boolean;
  /** No person can see it, and robots are told not to follow it. */
  trap?: boolean;
}

const MENU_TAGS = new Set(['NAV', 'HEADER', 'FOOTER']);
const MENU_ROLES = new Set(['navigation', 'banner', 'contentinfo']);
const TEXT_CHARS = 80;
/** A fragment that does not start as a route does, with `#/` or `#!`. */
const UNMARKED = /#(?![/!])/;
/** `#/guide?id=setup` names a page, unless the app writes its anchors like that, as docsify does. */
const ROUTE_ID = /(#[/!][^?]*)\?id=([^&]+)$/;
const MAP_VIEW = /^#map[/=]|\d\.\d+[/,]-?\d+\.\d/;

/** Hidden links count too, since a folded menu holds a site's main pages. So do translations. Forms never do. */
export function linksOf(snapshot: Snapshot): Sighting[] {
  const { elements, texts } = snapshot;
  const links = new Map<number, Sighting>();
  const contexts: { inMenu: boolean; link: number }[] = [];
  const bases = baseUrls(snapshot);
  elements.forEach(({ tag, parent, attributes }, index) => {
    const outer = contexts[parent] ?? { inMenu: false, link: -1 };
    const inMenu = outer.inMenu || MENU_TAGS.has(tag) || MENU_ROLES.has(attributes.role ?? '');
    const isLink = tag === 'A' || tag === 'AREA' || (tag === 'LINK' && attributes.hreflang !== undefined);
    const href = isLink ? attributes.href : undefined;
    const target = href === undefined ? null : URL.parse(href, bases[index]);
    if (target && /^https?:$/.test(target.protocol)) {
      const cut = !isWholeAddress(href!, snapshot) || target.href.length > MAX_URL_LENGTH;
      links.set(index, {
        url: target.href,
        source: inMenu ? 'menu' : 'link',
        text: '',
        cut,
        trap: isTrap(elements, index),
      });
    }
    contexts[index] = { inMenu, link: links.has(index) ? index : outer.link };
  });
  for (const { parent, text } of texts) {
    const link = links.get(contexts[parent].link);
    if (link && link.text!.length < TEXT_CHARS) link.text += text;
  }
  const keepsRoutes = routesByFragment(snapshot, [...links.values()]);
  const headings = new Set(elements.flatMap(({ tag, attributes }) => (/^H\d$/.test(tag) && attributes.id) || []));
  const namesHeadings = [...links.values()].some(({ url }) => headings.has(unescape(ROUTE_ID.exec(url)?.[2] ?? '')));
  return [...links].flatMap(([index, link]) => {
    const { href, 'aria-label': label = '' } = elements[index].attributes;
    const whole = keepsRoutes && !MAP_VIEW.test(new URL(link.url).hash) ? link.url : link.url.split(UNMARKED)[0];
    const url = namesHeadings ? whole.replace(ROUTE_ID, '$1') : whole;
    // An anchor leads nowhere, whatever address a script has given its page.
    if (href!.startsWith('#') && !url.includes('#')) return [];
    return { ...link, url, text: link.text!.replace(/\s+/g, ' ').trim() || label };
  });
}

/** A link in a folded menu is hidden with the rest of its list, and a trap by itself or outside the menus. */
export function isTrap(elements: PageElement[], index: number): boolean {
  const { tag, parent, attributes } = elements[index];
  if (tag !== 'A' || !/\bnofollow\b/i.test(attributes.rel ?? '')) return false;
  const shows = ({ layout }: PageElement): boolean =>
    !!layout?.clipped && layout.style.visibility === 'visible' && layout.style.opacity > 0 && layout.box.width > 1;
  const holdsShown = elements[index + 1]?.parent === index && shows(elements[index + 1]);
  if (shows(elements[index]) || holdsShown) return false;
  for (let at = parent; at >= 0 && !shows(elements[parent]); at = elements[at].parent) {
    const { tag: outer, attributes: own } = elements[at];
    if (/^(NAV|HEADER|LI|DETAILS)$/.test(outer) || /nav|menu|dropdown/i.test(`${own.role} ${own.class}`)) return false;
  }
  return true;
}

/** `#inbox/12` is a page and `#figure/2` an anchor. Only an app has the first kind in its menu, or in place of other links. */
function routesByFragment({ url, elements }: Snapshot, links: Sighting[]): boolean {
  const [page] = url.split('#');
  const ids = new Set(elements.map(({ attributes }) => attributes.id));
  const routes = links.filter(
    (link) =>
      link.url.startsWith(`${page}#`) &&
      UNMARKED.test(link.url) &&
      !ids.has(link.url.slice(page.length + 1)) &&
      urlKey(link.url).includes('#'),
  );
  if (routes.length === 0 || !elements.some(({ tag }) => tag === 'SCRIPT')) return false;
  const others = links.filter((link) => link.url.startsWith(new URL(url).origin) && link.url.split('#')[0] !== page);
  return others.length === 0 || routes.some(({ source }) => source === 'menu');
}
