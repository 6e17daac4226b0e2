import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Tx } from '@/lib/db';
import { groupBy } from '@/lib/learn';
import type { LabelChoice, Labelled, Labelling, PageVersion } from '@/lib/schemas';
import { chosenCategory } from '@/lib/store/categories';
import { relabel, type Edit } from '@/lib/store/edits';
import { refuseStalePages } from '@/lib/store/history';
import { findCorpus } from '@/lib/store/lookup';
import { beginRevision } from '@/lib/store/revision';

/** Labels all of the pages or none. */
export async function labelPages(db: Db, actor: Actor, corpus: string, input: Labelling): Promise<Labelled> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  return db.$transaction(async (tx) => {
    const edit = { actor: actor.name, corpusId, revision: await beginRevision(tx, corpusId) };
    await refuseStalePages(tx, corpusId, input.pages);
    return applyLabels(tx, edit, input);
  });
}

export async function applyLabels(tx: Tx, edit: Edit, input: Labelling): Promise<Labelled> {
  const { pages, confirm = true } = input;
  const before = await labelsOf(tx, pages);
  for (const { ids, choice, byModel } of groupByLabel(input)) {
    const category = await chosenCategory(tx, edit, choice);
    const changes = (id: string): boolean =>
      before.get(id)!.categoryId !== category?.id || before.get(id)!.byModel === true;
    await relabel(tx, edit, confirm ? ids : ids.filter(changes), category, byModel);
  }
  const reconfirmed = pages.flatMap(({ id, confirmed }) => (confirmed ? id : []));
  await tx.$executeRaw`UPDATE "Page" SET confirmed = "categoryId" IS NOT NULL WHERE id = ANY(${reconfirmed}::text[])`;
  const after = [...(await labelsOf(tx, pages)).values()];
  return {
    pages: after.map(({ id, version }) => ({ id, version })),
    undo: after.flatMap(({ id, version }) =>
      version === before.get(id)!.version ? [] : { ...before.get(id)!, version },
    ),
  };
}

async function labelsOf(tx: Tx, pages: PageVersion[]): Promise<Map<string, Labelled['undo'][number]>> {
  const rows = await tx.$queryRaw<Labelled['undo']>`
    SELECT id, "labelVersion" AS version, "deletedAt" IS NOT NULL AS deleted, "categoryId", confirmed, "byModel" FROM "Page"
    WHERE id = ANY(${pages.map(({ id }) => id)}::text[])`;
  return new Map(rows.map((row) => [row.id, row]));
}

/** A label for all pages overrules their own ids, since callers pass back the pages of a group as they read them. */
function groupByLabel({ pages, ...shared }: Labelling): { ids: string[]; choice: LabelChoice; byModel?: boolean }[] {
  if (shared.category !== undefined || shared.categoryId !== undefined)
    return [{ ids: pages.map(({ id }) => id), choice: shared }];
  return [...groupBy(pages, ({ categoryId, byModel = false }) => `${categoryId} ${byModel}`).values()].map((own) => {
    const [{ categoryId, byModel }] = own;
    return { ids: own.map(({ id }) => id), choice: categoryId === null ? { category: null } : { categoryId }, byModel };
  });
}
