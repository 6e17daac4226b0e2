import { needRoom, type Db } from '@/lib/db';
import { MAX_WAITS, nextTry } from '@/lib/retries';
import { settings } from '@/lib/settings';
import { findOpenCapture, storeFailure } from '@/lib/store/end-capture';
import { BULK_RENDER, bulkJobOf, setStage, siteAskedBy, triesMarkupFirst } from '@/lib/store/render-queue';
import { forgetDelay, gaveUpOn, siteDelays, type SiteDelay } from '@/lib/store/site-delays';
import { defineJob, type Postponement } from '../define';
import { failCapture, isStillWanted, tryCapture } from './capture';

/** A page of an import or list. It waits when its site asks, and is tried again after a fault that may pass. */
export const bulkRenderJob = defineJob({
  ...BULK_RENDER,
  async run(context, { id, ...tries }) {
    const { db } = context;
    const capture = await findOpenCapture(db, id);
    if (!capture) return;
    needRoom();
    const site = siteAskedBy(capture);
    const delay = site ? (await siteDelays(db, [site])).get(site) : undefined;
    if (delay && delay.secsLeft > 0) return waitForSite(db, capture.id, delay);

    const result = await tryCapture(context, capture);
    if (result && !('outcome' in result)) return result;
    if (delay && result?.retryAfterSecs === undefined) await forgetDelay(db, delay.site);
    if (!result) return;
    const again = nextTry(result, tries);
    if (!again) return storeFailure(db, capture.id, result);
    await setStage(db, capture.id, 'queued', result.message);
    const { delaySecs, ...next } = again;
    return { delaySecs, payload: { id, ...next } };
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

async function waitForSite(db: Db, id: string, delay: SiteDelay): Promise<Postponement | void> {
  if (delay.refusals > MAX_WAITS) return storeFailure(db, id, gaveUpOn(delay));
  await setStage(db, id, 'queued', delay.message);
  return { delaySecs: delay.secsLeft };
}
