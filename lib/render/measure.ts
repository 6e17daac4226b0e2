import type { Exchange, Note } from '@/lib/snapshot';
import { COMPUTED_STYLES, mainFrameHeight, toSnapshot } from './convert';
import type { Converted, RawSnapshot } from './convert';
import { removeOverlays } from './in-page/overlays';
import { reveal } from './in-page/reveal';
import { expandMainScroller, releasePinnedPage, undoExpansion } from './in-page/scroller';
import { cutElements, returnToStart } from './in-page/document';
import type { RenderLimits } from './limits';
import type { Tab } from './tab';

/**
 * Raise this with any change in `lib/render` that can give a saved page another snapshot or screenshot. The benchmarks
 * key their cache of rendered pages by it.
 */
export const RENDERER_VERSION = 4;

/** What loading a page, live or saved, found out. */
export interface Loaded {
  url: string;
  /** Where it differs from the document's own address. */
  finalUrl?: string;
  status: number;
  /** Whether the answer's headers say that it is a bot check. */
  challenged?: boolean;
  scriptsOff: boolean;
  maxHeight: number;
  notes: Note[];
  exchange?: Exchange;
}

export async function measure(tab: Tab, loaded: Loaded, limits: RenderLimits): Promise<Converted & { notes: Note[] }> {
  const { url, scriptsOff, maxHeight } = loaded;
  // The tab runs these in order, so there is no need to wait for each.
  const [nodesCut, , overlays, released, expanded, { rightToLeft }] = await Promise.all([
    tab.run(cutElements, limits.elements),
    tab.run(reveal, scriptsOff),
    tab.run(removeOverlays, scriptsOff),
    tab.run(releasePinnedPage),
    tab.run(expandMainScroller, maxHeight),
    tab.run(returnToStart),
  ]);
  const { raw, frameExpanded } = await snapshotWithMainFrame(tab, maxHeight);
  const viewport = await tab.viewport();
  const converted = toSnapshot(raw, { url, browser: tab.browser.version, rightToLeft, maxHeight, viewport });
  const found: [Note, boolean][] = [
    ['scroller-expanded', released || expanded || frameExpanded],
    ['height-cut', converted.heightCut],
    ['nodes-cut', nodesCut],
  ];
  const notes = new Set([...loaded.notes, ...overlays, ...found.filter(([, is]) => is).map(([note]) => note)]);
  return { ...converted, notes: [...notes] };
}

async function snapshotWithMainFrame(
  tab: Tab,
  maxHeight: number,
): Promise<{ raw: RawSnapshot; frameExpanded: boolean }> {
  const take = (): Promise<RawSnapshot> =>
    tab.session.send('DOMSnapshot.captureSnapshot', { computedStyles: [...COMPUTED_STYLES], includePaintOrder: true });
  const raw = await take();
  const height = mainFrameHeight(raw);
  if (!height || !(await tab.run(expandMainScroller, maxHeight, height))) return { raw, frameExpanded: false };
  const expanded = await take();
  if (mainFrameHeight(expanded) <= height + 1) return { raw: expanded, frameExpanded: true };
  // The contents are sized by their window, and grew with it.
  await tab.run(undoExpansion);
  return { raw, frameExpanded: false };
}
