import type { MarkupResult } from '@/lib/classify/markup';
import { wantsRender } from '@/lib/classify/routing';
import { enqueue, needRoom, type Db } from '@/lib/db';
import { RenderRequest } from '@/lib/render-request';
import { MAX_WAITS, nextTry, type Tries } from '@/lib/retries';
import { Question } from '@/lib/schemas';
import { storeFailure } from '@/lib/store/end-capture';
import { storeEndings } from '@/lib/store/markup-answers';
import {
  handToBrowser,
  MARKUP_BATCH,
  markupJobsOf,
  setStage,
  siteAskedBy,
  triesMarkupFirst,
} from '@/lib/store/render-queue';
import { delaySite, forgetDelay, gaveUpOn, siteDelays, type SiteDelay } from '@/lib/store/site-delays';
import { defineJob } from '../define';
import { answererFor, type Answerer } from './answerer';
import { PageReader, type Waiting } from './one-page';

/** A slow site's pages take turns with other jobs, so that no answer is held back for long and a worker can stop. */
const TURN_MS = 5000;

/** Some pages of one list that share a lane. They are fetched one after another, and their answers stored together. */
export const markupJob = defineJob({
  ...MARKUP_BATCH,
  async run(context, { ids, ...tries }) {
    const { db } = context;
    const captures = await openCaptures(db, ids);
    if (captures.length === 0) return;
    needRoom();
    const { corpusId, options } = captures[0].prediction!;
    const { map, markupModelId: modelId } = Question.parse(options);
    const answerer = await answererFor(db, context.classifyMarkup, { corpusId, modelId, map });
    const delays = await siteDelays(
      db,
      captures.flatMap((capture) => siteAskedBy(capture) ?? []),
    );
    const reader = new PageReader(context, answerer.classify);
    const results: Promise<MarkupResult>[] = [];
    const read: Waiting[] = [];
    const putOff = new Map<SiteDelay, Waiting[]>();
    const left = [...captures];
    try {
      for (const ends = Date.now() + TURN_MS; left.length > 0 && Date.now() < ends;) {
        const capture = left.shift()!;
        const site = siteAskedBy(capture) ?? '';
        const delay = delays.get(site);
        if (delay && delay.secsLeft > 0) {
          putOff.set(delay, [...(putOff.get(delay) ?? []), capture]);
          continue;
        }
        const { result, pause } = await reader.read(capture);
        // It is awaited below, and must not count as unhandled until then.
        result.catch(() => {});
        read.push(capture);
        results.push(result);
        if (pause) delays.set(site, await delaySite(db, site, pause.secs, pause.message));
        else if (delays.delete(site)) await forgetDelay(db, site);
      }
    } finally {
      await reader.close();
    }
    await settle(db, answerer, read, await Promise.all(results), tries);
    for (const [delay, own] of putOff) await waitForSite(db, own, delay, tries);
    await enqueue(
      db,
      MARKUP_BATCH,
      markupJobsOf(left, tries).map((job) => ({ ...job, urgent: true })),
    );
  },
  isWanted: async (db, { ids }) => (await openCaptures(db, ids)).length > 0,
  async fail(db, { ids }, message) {
    for (const id of ids) await storeFailure(db, id, { outcome: 'error', message });
  },
  async unfinished(tx) {
    const captures = await tx.capture.findMany({
      where: { outcome: null, importId: { not: null } },
      select: { id: true, url: true, source: true, importId: true, request: true },
      orderBy: { id: 'asc' },
    });
    return markupJobsOf(captures.filter(triesMarkupFirst));
  },
});

/** Those that have not ended or gone to the browser, unless their list is being cancelled. */
function openCaptures(db: Db, ids: string[]): Promise<Waiting[]> {
  // It tests the stage, since for the outcome the planner may read the whole index of waiting captures.
  return db.$queryRaw`
    SELECT capture.id, url, name, source, replay, date, request, capture."importId",
      json_build_object('corpusId', prediction."corpusId", 'options', prediction.options) AS prediction
    FROM "Capture" AS capture JOIN "Prediction" AS prediction USING (id)
    WHERE capture.id = ANY(${ids}::text[]) AND prediction.id = ANY(${ids}::text[]) AND stage <> 'ended'
      AND request->>'render' IS NOT NULL
      AND NOT EXISTS (SELECT FROM "Import" WHERE id = capture."importId" AND state = 'cancelling')
    ORDER BY capture.id`;
}

/** Each page is answered, failed, tried again later, or handed to the browser. */
async function settle(
  db: Db,
  answerer: Answerer,
  captures: Waiting[],
  results: MarkupResult[],
  tries: Tries,
): Promise<void> {
  const endings: Parameters<typeof storeEndings>[2] = [];
  const forBrowser: string[] = [];
  for (const [at, capture] of captures.entries()) {
    const result = results[at];
    const again = result.outcome !== 'ok' && nextTry(result, tries);
    if (RenderRequest.parse(capture.request).render === 'auto' && wantsRender(result, !capture.source)) {
      forBrowser.push(capture.id);
    } else if (again) {
      await setStage(db, capture.id, 'queued', result.message);
      await enqueue(db, MARKUP_BATCH, markupJobsOf([capture], again));
    } else {
      const keepsSource = Question.parse(capture.prediction!.options).keep !== 'none';
      endings.push({ capture, ending: answerer.endingOf(result), keepsSource });
    }
  }
  await storeEndings(db, captures[0]?.importId, endings);
  if (forBrowser.length > 0) await db.$transaction((tx) => handToBrowser(tx, forBrowser, 'list'));
}

async function waitForSite(db: Db, captures: Waiting[], delay: SiteDelay, tries: Tries): Promise<void> {
  if (delay.refusals <= MAX_WAITS)
    return enqueue(db, MARKUP_BATCH, markupJobsOf(captures, { ...tries, delaySecs: delay.secsLeft }));
  for (const { id } of captures) await storeFailure(db, id, gaveUpOn(delay));
}
