import { insertRows, newId, type Rows, type Tx } from '@/lib/db';
import { examplesChanged, followModality } from './revision';

/** A revision under way, and who makes it. */
export interface Edit {
  actor: string;
  corpusId: string;
  revision: number;
}

/**
 * Every change of label goes through this, so that history misses none. Giving a page the label that it has confirms it.
 * `byModel` says whether the label is an accepted guess. With null, each page's stays whose it was.
 */
export async function relabel(
  tx: Tx,
  edit: Edit,
  pageIds: string[],
  category: Rows.Category | null,
  byModel: boolean | null = false,
): Promise<void> {
  const categoryId = category?.id ?? null;
  const changed = await tx.$queryRaw<{ id: string; confirmed: boolean; fromName: string | null; teaches: boolean }[]>`
    UPDATE "Page" AS page
    SET "categoryId" = ${categoryId}, "byModel" = ${category !== null} AND coalesce(${byModel}::boolean, was."byModel"),
        confirmed = was."categoryId" IS NOT DISTINCT FROM ${categoryId} AND ${byModel !== true},
        "labelVersion" = page."labelVersion" + 1, revision = ${edit.revision}
    FROM "Page" AS was LEFT JOIN "Category" AS category ON category.id = was."categoryId"
    WHERE was.id = page.id AND page.id = ANY(${pageIds}::text[]) AND coalesce(was."categoryId", ${categoryId}) IS NOT NULL
    RETURNING page.id, page.confirmed, category.name AS "fromName",
      (CASE WHEN NOT was."byModel" THEN was."categoryId" END)
        IS DISTINCT FROM (CASE WHEN NOT page."byModel" THEN page."categoryId" END) AS teaches`;
  await insertRows(
    tx,
    'LabelEvent',
    changed.map((page) => ({
      id: newId(),
      pageId: page.id,
      action: page.confirmed ? 'confirm' : byModel ? 'accept' : 'label',
      actor: edit.actor,
      fromName: page.fromName,
      toName: category?.name ?? null,
    })),
  );
  if (changed.some(({ teaches }) => teaches)) await examplesChanged(tx, edit.corpusId);
}

/** Deletes or restores pages, and returns how many of them changed. */
export async function markDeleted(tx: Tx, edit: Edit, pageIds: string[], deleted: boolean): Promise<number> {
  if (pageIds.length === 0) return 0;
  const changed = await tx.$queryRaw<Pick<Rows.Page, 'id' | 'categoryId' | 'rendered'>[]>`
    UPDATE "Page" SET "deletedAt" = CASE WHEN ${deleted} THEN now() END, revision = ${edit.revision}
    WHERE id = ANY(${pageIds}::text[]) AND "corpusId" = ${edit.corpusId} AND ("deletedAt" IS NULL) = ${deleted}
    RETURNING id, "categoryId", rendered`;
  const action = deleted ? 'delete' : 'restore';
  await insertRows(
    tx,
    'LabelEvent',
    changed.map(({ id }) => ({ id: newId(), pageId: id, action, actor: edit.actor })),
  );
  if (changed.some(({ categoryId }) => categoryId)) await examplesChanged(tx, edit.corpusId);
  if (changed.some(({ rendered }) => !rendered)) await followModality(tx, edit.corpusId);
  return changed.length;
}
