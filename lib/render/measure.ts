import type { Note } from '@/lib/snapshot';
import { COMPUTED_STYLES, toSnapshot } from './convert';
import type { Converted } from './convert';
import { removeOverlays } from './in-page/overlays';
import { reveal } from './in-page/reveal';
import { expandMainScroller } from './in-page/scroller';
import { cutElements, survey } from './in-page/survey';
import type { RenderLimits } from './limits';
import type { Tab } from './tab';

/** What loading a page, live or saved, found out. */
export interface Loaded {
  url: string;
  status: number;
  scriptsOff: boolean;
  maxHeight: number;
  notes: Note[];
}

export async function measure(tab: Tab, loaded: Loaded, limits: RenderLimits): Promise<Converted & { notes: Note[] }> {
  const { url, scriptsOff, maxHeight } = loaded;
  // The tab runs these in order, so there is no need to wait for each.
  const [nodesCut, , { consent }, expanded, { rightToLeft, stylesMissing }] = await Promise.all([
    tab.run(cutElements, limits.elements),
    tab.run(reveal, scriptsOff),
    tab.run(removeOverlays, scriptsOff),
    tab.run(expandMainScroller, maxHeight),
    tab.run(survey),
  ]);
  const raw = await tab.session.send('DOMSnapshot.captureSnapshot', { computedStyles: [...COMPUTED_STYLES] });
  const converted = toSnapshot(raw, { url, browser: tab.browser.version, rightToLeft, maxHeight });
  const found: [Note, boolean][] = [
    ['consent-removed', consent],
    ['scroller-expanded', expanded],
    ['height-cut', converted.heightCut],
    ['nodes-cut', nodesCut],
    ['styles-missing', stylesMissing],
  ];
  const notes = new Set([...loaded.notes, ...found.filter(([, is]) => is).map(([note]) => note)]);
  return { ...converted, notes: [...notes] };
}
