import { insertRows, newId, type Rows, type Tx } from '@/lib/db';
import { nameKey } from '@/lib/formats/names';
import { siteOf, withoutCredentials } from '@/lib/formats/urls';
import { reopen } from '../captures/again';
import { renderInBulk } from '../captures/jobs';
import { refreshPages } from '../captures/pages';
import { ensureCategories } from '../curation/categories';
import { markDeleted, relabel, type Edit } from '../curation/edits';
import type { Tally } from '../shapes';
import { captureOf } from './capture-row';
import { judge, loadKnown } from './judge';
import { count } from './tally';

/** Turns one batch of rows into pages, captures and jobs. Rows that conflict are marked, and stay. */
export async function addPages(tx: Tx, edit: Edit, rows: Rows.ImportRow[], tally: Tally): Promise<void> {
  const { corpusId, revision } = edit;
  const known = await loadKnown(tx, corpusId, rows);
  const rulings = rows.map((row) => ({ row, ...judge(row, known) }));
  for (const { fate } of rulings) count(tally, fate);
  const accepted = rulings.filter(({ fate }) => fate !== 'conflict');
  const categories = await ensureCategories(
    tx,
    corpusId,
    accepted.flatMap(({ row }) => row.category ?? []),
  );
  const categoryOf = (name: string | null | undefined): Rows.Category | undefined =>
    name ? categories.get(nameKey(name)) : undefined;

  const newPages = accepted
    .filter(({ isNewPage }) => isNewPage)
    .map(({ row, pageId }) => ({ row, pageId, category: categoryOf(row.category) }));
  await insertRows(
    tx,
    'Page',
    newPages.map(({ row: { pageKey, url, input, site }, pageId, category }) => ({
      id: pageId,
      corpusId,
      key: pageKey!,
      url,
      name: url ? withoutCredentials(url) : input,
      site: site ?? (url ? siteOf(url) : input),
      categoryId: category?.id ?? null,
      revision,
    })),
  );
  await insertRows(
    tx,
    'LabelEvent',
    newPages.flatMap(({ pageId, category }) =>
      category ? { id: newId(), pageId, actor: edit.actor, toName: category.name } : [],
    ),
  );

  await markDeleted(
    tx,
    edit,
    accepted.flatMap(({ restores, pageId }) => (restores ? pageId : [])),
    false,
  );
  for (const category of new Set(accepted.flatMap(({ label }) => categoryOf(label) ?? []))) {
    await relabel(
      tx,
      edit,
      accepted.flatMap(({ label, pageId }) => (categoryOf(label) === category ? pageId : [])),
      category,
    );
  }

  const captures = accepted.flatMap(({ row, pageId, newCaptureId }) =>
    newCaptureId ? { ...captureOf(row, newCaptureId), pageId } : [],
  );
  await insertRows(tx, 'Capture', captures);
  const adoptedIds = accepted.flatMap(({ adoptedId }) => adoptedId ?? []);
  const adopted = adoptedIds.length > 0 ? await reopen(tx, adoptedIds, rows[0].importId) : [];
  await renderInBulk(tx, [...captures, ...adopted]);
  const changed = accepted.filter(
    ({ isNewPage, newCaptureId, adoptedId }) => !isNewPage && (newCaptureId ?? adoptedId),
  );
  await refreshPages(
    tx,
    changed.map(({ pageId }) => pageId),
    revision,
  );
  await markConflicts(
    tx,
    rulings.filter(({ fate }) => fate === 'conflict'),
  );
}

async function markConflicts(tx: Tx, conflicts: { row: Rows.ImportRow; reason?: string }[]): Promise<void> {
  if (conflicts.length === 0) return;
  await tx.$executeRaw`
    UPDATE "ImportRow" AS row SET status = 'conflict', reason = given.reason
    FROM unnest(${conflicts.map(({ row }) => row.position)}::int[], ${conflicts.map(({ reason }) => reason)}::text[]) AS given (position, reason)
    WHERE row."importId" = ${conflicts[0].row.importId} AND row.position = given.position`;
}
