import { enqueue, needRoom, type Db } from '@/lib/db';
import type { Later } from '@/lib/load/page';
import { Question } from '@/lib/schemas';
import { endCaptures, ownersOf, type CaptureEnd, type OpenCapture } from '@/lib/store/end-capture';
import { handToBrowser, MARKUP_BATCH, markupJobsOf, setStage, triesMarkupFirst } from '@/lib/store/render-queue';
import { servingModel } from '@/lib/store/serving';
import { defineJob } from '../define';
import { failCapture } from './attempt';
import { CaptureLoader } from './loader';

/** A slow site's pages take turns with other jobs, so that no answer is held back for long and a worker can stop. */
const TURN_MS = 5000;

/** Some pages of one list or import that share a lane. They are fetched one after another, and their answers stored together. */
export const markupJob = defineJob({
  ...MARKUP_BATCH,
  async run(context, { ids, ...tries }) {
    const { db } = context;
    const captures = await openCaptures(db, ids);
    if (captures.length === 0) return;
    needRoom();
    const serving = await servingModel(db, Question.parse(captures[0].prediction?.options ?? {}).markupModelId);
    const results = await CaptureLoader.use(context, captures, serving, async (loader) => {
      const loading: Promise<CaptureEnd | Later>[] = [];
      for (const ends = Date.now() + TURN_MS; loading.length < captures.length && Date.now() < ends;) {
        await new Promise<void>((arrived, failed) => {
          const capture = captures[loading.length];
          const result = loader.load(capture, tries, arrived);
          loading.push(result);
          result.then(() => arrived(), failed);
          // A saved page asks nothing of a site, so the next need not wait for it.
          if (capture.source) arrived();
        });
      }
      return Promise.all(loading);
    });
    const ends = results.flatMap((result) => ('outcome' in result ? [] : result));
    if (ends.length > 0) await db.$transaction((tx) => endCaptures(tx, ownersOf(captures[0]), ends));
    await queueAgain(db, captures, results);
    const unread = markupJobsOf(captures.slice(results.length), tries).map((job) => ({ ...job, urgent: true }));
    await enqueue(db, MARKUP_BATCH, unread);
  },
  isWanted: async (db, { ids }) => (await openCaptures(db, ids)).length > 0,
  async fail(db, { ids }, message) {
    for (const id of ids) await failCapture(db, { id }, message);
  },
  async unfinished(tx) {
    const captures = await tx.capture.findMany({
      where: { outcome: null, NOT: { importId: null, pageId: null } },
      select: { id: true, url: true, source: true, importId: true, request: true },
      orderBy: { id: 'asc' },
    });
    return markupJobsOf(captures.filter(triesMarkupFirst));
  },
});

/** Those that have not ended or gone to the browser, unless their import is being cancelled. */
function openCaptures(db: Db, ids: string[]): Promise<OpenCapture[]> {
  // It tests the stage, since for the outcome the planner may read the whole index of waiting captures.
  return db.$queryRaw`
    SELECT capture.id, url, name, source, replay, date, request, capture."importId",
      (SELECT json_build_object('corpusId', "corpusId", 'categoryId', "categoryId", 'coverId', "coverId")
       FROM "Page" WHERE id = capture."pageId") AS page,
      (SELECT json_build_object('corpusId', "corpusId", 'importId', "importId", 'options', options)
       FROM "Prediction" WHERE id = capture.id) AS prediction
    FROM "Capture" AS capture
    WHERE capture.id = ANY(${ids}::text[]) AND stage <> 'ended'
      AND request->>'render' IS NOT NULL
      AND NOT EXISTS (SELECT FROM "Import" WHERE id = capture."importId" AND state = 'cancelling')
    ORDER BY capture.id`;
}

/** Pages that wait alike stay in one batch. */
async function queueAgain(db: Db, captures: OpenCapture[], results: (CaptureEnd | Later)[]): Promise<void> {
  const groups = new Map<string, { later: Later; own: OpenCapture[] }>();
  for (const [at, later] of results.entries()) {
    if (!('outcome' in later)) continue;
    const key = JSON.stringify(later);
    if (!groups.get(key)?.own.push(captures[at])) groups.set(key, { later, own: [captures[at]] });
  }
  for (const { later, own } of groups.values()) {
    const { delaySecs, message, next } = later;
    const ids = own.map(({ id }) => id);
    await db.$transaction(async (tx) => {
      if (next.render === 'always') return handToBrowser(tx, ids, 'list');
      await setStage(tx, ids, 'queued', message);
      await enqueue(tx, MARKUP_BATCH, markupJobsOf(own, { ...next, delaySecs }));
    });
  }
}
