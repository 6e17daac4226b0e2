import { beginCapture, setStage, targetOf, type BegunCapture } from '@/lib/corpus/captures/begin';
import { storeFailure } from '@/lib/corpus/captures/finish';
import { renderLater } from '@/lib/corpus/captures/jobs';
import type { Payloads } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import type { RenderFailed, RenderResult } from '@/lib/render';
import type { Context } from './context';

const RETRY_AFTER_SECS = [2, 10];
/** How often a site may put one page off before it counts as failed. */
const MAX_WAITS = 8;

/** With `patient`, a fault that may pass is tried again later. Someone who pasted a URL hears of it at once instead. */
export async function renderJob(context: Context, payload: Payloads['render'], patient: boolean): Promise<void> {
  const { db, log, quick } = context;
  const capture = await beginCapture(db, payload.id);
  if (!capture) return;
  const result = await renderCapture(context, capture, !patient && context.rightOfWay.pasted === 1);
  log.info(
    { capture: capture.id, outcome: result.outcome, ms: result.outcome === 'ok' ? result.timings.total : undefined },
    'rendered',
  );

  if (result.outcome === 'ok') {
    const watched = patient ? null : setStage(db, capture.id, 'comparing');
    await Promise.all([watched, quick.call('storeRender', capture.id, result)]);
    return;
  }
  const again = patient && nextTry(result, payload);
  if (!again) return storeFailure(db, capture.id, result);
  await db.$transaction(async (tx) => {
    await setStage(tx, capture.id, 'queued', result.message);
    await renderLater(tx, capture, again.delaySecs, { tries: again.tries, waits: again.waits });
  });
}

async function renderCapture({ db, render }: Context, capture: BegunCapture, urgent: boolean): Promise<RenderResult> {
  const target = await targetOf(db, capture).catch((error: unknown) =>
    isUserError(error) ? error : Promise.reject(error),
  );
  if (target instanceof Error) return { outcome: 'bad-file', message: target.message, passing: false };
  const { honourRobots, keepAnyway, keepsPictures } = capture;
  return render(target, { honourRobots, keepAnyway, urgent, noPictures: !keepsPictures });
}

/** Waiting because a site asked us to costs no retry. */
export function nextTry(
  failure: RenderFailed,
  { tries = 0, waits = 0 }: Payloads['render'],
): { delaySecs: number; tries: number; waits: number } | null {
  if (failure.retryAfterSecs !== undefined)
    return waits < MAX_WAITS ? { delaySecs: failure.retryAfterSecs, tries, waits: waits + 1 } : null;
  return failure.passing && tries < RETRY_AFTER_SECS.length
    ? { delaySecs: RETRY_AFTER_SECS[tries], tries: tries + 1, waits }
    : null;
}
