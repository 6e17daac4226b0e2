import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Prisma } from '@/lib/db';
import {
  Ending,
  pageOf,
  Question,
  StoredAnswer,
  StoredSignals,
  type Paged,
  type Paging,
  type Prediction,
} from '@/lib/schemas';
import { CAPTURE_VIEW, toCapture } from '@/lib/store/capture-view';
import { found } from '@/lib/store/lookup';
import { readUntil } from '../waiting';
import { toAnswerLine, toVerdict } from './line';
import { predictionsSeenBy, withNeighboursSeenBy } from '../visibility';

const VIEW = { capture: { include: CAPTURE_VIEW }, corpus: { select: { id: true, name: true } } } as const;

/** With `early`, an early answer ends the wait too. */
export async function getPrediction(
  db: Db,
  actor: Actor,
  id: string,
  waitSecs: number = 0,
  early: boolean = false,
): Promise<Prediction> {
  need(actor, 'viewer');
  const waiting = (): Promise<unknown[]> => db.$queryRaw`
    SELECT 1 FROM "Capture" JOIN "Prediction" USING (id) WHERE id = ${id} AND outcome IS NULL AND (early IS NULL OR NOT ${early})`;
  if (waitSecs > 0) await readUntil(waiting, ({ length }) => length === 0, waitSecs);
  // Prisma reads the prediction and then its capture. If the capture ends between the two, the answer is missing.
  const read = (): Promise<Viewed | null> =>
    db.prediction.findFirst({ where: { id, ...predictionsSeenBy(actor) }, include: VIEW });
  const first = found(await read(), 'result');
  const row = first.capture.outcome === 'ok' && !first.answer ? found(await read(), 'result') : first;
  return toPrediction((await withNeighboursSeenBy(db, actor, [row]))[0]);
}

/** Results of single pages, newest first. The results of a list are read through that list. */
export async function listPredictions(db: Db, actor: Actor, { cursor, limit }: Paging): Promise<Paged<Prediction>> {
  need(actor, 'viewer');
  const where = { importId: null, id: { lt: cursor }, ...predictionsSeenBy(actor) };
  const rows = await db.prediction.findMany({ where, include: VIEW, orderBy: { id: 'desc' }, take: limit + 1 });
  return pageOf((await withNeighboursSeenBy(db, actor, rows)).map(toPrediction), limit, ({ id }) => id);
}

type Viewed = Prisma.PredictionGetPayload<{ include: typeof VIEW }>;

function toPrediction({ id, corpus, capture, options, answer, pageTypeSignals, early }: Viewed): Prediction {
  const stored = StoredAnswer.nullable().parse(answer);
  // The line has it.
  if (stored && 'content' in stored) delete stored.content;
  const shown = toCapture(capture);
  const rest = {
    map: Question.parse(options).map ?? null,
    pageType: shown.pageType,
    pageTypeSignals: StoredSignals.parse(pageTypeSignals) ?? [],
    notes: shown.notes,
  };
  return {
    id,
    corpus,
    createdAt: capture.createdAt.toISOString(),
    capture: shown,
    answer: stored && 'category' in stored ? { ...stored, ...toVerdict(stored), ...rest } : null,
    pageId: capture.pageId,
    ...toAnswerLine(capture, capture.outcome ? answer : null),
    early: early && !capture.outcome ? toEarly(Ending.parse(early)) : null,
  };
}

function toEarly({ answer, pageType, notes }: Ending): Prediction['early'] {
  return { ...(answer && 'category' in answer && toVerdict(answer)), pageType: pageType!, notes, rendered: false };
}
