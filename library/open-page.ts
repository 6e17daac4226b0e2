// A snapshot of someone else's page. It only reads: nothing is scrolled, removed or revealed.
import type { CDPSession, Protocol } from 'puppeteer';
import { z } from 'zod';
import type { LoadedPage } from '@/lib/answer/types';
import { UserError } from '@/lib/errors';
import { withoutCredentials } from '@/lib/formats/urls';
import { COMPUTED_STYLES, toSnapshot, type RawSnapshot } from '@/lib/render/convert';
import { functionSource } from '@/lib/render/in-page/call';
import { removeOverlays } from '@/lib/render/in-page/overlays';
import { RENDER_LIMITS } from '@/lib/render/limits';
import { parse } from '@/lib/schemas/parse';
import { SEGMENTERS, type SegmentOptions } from '@/lib/segment/types';
import type { Note } from '@/lib/snapshot';
import type { OpenPage } from './api';

/** Gives the facts as JSON, and then the dialogs that a render would remove. */
const INSPECTION = `((dialogs) => [JSON.stringify({
  notes: ${functionSource(removeOverlays)}(false, dialogs),
  rightToLeft: getComputedStyle(document.body ?? document.documentElement).direction === 'rtl',
  httpStatus: performance.getEntriesByType('navigation')[0]?.responseStatus || undefined,
}), ...dialogs])([])`;

interface Inspected {
  notes: Note[];
  rightToLeft: boolean;
  httpStatus?: number;
  /** By their `backendNodeId`. */
  dialogs: number[];
}

export async function readOpenPage(page: OpenPage, maxHeight: number = RENDER_LIMITS.heightPx): Promise<LoadedPage> {
  const session = await sessionOf(page);
  try {
    const [{ notes, rightToLeft, httpStatus, dialogs }, raw, metrics, history] = await Promise.all([
      inspect(session),
      session.send('DOMSnapshot.captureSnapshot', { computedStyles: [...COMPUTED_STYLES] }),
      session.send('Page.getLayoutMetrics'),
      session.send('Page.getNavigationHistory'),
    ]);
    // A node without a parent is left out of the snapshot, with all that it holds.
    const { backendNodeId = [], parentIndex = [] } = raw.documents[0].nodes;
    for (const dialog of dialogs) parentIndex[backendNodeId.indexOf(dialog)] = -1;
    const { cssLayoutViewport, cssContentSize, contentSize } = metrics;
    toCssPixels(raw, Math.round((100 * contentSize.width) / cssContentSize.width) / 100);
    const finalUrl = webUrl(page.url()) ?? '';
    const { snapshot, heightCut } = toSnapshot(raw, {
      url: finalUrl,
      browser: '',
      rightToLeft,
      maxHeight,
      viewport: { width: cssLayoutViewport.clientWidth, height: cssLayoutViewport.clientHeight },
    });
    if (heightCut) notes.push('height-cut');
    const url = webUrl(history.entries[history.currentIndex].userTypedURL);
    return { rendered: true, snapshot, url, finalUrl, httpStatus, notes };
  } finally {
    // This fails only when the page has gone.
    await session.detach().catch(() => {});
  }
}

/** On a dense screen, or in a zoomed tab, the browser measures in the screen's own pixels. */
function toCssPixels({ documents }: RawSnapshot, scale: number): void {
  for (const document of scale === 1 || !(scale > 0) ? [] : documents) {
    document.layout.bounds = document.layout.bounds.map((box) => box.map((length) => length / scale));
    for (const length of ['scrollOffsetX', 'scrollOffsetY', 'contentWidth', 'contentHeight'] as const)
      document[length] = (document[length] ?? 0) / scale;
  }
}

export function segmentOptions(given: unknown): SegmentOptions {
  return parse(
    z.object({ method: z.enum(SEGMENTERS).optional(), granularity: z.int().min(1).max(10).optional() }),
    given,
  );
}

async function inspect(session: CDPSession): Promise<Inspected> {
  // In a world of its own, the page's scripts can neither see it nor get in its way.
  const { frameTree } = await session.send('Page.getFrameTree');
  const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
  const { result } = await session.send('Runtime.evaluate', {
    expression: INSPECTION,
    contextId: world.executionContextId,
    serializationOptions: { serialization: 'deep', maxDepth: 1 },
  });
  const [facts, ...nodes] = result.deepSerializedValue!.value as Protocol.Runtime.DeepSerializedValue[];
  const dialogs = nodes.map(({ value }) => (value as { backendNodeId: number }).backendNodeId);
  return { ...(JSON.parse(facts.value as string) as Omit<Inspected, 'dialogs'>), dialogs };
}

function webUrl(url: string): string | null {
  return /^https?:/.test(url) ? withoutCredentials(url) : null;
}

/** The two libraries' sessions have the same `send` and `detach`. */
async function sessionOf(page: OpenPage): Promise<CDPSession> {
  if (typeof page?.url !== 'function' || !('createCDPSession' in page || 'context' in page))
    throw new UserError('invalid', 'Give an open Puppeteer or Playwright page. For HTML, use classifyHtml.');
  try {
    const opening = 'createCDPSession' in page ? page.createCDPSession() : page.context().newCDPSession(page as never);
    return (await opening) as CDPSession;
  } catch (cause) {
    const advice = 'In another browser, use classifyHtml(await page.content()).';
    throw new UserError('invalid', `The page is closed, or is not in Chrome or Chromium. ${advice}`, { cause });
  }
}
