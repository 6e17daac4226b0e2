import { need, type Actor } from '@/lib/auth/actor';
import { newId, storable, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';
import { nextColour } from '../colours';
import type { CategoryTag, NewCategory } from '../shapes';
import { findCorpus, found } from './lookup';
import { relabel } from './edits';
import { beginRevision } from './revision';

export const MAX_CATEGORIES = 200;

export function categoriesOf(tx: Tx, corpusId: string): Promise<Rows.Category[]> {
  return tx.category.findMany({ where: { corpusId }, orderBy: { id: 'asc' } });
}

export function toTag({ id, name, colour }: CategoryTag): CategoryTag {
  return { id, name, colour };
}

/** All of a corpus's categories by key, after adding those of `names` that are new. The caller has begun a revision. */
export async function ensureCategories(tx: Tx, corpusId: string, names: string[]): Promise<Map<string, Rows.Category>> {
  const all = new Map((await categoriesOf(tx, corpusId)).map((category) => [category.key, category]));
  for (const name of new Set(names)) {
    const key = nameKey(name);
    if (all.has(key)) continue;
    if (all.size >= MAX_CATEGORIES)
      throw new UserError('too-large', `A corpus can have at most ${MAX_CATEGORIES} categories.`);
    const colour = nextColour([...all.values()].map((category) => category.colour));
    all.set(key, await tx.category.create({ data: { id: newId(), corpusId, name, key, colour } }));
  }
  return all;
}

export async function ensureCategory(tx: Tx, corpusId: string, name: string): Promise<Rows.Category> {
  return (await ensureCategories(tx, corpusId, [name])).get(nameKey(name))!;
}

export async function createCategory(db: Db, actor: Actor, corpus: string, input: NewCategory): Promise<CategoryTag> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  return db.$transaction(async (tx) => {
    await beginRevision(tx, corpusId);
    await refuseTakenName(tx, corpusId, input.name);
    return save(tx, (await ensureCategory(tx, corpusId, input.name)).id, input);
  });
}

export function updateCategory(db: Db, actor: Actor, id: string, input: Partial<NewCategory>): Promise<CategoryTag> {
  need(actor, 'curator');
  return db.$transaction(async (tx) => {
    const { corpusId } = found(await tx.category.findUnique({ where: { id } }), 'category');
    await beginRevision(tx, corpusId);
    if (input.name) await refuseTakenName(tx, corpusId, input.name, id);
    return save(tx, id, input);
  });
}

/** Its pages go to the category `into`, or else lose their label. Returns how many they were. */
export function removeCategory(db: Db, actor: Actor, id: string, into?: string): Promise<{ pages: number }> {
  need(actor, 'curator');
  if (into === id) throw new UserError('invalid', 'A category cannot be merged into itself.');
  return db.$transaction(async (tx) => {
    const { corpusId } = found(await tx.category.findUnique({ where: { id } }), 'category');
    const revision = await beginRevision(tx, corpusId);
    const target = into ? found(await tx.category.findFirst({ where: { id: into, corpusId } }), 'category') : null;
    const pages = await tx.page.findMany({ where: { categoryId: id }, select: { id: true } });
    await relabel(
      tx,
      { actor: actor.name, corpusId, revision },
      pages.map((page) => page.id),
      target,
    );
    await tx.category.deleteMany({ where: { id } });
    return { pages: pages.length };
  });
}

async function save(tx: Tx, id: string, { name, colour, description }: Partial<NewCategory>): Promise<CategoryTag> {
  const data = { name, key: name && nameKey(name), colour, description: description && storable(description) };
  return toTag(await tx.category.update({ where: { id }, data }));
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
