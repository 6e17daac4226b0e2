import { need, type Actor } from '@/lib/auth/actor';
import { dropJobs, fromJson, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { refreshPages } from '../captures/pages';
import { ensureCategory } from '../curation/categories';
import { relabel } from '../curation/edits';
import { found } from '../curation/lookup';
import { beginRevision } from '../curation/revision';
import type { Import, Tally } from '../shapes';
import { queueImport } from './start';
import { getImport } from './view';

/** Locks an import for a change, after its corpus where it adds pages: every writer takes them in that order. */
export async function lockImport(
  tx: Tx,
  id: string,
): Promise<{ held: Omit<Rows.Import, 'uploads'>; revision: number }> {
  const read = async (): Promise<Omit<Rows.Import, 'uploads'>> =>
    found(await tx.import.findUnique({ where: { id }, omit: { uploads: true } }), 'import');
  const { purpose, corpusId } = await read();
  const revision = purpose === 'pages' ? await beginRevision(tx, corpusId!) : 0;
  await tx.$executeRaw`SELECT FROM "Import" WHERE id = ${id} FOR NO KEY UPDATE`;
  return { held: await read(), revision };
}

/** Goes on from a preview. */
export async function confirmImport(db: Db, actor: Actor, id: string): Promise<Import> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { held } = await lockImport(tx, id);
    if (held.state !== 'preview') throw new UserError('conflict', 'This import is not waiting at a preview.');
    await tx.import.update({ where: { id }, data: { state: 'adding' } });
    await queueImport(tx, id);
  });
  return getImport(db, actor, id);
}

/** What has rendered stays. Pages that were waiting stay too, as failed, so that they can be tried again. */
export async function cancelImport(db: Db, actor: Actor, id: string): Promise<Import> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { held, revision } = await lockImport(tx, id);
    const stopped = await tx.$queryRaw<{ pageId: string | null }[]>`
      WITH stopped AS (
        UPDATE "Capture" SET status = 'cancelled', message = 'Its import was cancelled.', "finishedAt" = now()
        WHERE "importId" = ${id} AND "finishedAt" IS NULL RETURNING id, "pageId"
      ), arrivals AS (
        UPDATE "Prediction" SET arrival = position + ${held.answered} WHERE id IN (SELECT id FROM stopped)
      ) SELECT "pageId" FROM stopped`;
    if (stopped.length === 0 && ['added', 'failed'].includes(held.state)) return;
    await refreshPages(
      tx,
      stopped.flatMap(({ pageId }) => pageId ?? []),
      revision,
    );
    await tx.import.update({ where: { id }, data: { state: 'cancelled', resumeKey: null } });
    await tx.importRow.deleteMany({ where: { importId: id, status: 'pending' } });
    await dropJobs(tx, id);
  });
  return getImport(db, actor, id);
}

/** Settles an import's conflicts in favour of the file. */
export async function applyConflicts(db: Db, actor: Actor, id: string): Promise<Import> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { held, revision } = await lockImport(tx, id);
    const changes = await tx.$queryRaw<{ category: string; pages: string[] }[]>`
      SELECT row.category, array_agg(page.id) AS pages
      FROM "ImportRow" AS row JOIN "Page" AS page ON page."corpusId" = ${held.corpusId} AND page.key = row."pageKey"
      WHERE row."importId" = ${id} AND row.status = 'conflict' GROUP BY row.category`;
    for (const { category, pages } of changes) {
      const edit = { actor: actor.name, corpusId: held.corpusId!, revision };
      await relabel(tx, edit, pages, await ensureCategory(tx, edit.corpusId, category));
    }
    const { count } = await tx.importRow.deleteMany({ where: { importId: id, status: 'conflict' } });
    const tally = fromJson<Tally>(held.tally);
    const settled = {
      conflicts: 0,
      rejected: tally.rejected - count,
      duplicates: tally.duplicates + count,
      labelled: tally.labelled + count,
    };
    await tx.import.update({ where: { id }, data: { tally: toJson({ ...tally, ...settled }) } });
  });
  return getImport(db, actor, id);
}
