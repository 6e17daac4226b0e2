import { need, type Actor } from '@/lib/auth/actor';
import { fromJson, type Db, type Prisma } from '@/lib/db';
import { CAPTURE_VIEW, toCapture } from '../captures/view';
import { found } from '../curation/lookup';
import { pageOf, type Answer, type Paged, type Paging, type Prediction } from '../shapes';
import { readUntil } from '../waiting';

const VIEW = { capture: { include: CAPTURE_VIEW }, corpus: { select: { id: true, name: true } } } as const;

/** A search for similar pages has neighbours and no verdict. */
export type StoredAnswer = Answer | Pick<Answer, 'neighbours'>;

export async function getPrediction(db: Db, actor: Actor, id: string, waitSecs: number = 0): Promise<Prediction> {
  need(actor, 'viewer');
  if (waitSecs > 0)
    await readUntil(
      () => db.capture.count({ where: { id, finishedAt: null } }),
      (waiting) => waiting === 0,
      waitSecs,
    );
  // Prisma reads the prediction before its capture: read apart, a finished capture could come with no answer.
  const read = (): Promise<Viewed | null> => db.prediction.findUnique({ where: { id }, include: VIEW });
  const first = found(await read(), 'result');
  return toPrediction(first.capture.status === 'ok' && !first.answer ? found(await read(), 'result') : first);
}

/** Single pages only, newest first. A batch's are under its import. */
export async function listPredictions(db: Db, actor: Actor, { cursor, limit }: Paging): Promise<Paged<Prediction>> {
  need(actor, 'viewer');
  const where = { importId: null, id: { lt: cursor } };
  const rows = await db.prediction.findMany({ where, include: VIEW, orderBy: { id: 'desc' }, take: limit + 1 });
  return pageOf(rows.map(toPrediction), limit, ({ id }) => id);
}

type Viewed = Prisma.PredictionGetPayload<{ include: typeof VIEW }>;

function toPrediction({ id, corpus, capture, answer }: Viewed): Prediction {
  const stored = fromJson<StoredAnswer | null>(answer);
  return {
    id,
    corpus,
    createdAt: capture.createdAt.toISOString(),
    capture: toCapture(capture),
    answer: stored && 'category' in stored ? stored : null,
    pageId: capture.pageId,
  };
}
