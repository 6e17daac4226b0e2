import { setTimeout as sleep } from 'node:timers/promises';
import { Question } from '@/lib/schemas';
import { findOpenCapture, storeFailure, type OpenCapture } from '@/lib/store/end-capture';
import { PASTE, pasteJobOf, triesMarkupFirst } from '@/lib/store/render-queue';
import { defineJob, type JobContext } from '../define';
import { answerEarly, answerPaste } from '@/lib/jobs/markup/paste';
import { failCapture, isStillWanted, tryCapture } from './capture';

/** The render would take the processor from the early answer, so it gives way for up to this long. */
const HEAD_START_MS = 250;

/** A page that someone waits to see. It is tried once, so that they hear of a failure at once. */
export const pasteJob = defineJob({
  ...PASTE,
  async run(context, { id }) {
    const capture = await findOpenCapture(context.db, id);
    if (!capture) return;
    const next = triesMarkupFirst(capture) ? await answerPaste(context, capture) : 'render';
    if (next !== 'render') return next === 'ended' ? undefined : next;
    const result = await withEarlyAnswer(context, capture, () => tryCapture(context, capture));
    if (result) return 'outcome' in result ? storeFailure(context.db, id, result) : result;
  },
  isWanted: isStillWanted,
  fail: failCapture,
  unfinished: async (tx) =>
    (await tx.capture.findMany({ where: { outcome: null, importId: null, pageId: null } })).map(pasteJobOf),
});

/** An early answer is only a courtesy, so no fault in it reaches the render. */
async function withEarlyAnswer<T>(context: JobContext, capture: OpenCapture, render: () => Promise<T>): Promise<T> {
  const { prediction, source } = capture;
  const isWanted = prediction && !prediction.early && Question.parse(prediction.options).early;
  if (!isWanted || source || triesMarkupFirst(capture)) return render();
  const tooLate = new AbortController();
  const early = answerEarly({ ...context, signal: tooLate.signal }, capture).catch((err: unknown) => {
    if (!tooLate.signal.aborted) context.log.warn({ capture: capture.id, err }, 'no early answer');
  });
  await Promise.race([early, sleep(HEAD_START_MS)]);
  return render().finally(() => {
    tooLate.abort();
    return early;
  });
}
