import { storable, type Db, type Prisma, type Tx } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Failure } from '@/lib/snapshot';
import { AFTER_CAPTURE_SECS, beginRevision, examplesChanged } from '../curation/revision';
import { refreshPages } from './pages';

const WITH_USES = { page: { select: { id: true, corpusId: true } }, prediction: true } as const;

type Waiting = Prisma.CaptureGetPayload<{ include: typeof WITH_USES }>;

export async function storeFailure(
  db: Db,
  id: string,
  failure: { outcome: Failure; message: string; finalUrl?: string },
): Promise<void> {
  const capture = await waiting(db, id);
  const finalUrl = failure.finalUrl && storable(withoutCredentials(failure.finalUrl));
  if (capture) await finish(db, capture, { status: failure.outcome, message: storable(failure.message), finalUrl });
}

export function waiting(db: Db, id: string): Promise<Waiting | null> {
  return db.capture.findFirst({ where: { id, finishedAt: null }, include: WITH_USES });
}

/** Of two runs of one job, only the first gets past the update. */
export function finish(
  db: Db,
  capture: Waiting,
  result: Prisma.CaptureUpdateManyMutationInput,
  store?: (tx: Tx) => Promise<void>,
): Promise<void> {
  const { id, page, prediction } = capture;
  return db.$transaction(async (tx) => {
    const revision = page ? await beginRevision(tx, page.corpusId) : 0;
    // The import's row stays locked until the commit, so a reader that has seen one arrival has seen all before it.
    const batch =
      prediction?.importId &&
      (await tx.import.update({
        where: { id: prediction.importId },
        data: { answered: { increment: 1 } },
        select: { answered: true },
      }));
    const { count } = await tx.capture.updateMany({
      where: { id, finishedAt: null },
      data: { ...result, finishedAt: new Date() },
    });
    if (count === 0) return;
    if (batch) await tx.prediction.updateMany({ where: { id }, data: { arrival: batch.answered } });
    await store?.(tx);
    if (!page) return;
    await refreshPages(tx, [page.id], revision);
    const isExample =
      result.status === 'ok' && (await tx.page.count({ where: { id: page.id, categoryId: { not: null } } })) > 0;
    if (isExample) await examplesChanged(tx, page.corpusId, AFTER_CAPTURE_SECS);
  });
}
