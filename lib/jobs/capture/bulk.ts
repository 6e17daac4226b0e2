import { needRoom } from '@/lib/db';
import { settings } from '@/lib/settings';
import { findOpenCapture } from '@/lib/store/end-capture';
import { BULK_RENDER, bulkJobOf, setStage, triesMarkupFirst } from '@/lib/store/render-queue';
import { defineJob } from '../define';
import { attemptCapture, failCapture, isStillWanted } from './attempt';

/** A page of an import or list. It waits when its site asks, and is tried again after a fault that may pass. */
export const bulkRenderJob = defineJob({
  ...BULK_RENDER,
  async run(context, { id, ...tries }) {
    const { db } = context;
    const capture = await findOpenCapture(db, id);
    if (!capture) return;
    needRoom();
    const result = await attemptCapture(context, capture, tries);
    if (!result || !('outcome' in result)) return result;
    const { delaySecs, message, next } = result;
    await setStage(db, [id], 'queued', message);
    const { oneLane } = next;
    const lane = oneLane ? bulkJobOf(capture, 1).lane : undefined;
    return { delaySecs, lane, payload: { id, tries: next.tries, waits: next.waits, oneLane } };
  },
  isWanted: isStillWanted,
  fail: failCapture,
  async unfinished(tx) {
    const captures = await tx.capture.findMany({
      where: { outcome: null, NOT: { importId: null, pageId: null } },
      select: { id: true, url: true, source: true, importId: true, request: true },
    });
    const { siteLanes } = settings();
    return captures.filter((capture) => !triesMarkupFirst(capture)).map((capture) => bulkJobOf(capture, siteLanes));
  },
});
