import { storable, type Db, type Prisma, type Tx } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Failure } from '@/lib/snapshot';
import { noteVisit } from './crawls';
import { found } from './lookup';
import { storedOutcome } from './outcomes';
import { refreshPages } from './page-status';
import { AFTER_CAPTURE_SECS, beginRevision, examplesChanged } from './revision';

export const MAX_TITLE_LENGTH = 300;

const WITH_USES = { page: { select: { id: true, corpusId: true } }, prediction: true } as const;

export type OpenCapture = Prisma.CaptureGetPayload<{ include: typeof WITH_USES }>;

export function findOpenCapture(db: Db, id: string): Promise<OpenCapture | null> {
  return db.capture.findFirst({ where: { id, outcome: null }, include: WITH_USES });
}

export async function storeFailure(
  db: Db,
  id: string,
  failure: { outcome: Failure; message: string; finalUrl?: string; httpStatus?: number },
): Promise<void> {
  const capture = await findOpenCapture(db, id);
  const finalUrl = failure.finalUrl && storable(withoutCredentials(failure.finalUrl));
  const { httpStatus = null } = failure;
  const result = { outcome: storedOutcome(failure.outcome), message: storable(failure.message), finalUrl, httpStatus };
  if (capture) await endCapture(db, capture, result);
}

/** Ends a capture, and stores what belongs to it, in one transaction. Of two runs of one job, only the first does. */
export function endCapture(
  db: Db,
  { id, page, prediction, importId }: OpenCapture,
  result: Prisma.CaptureUpdateManyMutationInput,
  store?: (tx: Tx) => Promise<void>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const revision = page ? await beginRevision(tx, page.corpusId) : 0;
    const arrival = prediction?.importId ? await takeArrivals(tx, prediction.importId, 1) : null;
    const { count } = await tx.capture.updateMany({
      where: { id, outcome: null },
      data: { ...result, stage: 'ended', finishedAt: new Date() },
    });
    if (count === 0) return;
    if (arrival) await tx.prediction.updateMany({ where: { id }, data: { arrival } });
    await store?.(tx);
    if (!page) return;
    await refreshPages(tx, [page.id], revision);
    if (importId) await noteVisit(tx, importId, id);
    const isExample =
      result.outcome === 'ok' && (await tx.page.count({ where: { id: page.id, categoryId: { not: null } } })) > 0;
    if (isExample) await examplesChanged(tx, page.corpusId, AFTER_CAPTURE_SECS);
  });
}

/**
 * Takes the next places in the order of a list's answers, and returns the first. The import's row
 * stays locked until the commit, so a reader that has seen one arrival has seen all before it.
 */
export async function takeArrivals(tx: Tx, importId: string, places: number): Promise<number> {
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
