// Snapshots from markup alone: no browser, no style sheets, no scripts.
import { SNAPSHOT_VERSION, VIEWPORT } from '@/lib/snapshot';
import type { PageElement, Snapshot } from '@/lib/snapshot';
import { flow } from './flow';
import { OPAQUE_TAGS, parseHtml } from './parse';

export { hidesItsText, isBuiltByScript } from './scripted';

/**
 * Stands for the browser in a snapshot, and for the parameters in a descriptor's key. Raise its number with any change
 * here that can give a page another snapshot, and train the markup models again.
 */
export const MARKUP = 'markup-3';

/** Whether a descriptor's parameters ask for markup, under this number or an earlier one. */
export function namesMarkup(parameters: string): boolean {
  return parameters.startsWith('markup-');
}

type Unplaced = Omit<Snapshot, 'version' | 'width' | 'height' | 'viewport' | 'browser'>;

export function snapshotOfHtml(
  html: string,
  url: string,
  maxElements?: number,
): { snapshot: Snapshot; isCut: boolean } {
  const { isCut, ...tree } = parseHtml(html, maxElements);
  return { snapshot: placed({ ...tree, url }), isCut };
}

/** What a rendered page's markup alone would have given, so that a model for markup needs no new fetch. */
export function asMarkup(snapshot: Snapshot): Snapshot {
  if (snapshot.browser === MARKUP) return snapshot;
  const elements: PageElement[] = [];
  /** By old index: the new index of an element whose children are kept, and how many kept elements come before. */
  const holders = new Map([[-1, -1]]);
  const before = snapshot.elements.map(({ tag, parent, attributes }, index) => {
    const count = elements.length;
    if (!holders.has(parent)) return count;
    elements.push({ tag, parent: holders.get(parent)!, attributes, layout: null });
    if (!OPAQUE_TAGS.has(tag)) holders.set(index, count);
    return count;
  });
  const texts = snapshot.texts
    .filter(({ parent, text }) => holders.has(parent) && /\S/.test(text))
    .map(({ parent, elementsBefore, text }) => ({
      parent: holders.get(parent)!,
      elementsBefore: before[elementsBefore] ?? elements.length,
      text,
      layout: null,
    }));
  return placed({ ...snapshot, elements, texts });
}

function placed(page: Unplaced): Snapshot {
  const height = Math.max(VIEWPORT.height, flow(page.elements, page.texts, VIEWPORT.width));
  return { ...page, version: SNAPSHOT_VERSION, width: VIEWPORT.width, height, viewport: VIEWPORT, browser: MARKUP };
}
