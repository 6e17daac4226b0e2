import { need, type Actor } from '@/lib/auth/actor';
import { enqueue, refuseIfStale, storable, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';
import { chunkedJobFor } from '@/lib/jobs/chunks';
import { moveSomePages, removeCategoryJob } from '@/lib/jobs/remove-category';
import type { CategoryChange, CategoryRemoval, CategoryTag, NewCategory } from '@/lib/schemas';
import { ensureCategory, findCategory, NONE_KEY, toTag } from '@/lib/store/categories';
import { noteCategoryEvent } from '@/lib/store/category-history';
import { refuseIfPagesChanged } from '@/lib/store/history';
import { findCorpus } from '@/lib/store/lookup';
import { beginRevision, examplesChanged } from '@/lib/store/revision';

/** What history calls a change to each field. */
const ACTIONS = [
  ['colour', 'recolour'],
  ['description', 'describe'],
  ['name', 'rename'],
] as const;

export async function createCategory(db: Db, actor: Actor, corpus: string, input: NewCategory): Promise<CategoryTag> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  return db.$transaction(async (tx) => {
    await beginRevision(tx, corpusId);
    await refuseTakenName(tx, corpusId, input.name);
    const { id } = await ensureCategory(tx, corpusId, input.name, actor.name);
    return toTag(await tx.category.update({ where: { id }, data: columnsOf(input) }));
  });
}

export function updateCategory(db: Db, actor: Actor, id: string, input: CategoryChange): Promise<CategoryTag> {
  need(actor, 'curator');
  return db.$transaction(async (tx) => {
    const before = await lockCategory(tx, id, input.version);
    if (input.name) await refuseTakenName(tx, before.corpusId, input.name, id);
    const columns = columnsOf(input);
    const changes = ACTIONS.flatMap(([field, action]) => {
      const [from, to = from] = [before[field], columns[field]];
      return to === from ? [] : { action, from, to };
    });
    if (changes.length === 0) return toTag(before);
    for (const change of changes) await noteCategoryEvent(tx, actor.name, before, change);
    if (columns.key && (columns.key === NONE_KEY) !== (before.key === NONE_KEY))
      await examplesChanged(tx, before.corpusId);
    const data = { ...columns, version: { increment: 1 }, changedBy: actor.name };
    return toTag(await tx.category.update({ where: { id }, data }));
  });
}

/**
 * Its pages, deleted ones included, go to the category `into`, or else lose their label. Returns how many they are.
 * The category is hidden at once, and its pages move in chunks. A job takes those that this call does not.
 */
export async function removeCategory(
  db: Db,
  actor: Actor,
  id: string,
  { into, version, pagesDigest, background }: CategoryRemoval = {},
): Promise<{ pages: number }> {
  need(actor, 'curator');
  if (into === id) throw new UserError('invalid', 'A category cannot be merged into itself.');
  const pages = await db.page.count({ where: { categoryId: id } });
  let done = await db.$transaction(async (tx) => {
    const category = await lockCategory(tx, id, version);
    await refuseIfPagesChanged(tx, category.corpusId, category, pagesDigest);
    const target = into ? await findCategory(tx, { id: into, corpusId: category.corpusId }) : null;
    await refuseWhileReceiving(tx, category);
    await noteCategoryEvent(tx, actor.name, category, { action: target ? 'merge' : 'delete', to: target?.name });
    // Its guesses would name a category that is gone.
    await tx.spotCheck.deleteMany({ where: { corpusId: category.corpusId } });
    // The target is about to hold pages that older screens did not count. It is also suggested in the other's place.
    if (target)
      await tx.category.update({
        where: { id: target.id },
        data: { version: { increment: 1 }, changedBy: actor.name, pageTypes: { push: category.pageTypes } },
      });
    // A new key frees the name, so that an import which uses it does not label pages only to see the label go.
    const data = { key: `\nremoved ${id}`, removedBy: actor.name, mergeIntoId: target?.id, pagesToMove: pages };
    await tx.category.update({ where: { id }, data });
    if (await moveSomePages(tx, id)) return true;
    await enqueue(tx, removeCategoryJob, [chunkedJobFor({ id })]);
    return false;
  });
  while (!done && !background) done = await db.$transaction((tx) => moveSomePages(tx, id));
  return { pages };
}

/** Reads the category again once its corpus is locked, since someone else may have been changing it. */
async function lockCategory(tx: Tx, id: string, seenVersion: number | undefined): Promise<Rows.Category> {
  await beginRevision(tx, (await findCategory(tx, { id })).corpusId);
  const category = await findCategory(tx, { id });
  refuseIfStale(category, seenVersion, `the category “${category.name}”`);
  return category;
}

function columnsOf({ name, colour, description }: Partial<NewCategory>): Partial<NewCategory & { key: string }> {
  return { name, key: name && nameKey(name), colour, description: description && storable(description) };
}

async function refuseWhileReceiving(tx: Tx, { id, corpusId, name }: Rows.Category): Promise<void> {
  const source = await tx.category.findFirst({ where: { corpusId, mergeIntoId: id } });
  if (!source) return;
  throw new UserError(
    'conflict',
    `${source.removedBy} is merging “${source.name}” into “${name}”. Try again when that has finished.`,
  );
}

async function refuseTakenName(tx: Tx, corpusId: string, name: string, ownId?: string): Promise<void> {
  const other = await tx.category.findUnique({ where: { corpusId_key: { corpusId, key: nameKey(name) } } });
  if (other && other.id !== ownId) {
    throw new UserError(
      'conflict',
      `There is already a category “${other.name}”.${ownId ? ' Merge into it instead.' : ''}`,
    );
  }
}
