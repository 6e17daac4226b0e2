import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Rows, Tx } from '@/lib/db';
import type { UserError } from '@/lib/errors';
import { captureRows, markConflicts } from '@/lib/jobs/imports/add-pages';
import { conflictReason, judge, loadKnown } from '@/lib/jobs/imports/judge';
import { ROWS_PER_CHUNK } from '@/lib/jobs/chunks';
import { Tally, type Import, type ImportChange } from '@/lib/schemas';
import { ensureCategory } from '@/lib/store/categories';
import { relabel, type Edit } from '@/lib/store/edits';
import { labelConflict } from '@/lib/store/history';
import {
  changeImport,
  lockImport,
  refuseWhileCancelling,
  withCurrentCategory,
  type ImportRecord,
} from '@/lib/store/imports';
import { countFate } from '@/lib/store/tally';
import { getImport } from './view';

/**
 * Settles an import's conflicts in favour of the file. If a page's label has changed since its conflict was
 * recorded, this is refused, and the conflict is recorded anew so that the person can look and try again.
 */
export async function applyConflicts(
  db: Db,
  actor: Actor,
  id: string,
  { version }: ImportChange = {},
): Promise<Import> {
  need(actor, 'curator');
  for (let isFirst = true, done = false; !done; isFirst = false) {
    const result = await db.$transaction(async (tx) => {
      const { record, revision } = await (isFirst ? changeImport(tx, actor.name, id, version) : lockImport(tx, id));
      refuseWhileCancelling(record);
      const where = { importId: id, status: 'conflict' } as const;
      const rows = await tx.importRow.findMany({ where, orderBy: { position: 'asc' }, take: ROWS_PER_CHUNK });
      const refusal = await refreshOvertaken(tx, record, isFirst ? null : (rows.at(-1)?.position ?? 0));
      if (refusal) return refusal;
      if (rows.length > 0)
        await settle(
          tx,
          { actor: actor.name, corpusId: record.corpusId!, revision },
          record,
          await withCurrentCategory(tx, record, rows),
        );
      return rows.length < ROWS_PER_CHUNK;
    });
    // Thrown only now, so that the refreshed conflicts are committed.
    if (typeof result !== 'boolean') throw result;
    done = result;
  }
  return getImport(db, actor, id);
}

/** Looks at all conflicts, or at those up to a position. Returns the refusal, if any page's label has changed. */
async function refreshOvertaken(
  tx: Tx,
  { id, corpusId }: ImportRecord,
  upTo: number | null,
): Promise<UserError | null> {
  const rows = await tx.$queryRaw<(Rows.ImportRow & { pageId: string; label: string | null })[]>`
    SELECT row.*, page.id AS "pageId", (SELECT name FROM "Category" WHERE id = page."categoryId") AS label
    FROM "ImportRow" AS row JOIN "Page" AS page ON page."corpusId" = ${corpusId} AND page.key = row."pageKey"
    WHERE row."importId" = ${id} AND row.status = 'conflict' AND row.position <= ${upTo ?? 2 ** 31 - 1}
      AND row."labelVersion" <> page."labelVersion"
    ORDER BY row.position`;
  if (rows.length === 0) return null;
  await markConflicts(
    tx,
    rows.map((row) => ({
      row,
      fate: 'conflict',
      pageId: row.pageId,
      reason: conflictReason(row.label, row.category!),
    })),
  );
  return labelConflict(tx, rows[0].pageId, new Set(rows.map(({ pageId }) => pageId)).size - 1);
}

/** With its label accepted, a row is judged like any other, and so a new copy of its page is captured. */
async function settle(tx: Tx, edit: Edit, record: ImportRecord, rows: Rows.ImportRow[]): Promise<void> {
  const known = await loadKnown(tx, edit.corpusId, rows);
  const rulings = rows.map((row) => {
    Object.assign(known.get(row.pageKey!)!, { category: row.category, byModel: false, deleted: false });
    return { row, ...judge(row, known, record.options) };
  });
  const pages = [...new Set(known.values())];
  for (const name of new Set(pages.map(({ category }) => category!))) {
    const ids = pages.flatMap(({ id, category }) => (category === name ? id : []));
    await relabel(tx, edit, ids, await ensureCategory(tx, edit.corpusId, name, edit.actor));
  }
  await captureRows(tx, record, edit.revision, rulings);

  const tally = Tally.parse(record.tally);
  for (const { fate } of rulings) countFate(tally, fate === 'added' ? fate : 'labelled');
  tally.rejected -= rows.length;
  tally.conflicts -= rows.length;
  await tx.import.updateMany({ where: { id: record.id }, data: { tally } });
  await tx.importRow.deleteMany({
    where: { importId: record.id, position: { in: rows.map(({ position }) => position) } },
  });
  // Later rows for the same pages must not take this change for a colleague's.
  await tx.$executeRaw`
    UPDATE "ImportRow" AS row SET "labelVersion" = page."labelVersion" FROM "Page" AS page
    WHERE page.id = ANY(${pages.map(({ id }) => id)}::text[]) AND row."importId" = ${record.id} AND row."pageKey" = page.key`;
}
