// A page as all the readers of facts see it.
import { lookOf, type Look } from '@/lib/describe/look';
import { contextOf } from '@/lib/describe/look/context';
import { withoutCredentials } from '@/lib/formats/urls';
import { pagePassages, type PagePassages } from '@/lib/segment/content';
import { closest, contains, type PageNode } from '@/lib/segment/node';
import { TEXT } from '@/lib/segment/tags';
import { area, baseUrls, isWholeAddress, type Box, type Snapshot } from '@/lib/snapshot';
import { isWebUrl } from '../captures';
import { onSite } from '../crawl/scope';
import type { Visibility } from './types';

const CAROUSEL =
  /(?<![a-z])(carousel|slide(r|s|show)?|swiper|slick|splide|glide|flickity|owl|marquee|ticker|rotat\w+)(?![a-z])/i;
const PANEL = /(?<![a-z])(tab|tabpanel|accordion|collaps\w+|faq|spoiler)(?![a-z])/i;
const PANELS = /(?<![a-z])(tabs|tabbed|accordion|faq)(?![a-z])/i;
const SLIDE_TAGS = /^(DIV|LI|FIGURE|IMG|SECTION|ARTICLE|BLOCKQUOTE|A)$/;
const SLOT_CLASS_LEVELS = 2;

export interface Reading extends PagePassages {
  look: Look;
  visibilityOf(node: PageNode): Visibility;
  isMain(node: PageNode): boolean;
  inCarousel(node: PageNode): boolean;
  slotOf(node: PageNode): number;
  /** Empty where it cannot be resolved. */
  addressOf(written: string | undefined, node: Pick<PageNode, 'element'>): string;
}

export function readingOf(snapshot: Snapshot): Reading {
  const page = pagePassages(snapshot);
  const look = lookOf(snapshot);
  const { flow } = contextOf(snapshot);
  const holdsMain = new Uint8Array(snapshot.elements.length);
  for (const { element, main } of look.items)
    for (let at = element; main && at >= 0 && !holdsMain[at]; at = snapshot.elements[at].parent) holdsMain[at] = 1;

  const headline = page.passages[page.headline]?.holder;
  const states: { visibility: Visibility; main: boolean; floats: boolean; slides: boolean; path: number }[] = [];
  for (const node of page.tree.nodes) {
    const outer = node.parent && states[node.parent.order];
    if (!outer || node.tag === TEXT) {
      const visibility = outer && !node.seen && node.parent!.seen ? unseen(node) : (outer?.visibility ?? 'shown');
      states.push({ main: false, floats: false, slides: false, path: 0, ...outer, visibility });
      continue;
    }
    const isBar =
      node.style?.position === 'fixed' && area(node.box) < (snapshot.viewport.width * snapshot.viewport.height) / 2;
    const floats = outer.floats || (isBar && !(headline && contains(node, headline)));
    const isWrapper = headline !== undefined && contains(node, headline) && node.chars > page.tree.root.chars / 3;
    states.push({
      visibility: node.seen ? 'shown' : node.parent!.seen ? unseen(node) : outer.visibility,
      main: !floats && (node.seen ? holdsMain[node.element] + holdsMain[flow[node.element]] > 0 : outer.main),
      floats,
      slides: outer.slides || (!isWrapper && node.tag !== 'BODY' && CAROUSEL.test(node.names.text)),
      path: hashOf(node.tag, outer.path),
    });
  }
  const bases = baseUrls(snapshot);
  const origin = isWebUrl(snapshot.url) ? new URL(snapshot.url).origin : null;
  return {
    ...page,
    look,
    visibilityOf: ({ order }) => states[order].visibility,
    isMain: ({ order }) => states[order].main,
    inCarousel: ({ order }) => states[order].slides,
    slotOf(node) {
      let slot = states[node.order].path;
      for (let at: PageNode | null = node, level = 0; at && level < SLOT_CLASS_LEVELS; at = at.parent, level++)
        slot = hashOf(at.attributes.class?.split(' ')[0].replace(/\d+/g, '') ?? '', slot);
      return slot;
    },
    addressOf(written, { element }) {
      const url =
        written === undefined || !isWholeAddress(written, snapshot)
          ? null
          : URL.parse(written, bases[element] || undefined);
      return url ? addressOn(origin, url.href) : '';
    },
  };
}

/** A URL's path if it is on the site, and otherwise the URL without its fragment. */
export function addressOn(origin: string | null, url: string): string {
  const own = origin && isWebUrl(url) ? onSite(url, origin) : null;
  return own ? own.slice(origin!.length) : withoutCredentials(url).split('#')[0];
}

/** For a node that does not show, in one that does. */
function unseen(node: PageNode): Visibility {
  const { parent, style, tag, names } = node;
  const isLaidOut = style?.visibility === 'visible' && style.opacity > 0 && (tag !== TEXT || style.fontSize > 0);
  const clipper = isLaidOut && closest(parent, 12, (outer) => outer.style && outer.style.overflowX !== 'visible');
  if (
    clipper &&
    !/^(BODY|HTML)$/.test(clipper.tag) &&
    /auto|scroll/.test(clipper.style!.overflowX + clipper.style!.overflowY)
  )
    return 'folded';
  if (parent!.tag === 'DETAILS' || PANEL.test(names.text)) return 'folded';
  const isWidget = (outer: PageNode): boolean =>
    !/^(BODY|HTML)$/.test(outer.tag) && (CAROUSEL.test(outer.names.text) || PANELS.test(outer.names.text));
  if (closest(parent, 3, isWidget)) return 'folded';
  return SLIDE_TAGS.test(tag) && parent!.children.some((other) => other.seen && other.tag === tag) ? 'spare' : 'hidden';
}

export function boxOf({ seen, box }: Pick<PageNode, 'seen' | 'box'>): Box | null {
  const { x, y, width, height } = box;
  return seen ? { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) } : null;
}

/** FNV-1a. */
export function hashOf(text: string, seed: number = 0x811c9dc5): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export function excerptOf(text: string, chars: number = 120): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > chars ? `${line.slice(0, chars).trimEnd()}…` : line;
}
