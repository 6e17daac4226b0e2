import { insertRows, jsonText, newId, Prisma, type Rows, type Tx } from '@/lib/db';
import { nameKey } from '@/lib/formats/names';
import { siteOf } from '@/lib/formats/urls';
import { groupBy } from '@/lib/learn';
import { triesMarkup } from '@/lib/render-request';
import type { ImportSettings, Tally } from '@/lib/schemas';
import { ensureCategories } from '@/lib/store/categories';
import { markDeleted, relabel, type Edit } from '@/lib/store/edits';
import { requestOf, urgencyOf, type ImportRecord } from '@/lib/store/imports';
import { pageKeyOf, refreshPages } from '@/lib/store/page-status';
import { queueCaptures, reopenCaptures } from '@/lib/store/render-queue';
import { examplesChanged } from '@/lib/store/revision';
import { countFate } from '@/lib/store/tally';
import { setPagePasswords } from '@/lib/store/url-passwords';
import { captureOf } from './capture-row';
import { judge, loadKnown, type RowRuling } from './judge';

/** Turns one batch of rows into pages, captures and jobs. Rows that conflict are marked, and stay. */
export async function addPages(
  tx: Tx,
  edit: Edit,
  record: ImportRecord,
  rows: Rows.ImportRow[],
  tally: Tally,
): Promise<void> {
  const { corpusId, revision } = edit;
  const known = await loadKnown(tx, corpusId, rows);
  const rulings = rows.map((row) => ({ row, ...judge(row, known, record.options) }));
  for (const { fate } of rulings) countFate(tally, fate);
  const accepted = rulings.filter(({ fate }) => fate !== 'conflict');
  const categories = await ensureCategories(
    tx,
    corpusId,
    accepted.flatMap(({ row }) => row.category ?? []),
    edit.actor,
  );
  const categoryOf = (name: string | null | undefined): Rows.Category | undefined =>
    name ? categories.get(nameKey(name)) : undefined;

  const newPages = accepted
    .filter(({ isNewPage }) => isNewPage)
    .map(({ row, pageId }) => ({ row, pageId, category: categoryOf(row.category) }));
  await insertRows(
    tx,
    'Page',
    newPages.map(({ row: { pageKey, url, input, site, byModel }, pageId, category }) => ({
      id: pageId,
      corpusId,
      key: pageKey!,
      url,
      name: url ?? input,
      site: site ?? (url ? siteOf(url) : input),
      categoryId: category?.id ?? null,
      byModel: byModel && category !== undefined,
      revision,
    })),
  );
  await insertRows(
    tx,
    'LabelEvent',
    newPages.flatMap(({ row, pageId, category }) =>
      category
        ? { id: newId(), pageId, action: row.byModel ? 'accept' : 'label', actor: edit.actor, toName: category.name }
        : [],
    ),
  );

  await markDeleted(
    tx,
    edit,
    accepted.flatMap(({ restores, pageId }) => (restores ? pageId : [])),
    false,
  );
  // A person's label comes last, since a later row may have replaced a guess with it.
  for (const byModel of [true, false]) {
    const labelling = accepted.filter(({ row, label }) => label && row.byModel === byModel);
    for (const [category, own] of groupBy(labelling, ({ label }) => categoryOf(label)!))
      await relabel(
        tx,
        edit,
        own.map(({ pageId }) => pageId),
        category,
        byModel,
      );
  }

  await captureRows(tx, record, revision, accepted);
  await markConflicts(
    tx,
    rulings.filter(({ fate }) => fate === 'conflict'),
  );
}

/** Queues the captures that rows ask for. One that an earlier import left unfinished takes this one's request. */
export async function captureRows(
  tx: Tx,
  record: ImportRecord,
  revision: number,
  rulings: (RowRuling & { row: Rows.ImportRow })[],
): Promise<void> {
  const options: ImportSettings = record.options;
  await rename(
    tx,
    record.corpusId!,
    rulings.filter(({ renames }) => renames),
  );
  const request = { ...requestOf(options), ...(triesMarkup(options) && { render: options.render }) };
  const urgency = urgencyOf(record);
  await queueCaptures(
    tx,
    rulings.flatMap(({ row, pageId, newCaptureId, passwordId }) =>
      newCaptureId ? { ...captureOf(row, newCaptureId, { ...request, passwordId }), pageId } : [],
    ),
    urgency,
  );
  await reopenCaptures(
    tx,
    rulings.flatMap(({ adoptedId, passwordId }) =>
      adoptedId ? { id: adoptedId, importId: record.id, request: { ...request, passwordId } } : [],
    ),
    urgency,
  );
  const known = rulings.filter(({ isNewPage }) => !isNewPage);
  await setPagePasswords(
    tx,
    new Map(known.flatMap(({ row, pageId }) => (row.passwordId ? [[pageId, row.passwordId]] : []))),
  );
  await refreshPages(
    tx,
    known.flatMap(({ pageId, newCaptureId, adoptedId, renames }) =>
      renames || (newCaptureId ?? adoptedId) ? pageId : [],
    ),
    revision,
  );
}

/** Gives pages their rows' sites, and their URLs where they have none. Both change what is learned from them. */
async function rename(tx: Tx, corpusId: string, rulings: (RowRuling & { row: Rows.ImportRow })[]): Promise<void> {
  if (rulings.length === 0) return;
  const given = rulings.map(({ pageId: id, row: { url, source, site } }) => ({
    id,
    url,
    key: url && pageKeyOf({ url, source }),
    site: site ?? (url && siteOf(url)),
  }));
  const rows = Prisma.sql`json_to_recordset(${jsonText(given)}::json) AS given (id text, url text, key text, site text)`;
  await tx.$executeRaw`UPDATE "Page" AS page SET site = given.site FROM ${rows} WHERE page.id = given.id`;
  // A conflict stays with the page that it was found with.
  await tx.$executeRaw`
    WITH moved AS (
      UPDATE "Page" AS page SET url = given.url, name = given.url, key = given.key FROM ${rows}, "Page" AS was
      WHERE page.id = given.id AND was.id = page.id AND page.url IS NULL AND given.url IS NOT NULL
        AND NOT EXISTS (SELECT FROM "Page" WHERE "corpusId" = ${corpusId} AND key = given.key)
      RETURNING was.key AS old, page.key)
    UPDATE "ImportRow" SET "pageKey" = moved.key FROM moved
    WHERE "importId" IN (SELECT id FROM "Import" WHERE "corpusId" = ${corpusId}) AND "pageKey" = moved.old`;
  await examplesChanged(tx, corpusId);
}

/** Records the label that each row conflicts with, so that settling it can tell whether that label still stands. */
export async function markConflicts(tx: Tx, conflicts: (RowRuling & { row: Rows.ImportRow })[]): Promise<void> {
  if (conflicts.length === 0) return;
  const given = conflicts.map(({ row, pageId, reason }) => ({ position: row.position, pageId, reason }));
  await tx.$executeRaw`
    UPDATE "ImportRow" AS row
    SET status = 'conflict', reason = given.reason,
      ("labelVersion", "pageKey") = (SELECT "labelVersion", key FROM "Page" WHERE id = given."pageId")
    FROM json_to_recordset(${jsonText(given)}::json) AS given (position int, "pageId" text, reason text)
    WHERE row."importId" = ${conflicts[0].row.importId} AND row.position = given.position`;
}
