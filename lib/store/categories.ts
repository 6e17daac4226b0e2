import type { PageTypeName } from '@/lib/analyse/page-types/catalogue';
import { namesPageType } from '@/lib/analyse/page-types/namesakes';
import { NONE } from '@/lib/analyse/types';
import { newId, type Rows, type Tx } from '@/lib/db';
import { UserError, type ErrorKind } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';
import type { CategoryTag, LabelChoice } from '@/lib/schemas';
import { categoryFate, noteCategoryEvent } from './category-history';
import { nextColour, NONE_COLOUR } from './colours';

export const MAX_CATEGORIES = 200;
/** The category of this name holds the pages that are in no other. */
export const NONE_KEY = nameKey(NONE);

/** Every category that a page may have. That includes a merged or deleted one, until its last page has moved. */
export function categoriesOf(tx: Tx, corpusId: string): Promise<Rows.Category[]> {
  return tx.category.findMany({ where: { corpusId }, orderBy: { id: 'asc' } });
}

/** The categories that a page may be given. */
export function liveCategoriesOf(tx: Tx, corpusId: string): Promise<Rows.Category[]> {
  return tx.category.findMany({ where: { corpusId, removedBy: null }, orderBy: { id: 'asc' } });
}

/** The category that stands for a page type: the one that it is suggested as, or else one whose name means the same. */
export function categoryForType(categories: Rows.Category[], name: PageTypeName): Rows.Category | undefined {
  return (
    categories.find(({ pageTypes }) => pageTypes.includes(name)) ??
    categories.find((category) => namesPageType(category.name, name))
  );
}

/** By id, and the category for pages of no other also by `NONE`. */
export async function tagsByLabel(tx: Tx, corpusId: string): Promise<Map<string, CategoryTag>> {
  const labelsOf = ({ id, key }: Rows.Category): string[] => (key === NONE_KEY ? [id, NONE] : [id]);
  const categories = await categoriesOf(tx, corpusId);
  return new Map(categories.flatMap((category) => labelsOf(category).map((label) => [label, toTag(category)])));
}

export function toTag({ id, name, colour }: CategoryTag): CategoryTag {
  return { id, name, colour };
}

/**
 * Creates those of `names` that are new, and returns all of the corpus's categories by key. History credits
 * `actor` with the new ones. The caller must have begun a revision.
 */
export async function ensureCategories(
  tx: Tx,
  corpusId: string,
  names: string[],
  actor?: string,
): Promise<Map<string, Rows.Category>> {
  const all = new Map((await liveCategoriesOf(tx, corpusId)).map((category) => [category.key, category]));
  for (const name of new Set(names)) {
    const key = nameKey(name);
    if (all.has(key)) continue;
    if (all.size >= MAX_CATEGORIES)
      throw new UserError('too-large', `A corpus can have at most ${MAX_CATEGORIES} categories.`);
    const colour = key === NONE_KEY ? NONE_COLOUR : nextColour([...all.values()].map((category) => category.colour));
    const created = await tx.category.create({ data: { id: newId(), corpusId, name, key, colour } });
    if (actor) await noteCategoryEvent(tx, actor, created, { action: 'create' });
    all.set(key, created);
  }
  return all;
}

export async function ensureCategory(tx: Tx, corpusId: string, name: string, actor?: string): Promise<Rows.Category> {
  return (await ensureCategories(tx, corpusId, [name], actor)).get(nameKey(name))!;
}

/** By id. If the category was merged or deleted, the error says who did it. */
export async function findCategory(
  tx: Tx,
  where: { id: string; corpusId?: string },
  kindIfGone: ErrorKind = 'not-found',
): Promise<Rows.Category> {
  const category = await tx.category.findFirst({ where: { ...where, removedBy: null, corpus: { deletedAt: null } } });
  if (category) return category;
  const fate = await categoryFate(tx, where.id);
  if (fate) throw new UserError(kindIfGone, `${fate} Your change was not made.`);
  throw new UserError('not-found', `There is no such category${where.corpusId ? ' in this corpus' : ''}.`);
}

/** The category that a request names, or null for no label. Only a name can create one. */
export async function chosenCategory(
  tx: Tx,
  { corpusId, actor }: { corpusId: string; actor: string },
  { category, categoryId }: LabelChoice,
): Promise<Rows.Category | null> {
  if ((category === undefined) === (categoryId === undefined))
    throw new UserError('invalid', 'Give either “category”, which is a name, or “categoryId”.');
  if (categoryId !== undefined) return findCategory(tx, { id: categoryId, corpusId }, 'conflict');
  return category ? ensureCategory(tx, corpusId, category, actor) : null;
}
