import { need, type Actor } from '@/lib/auth/actor';
import { insertRows, newId, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { findCorpus, found } from '../curation/lookup';
import { beginRevision } from '../curation/revision';
import type { Capture } from '../shapes';
import { renderInBulk, renderNow, type Renderable } from './jobs';
import { refreshPages } from './pages';
import { fingerprintOf, getCapture } from './view';

/** Up to this many pages count as something that a person is waiting for. */
export const FEW_PAGES = 8;

/** Renders pages' URLs afresh, beside the captures that they have. Pages with no URL are passed over. */
export async function capturePagesAgain(
  db: Db,
  actor: Actor,
  corpus: string,
  ids: string[],
): Promise<{ pages: number }> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  return db.$transaction(async (tx) => {
    const revision = await beginRevision(tx, corpusId);
    const pages = await tx.page.findMany({ where: { id: { in: ids }, corpusId, url: { not: null } } });
    if (pages.length === 0)
      throw new UserError('invalid', 'Only a page of this corpus that has a URL can be captured again.');
    const common = { source: null, importId: null, fingerprint: fingerprintOf(null, null) };
    const captures = pages.map(({ id, url, name }) => ({ ...common, id: newId(), pageId: id, url, name }));
    await insertRows(tx, 'Capture', captures);
    await (captures.length <= FEW_PAGES ? renderNow : renderInBulk)(tx, captures);
    await refreshPages(
      tx,
      pages.map(({ id }) => id),
      revision,
    );
    return { pages: pages.length };
  });
}

/** Tries a failed capture again. With `keepAnyway`, a page that looks like an error or a bot check is accepted. */
export async function retryCapture(db: Db, actor: Actor, id: string, keepAnyway: boolean): Promise<Capture> {
  const capture = found(await db.capture.findUnique({ where: { id }, include: { page: true } }), 'capture');
  need(actor, capture.page ? 'curator' : 'viewer');
  if (capture.status === 'ok' || !capture.finishedAt)
    throw new UserError('conflict', 'Only a failed capture can be tried again.');
  if (capture.importId && !capture.page)
    throw new UserError('conflict', 'This belongs to a list. Classify the page on its own.');
  await db.$transaction(async (tx) => {
    const revision = capture.page && (await beginRevision(tx, capture.page.corpusId));
    await renderNow(tx, await reopen(tx, [id]));
    await tx.capture.update({ where: { id }, data: { keepAnyway } });
    if (capture.page && revision) await refreshPages(tx, [capture.page.id], revision);
  });
  return getCapture(db, actor, id);
}

/** Sets captures that are not good back to waiting, for `importId` if one is given. The caller queues them. */
export function reopen(
  tx: Tx,
  ids: string[],
  importId: string | null = null,
): Promise<(Renderable & { pageId: string })[]> {
  return tx.$queryRaw`
    UPDATE "Capture" SET status = 'queued', message = NULL, "finishedAt" = NULL, "importId" = coalesce(${importId}, "importId")
    WHERE id = ANY(${ids}::text[]) AND status <> 'ok' RETURNING id, url, source, "importId", "pageId"`;
}
