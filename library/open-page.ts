// A snapshot of someone else's page. It only reads: nothing is scrolled, removed or revealed.
import type { CDPSession } from 'puppeteer';
import { UserError } from '@/lib/errors';
import { withoutCredentials } from '@/lib/formats/urls';
import { COMPUTED_STYLES, toSnapshot } from '@/lib/render/convert';
import { RENDER_LIMITS } from '@/lib/render/limits';
import type { Note, Snapshot } from '@/lib/snapshot';
import type { OpenPage } from './api';

const IS_RIGHT_TO_LEFT = `getComputedStyle(document.body ?? document.documentElement).direction === 'rtl'`;

export async function snapshotOfPage(page: OpenPage): Promise<{ snapshot: Snapshot; notes: Note[] }> {
  const session = await sessionOf(page);
  try {
    const [raw, { cssLayoutViewport }, { result }] = await Promise.all([
      session.send('DOMSnapshot.captureSnapshot', { computedStyles: [...COMPUTED_STYLES] }),
      session.send('Page.getLayoutMetrics'),
      session.send('Runtime.evaluate', { expression: IS_RIGHT_TO_LEFT, silent: true }),
    ]);
    const { snapshot, heightCut } = toSnapshot(raw, {
      url: /^https?:/.test(page.url()) ? withoutCredentials(page.url()) : '',
      browser: '',
      rightToLeft: result.value === true,
      maxHeight: RENDER_LIMITS.heightPx,
      viewport: { width: cssLayoutViewport.clientWidth, height: cssLayoutViewport.clientHeight },
    });
    return { snapshot, notes: heightCut ? ['height-cut'] : [] };
  } finally {
    // This fails only when the page has gone.
    await session.detach().catch(() => {});
  }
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
