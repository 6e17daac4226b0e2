import { area, cut, escapeQueries, LANGUAGE_CHARS, SNAPSHOT_VERSION, TITLE_CHARS, VIEWPORT } from '@/lib/snapshot';
import type { Box, Placement, Snapshot } from '@/lib/snapshot';
import { RENDER_LIMITS } from '../limits';
import { within } from './clipping';
import { flatten } from './flatten';
import type { Flattened } from './flatten';
import { RawDocument } from './raw-document';
import type { RawSnapshot } from './raw-document';
import { styleReader } from './styles';

export type { RawSnapshot };
export { COMPUTED_STYLES } from './styles';

export interface ConvertOptions {
  url: string;
  browser: string;
  /** A right-to-left page overflows to the left of its viewport. */
  rightToLeft: boolean;
  maxHeight: number;
  viewport?: Snapshot['viewport'];
}

export interface Converted {
  snapshot: Snapshot;
  /** How far the page's left edge lies from the left end of what the browser can scroll to. */
  left: number;
  heightCut: boolean;
}

export function toSnapshot(raw: RawSnapshot, facts: ConvertOptions): Converted {
  const { url, browser, rightToLeft, maxHeight, viewport = VIEWPORT } = facts;
  const top = new RawDocument(raw, 0);
  const flat = flatten(top, viewport, styleReader(raw.strings));
  escapeQueries(flat.elements, raw.strings[raw.documents[0].encodingName] ?? '');
  const scrollWidth = Math.max(viewport.width, Math.round(top.content.width));
  const fullHeight = Math.max(viewport.height, Math.round(top.content.height));
  const viewportLeft = top.scroll.x;
  const width = flat.locksWidth
    ? viewport.width
    : usedWidth(flat, viewport.width, viewportLeft, scrollWidth, rightToLeft);
  const height = Math.min(fullHeight, maxHeight);
  const page = { x: rightToLeft ? viewportLeft + viewport.width - width : 0, y: 0, width, height };
  for (const { layout } of flat.elements) if (layout) moveOnto(page, layout);
  for (const { layout } of flat.texts) if (layout) moveOnto(page, layout);
  return {
    snapshot: {
      version: SNAPSHOT_VERSION,
      url,
      title: cut(top.title, TITLE_CHARS),
      language: cut(flat.language.trim(), LANGUAGE_CHARS),
      width,
      height,
      viewport: { ...viewport },
      browser,
      meta: flat.meta,
      jsonLd: flat.jsonLd,
      elements: flat.elements,
      texts: flat.texts,
    },
    left: rightToLeft ? scrollWidth - width : 0,
    heightCut: fullHeight > height,
  };
}

/** The height of the contents of the largest frame, or 0 where there is none. */
export function mainFrameHeight(raw: RawSnapshot): number {
  const areaOf = (frame: RawDocument): number => area(frame.placed(0)?.box ?? { x: 0, y: 0, width: 0, height: 0 });
  const frames = raw.documents.slice(1).map((_, index) => new RawDocument(raw, index + 1));
  return frames.sort((a, b) => areaOf(b) - areaOf(a))[0]?.content.height ?? 0;
}

/** Boxes that start in the viewport and reach out of it widen the page. A menu parked wholly outside does not. */
function usedWidth(
  { elements, texts }: Flattened,
  viewportWidth: number,
  viewportLeft: number,
  scrollWidth: number,
  rtl: boolean,
): number {
  let width = viewportWidth;
  if (scrollWidth === width) return width;
  const shown = elements.filter(({ layout }) => layout?.style.visibility === 'visible' && layout.style.opacity > 0);
  for (const { layout } of [...shown, ...texts]) {
    const box = layout?.clipped;
    if (!box) continue;
    const start = rtl ? viewportLeft + viewportWidth - box.x - box.width : box.x;
    if (start < viewportWidth) width = Math.max(width, Math.round(start + box.width));
  }
  return Math.min(width, scrollWidth, RENDER_LIMITS.widthPx);
}

function moveOnto(page: Box, placement: Placement): void {
  const clipped = within(placement.clipped, page);
  const box = rounded(placement.box, page.x);
  const left = clipped === placement.box ? box : clipped && rounded(clipped, page.x);
  placement.box = box;
  placement.clipped = left && left.width > 0 && left.height > 0 ? left : null;
}

/** Rounds edges, not sizes, so that boxes which touch still do. Quarters are exact in binary. */
function rounded({ x, y, width, height }: Box, pageLeft: number): Box {
  const left = quarter(x - pageLeft);
  const top = quarter(y);
  return { x: left, y: top, width: quarter(x - pageLeft + width) - left, height: quarter(y + height) - top };
}

function quarter(value: number): number {
  return Math.round(value * 4) / 4 || 0;
}
