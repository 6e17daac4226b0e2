import { PAGE_TYPE_MODEL_IDS } from '@/lib/analyse';
import type { Answered } from '@/lib/answer/types';
import { now, jsonText, storable, toBytes, type Db, type Prisma, type Rows, type Tx } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Ending, Signal } from '@/lib/schemas';
import type { Exchange, Failed } from '@/lib/snapshot';
import { noteVisits } from './crawls';
import { found } from './lookup';
import { storedOutcome } from './outcomes';
import { refreshPages } from './page-status';
import { pageTypeColumns } from './page-types';
import { AFTER_CAPTURE_SECS, beginRevision, examplesChanged } from './revision';
import { noteRecaptured } from './runs';

const MAX_TITLE_LENGTH = 300;

export type OpenCapture = Pick<Rows.Capture, 'id' | 'url' | 'name' | 'source' | 'replay' | 'date' | 'importId'> & {
  request: unknown;
  page: Pick<Rows.Page, 'corpusId' | 'categoryId' | 'coverId'> | null;
  prediction: (Pick<Rows.Prediction, 'corpusId' | 'importId'> & { options: unknown; early?: unknown }) | null;
};

/** All that is stored when a capture ends. */
export interface CaptureEnd extends Partial<Pick<Rows.Capture, 'rendered' | 'signedIn'>> {
  id: string;
  ending: Ending;
  timings?: Record<string, number>;
  exchange?: Exchange;
  excerpt?: string;
  pageTypeSignals?: Signal[];
  /** Lets go of a saved page's bytes. */
  dropsSource?: boolean;
  kept?: {
    snapshot: Uint8Array;
    descriptors: Prisma.DescriptorCreateManyInput[];
    screenshot?: Omit<Prisma.ScreenshotCreateManyInput, 'captureId'> | null;
  };
}

/** Who hears that captures have ended: their pages' corpus, the import that may be a crawl, and their predictions' list. */
interface Owners {
  corpusId?: string | null;
  importId?: string | null;
  listId?: string | null;
}

export function ownersOf({ page, importId, prediction }: OpenCapture): Owners {
  return { corpusId: page?.corpusId, importId, listId: prediction?.importId };
}

export function findOpenCapture(db: Db, id: string): Promise<OpenCapture | null> {
  const page = { select: { corpusId: true, categoryId: true, coverId: true } };
  return db.capture.findFirst({ where: { id, outcome: null }, include: { page, prediction: true } });
}

export function endingOf(result: Answered | Omit<Failed, 'retryable'>, answer: Ending['answer'] = null): Ending {
  const { outcome, finalUrl, httpStatus = null } = result;
  const place = { outcome, finalUrl: finalUrl === undefined ? null : withoutCredentials(finalUrl), httpStatus, answer };
  if (result.outcome !== 'ok') return { ...place, message: result.message, title: null, notes: [], pageType: null };
  const { notes, pageType } = result.answer;
  return { ...place, message: null, title: result.title.slice(0, MAX_TITLE_LENGTH), notes, pageType };
}

export async function storeFailure(db: Db, id: string, failure: Omit<Failed, 'retryable'>): Promise<void> {
  const capture = await findOpenCapture(db, id);
  if (capture) await db.$transaction((tx) => endCaptures(tx, ownersOf(capture), [{ id, ending: endingOf(failure) }]));
}

/** The one way that captures end. Of two runs of one job, only the first ends each. */
export async function endCaptures(tx: Tx, { corpusId, importId, listId }: Owners, ends: CaptureEnd[]): Promise<void> {
  if (ends.length === 0) return;
  const revision = corpusId ? await beginRevision(tx, corpusId) : 0;
  const firstArrival = listId ? await takeArrivals(tx, listId, ends.length) : null;
  const finishedAt = now();
  const captures = ends.map(({ id, ending, rendered, signedIn, timings, exchange, excerpt }) => {
    const { outcome, pageType, answer: _answer, ...shown } = ending;
    const typed = pageType && pageTypeColumns(pageType, PAGE_TYPE_MODEL_IDS[rendered ? 'rendered' : 'markup']);
    const date = outcome === 'ok' ? finishedAt : null;
    return {
      id,
      outcome: storedOutcome(outcome),
      ...shown,
      ...typed,
      rendered,
      signedIn,
      timings,
      exchange,
      excerpt,
      date,
      finishedAt,
    };
  });
  const predictions = ends.map(({ id, ending: { answer }, pageTypeSignals }, at) => ({
    id,
    answer,
    pageTypeSignals,
    arrival: firstArrival && firstArrival + at,
  }));
  const sourceless = ends.flatMap(({ id, dropsSource }) => (dropsSource ? id : []));
  const ended = await tx.$queryRaw<Pick<Rows.Capture, 'id' | 'pageId' | 'outcome'>[]>`
    WITH ended AS (
      UPDATE "Capture" AS capture
      SET (stage, outcome, message, "finalUrl", "httpStatus", title, notes, timings, "finishedAt", "pageType",
           "errorKind", "pageTypeConfidence", "pageTypeUnsure", "pageTypeProbabilities", "pageTypeModel", exchange, excerpt)
        = ('ended', g.outcome, g.message, g."finalUrl", g."httpStatus", g.title, g.notes, g.timings, g."finishedAt",
           g."pageType", g."errorKind", g."pageTypeConfidence", g."pageTypeUnsure", g."pageTypeProbabilities",
           g."pageTypeModel", g.exchange, g.excerpt),
        date = coalesce(capture.date, g.date), rendered = coalesce(g.rendered, capture.rendered),
        "signedIn" = coalesce(g."signedIn", capture."signedIn"),
        source = CASE WHEN capture.id <> ALL(${sourceless}::text[]) THEN capture.source END
      FROM json_populate_recordset(NULL::"Capture", ${jsonText(captures)}::json) AS g
      WHERE capture.id = ANY(${ends.map(({ id }) => id)}::text[]) AND capture.id = g.id AND capture.stage <> 'ended'
      RETURNING capture.id, capture."pageId", capture.outcome::text
    ), answered AS (
      UPDATE "Prediction" AS prediction
      SET (answer, "pageTypeSignals", arrival) = (g.answer, g."pageTypeSignals", g.arrival)
      FROM json_populate_recordset(NULL::"Prediction", ${jsonText(predictions)}::json) AS g
      WHERE prediction.id = ANY(ARRAY(SELECT id FROM ended)) AND prediction.id = g.id)
    SELECT * FROM ended`;

  const stored = ends.flatMap(({ id, kept }) => (kept && ended.some((one) => one.id === id) ? { id, ...kept } : []));
  if (stored.length > 0) {
    await tx.snapshot.createMany({
      data: stored.map(({ id, snapshot }) => ({ captureId: id, bytes: toBytes(snapshot) })),
    });
    await tx.descriptor.createMany({ data: stored.flatMap(({ descriptors }) => descriptors) });
  }
  for (const { id, screenshot } of stored)
    if (screenshot) await tx.screenshot.createMany({ data: { captureId: id, ...screenshot } });
  if (!corpusId) return;
  const pageIdsOf = (some: typeof ended): string[] => some.flatMap(({ pageId }) => pageId ?? []);
  await refreshPages(tx, pageIdsOf(ended), revision);
  if (importId)
    await noteVisits(
      tx,
      importId,
      ended.map(({ id }) => id),
    );
  if (importId) await noteRecaptured(tx, importId);
  const good = pageIdsOf(ended.filter(({ outcome }) => outcome === 'ok'));
  if (
    good.length > 0 &&
    (await tx.page.count({ where: { id: { in: good }, categoryId: { not: null }, byModel: false } })) > 0
  )
    await examplesChanged(tx, corpusId, AFTER_CAPTURE_SECS);
}

/**
 * Takes the next places in the order of a list's answers, and returns the first. The import's row
 * stays locked until the commit, so a reader that has seen one arrival has seen all before it.
 */
async function takeArrivals(tx: Tx, importId: string, places: number): Promise<number> {
  const rows = await tx.$queryRaw<{ answered: number }[]>`
    UPDATE "Import" SET answered = answered + ${places} WHERE id = ${importId} RETURNING answered`;
  return found(rows[0], 'list').answered - places + 1;
}

/** Marks a page's good capture as failed, when what was stored of it turns out to be unusable. */
export async function failStoredCapture(db: Db, id: string, message: string): Promise<void> {
  const page = await db.capture.findUnique({ where: { id } }).page();
  if (!page) return;
  await db.$transaction(async (tx) => {
    const revision = await beginRevision(tx, page.corpusId);
    const data = { outcome: 'error' as const, message: storable(message), pageType: null, pageTypeModel: null };
    await tx.capture.updateMany({ where: { id }, data });
    await tx.descriptor.deleteMany({ where: { captureId: id } });
    await refreshPages(tx, [page.id], revision);
    if (page.categoryId) await examplesChanged(tx, page.corpusId);
  });
}
