import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Rows, Tx } from '@/lib/db';
import type { CorpusPageTypes, NewSuggestions, PageTypeName } from '@/lib/schemas';
import { categoryForType, ensureCategory, liveCategoriesOf, toTag } from '@/lib/store/categories';
import { findCorpus } from '@/lib/store/lookup';
import { countPageTypes } from '@/lib/store/page-types';
import { releaseClaims } from '@/lib/store/review-queue';
import { beginRevision } from '@/lib/store/revision';
import { corpusSeenBy } from './visibility';

/** A corpus's pages, counted by page type. */
export async function getPageTypes(db: Db, actor: Actor, corpus: string): Promise<CorpusPageTypes> {
  const { id: corpusId } = await corpusSeenBy(db, actor, corpus);
  const rows = await db.$queryRaw<{ pageType: string | null; _count: number; unlabelled: number }[]>`
    SELECT "pageType", count(*)::int AS _count, count(*) FILTER (WHERE "categoryId" IS NULL AND status = 'ok')::int AS unlabelled
    FROM "Page" WHERE "corpusId" = ${corpusId} AND "coverId" IS NOT NULL AND "deletedAt" IS NULL GROUP BY "pageType"`;
  const byType = new Map(rows.map((row) => [row.pageType, row]));
  const categories = await liveCategoriesOf(db, corpusId);
  return {
    items: countPageTypes(rows).map(({ name, pages }) => {
      const category = categories.find(({ pageTypes }) => pageTypes.includes(name));
      return { name, pages, unlabelled: byType.get(name)!.unlabelled, suggestedAs: category ? toTag(category) : null };
    }),
    pending: byType.get(null)?._count ?? 0,
  };
}

/**
 * Has Review suggest a category for the unlabelled pages of each type, including pages that are added later. No page is
 * changed, so this takes a moment in a corpus of any size. A type that is already suggested keeps its category.
 */
export async function suggestPageTypes(
  db: Db,
  actor: Actor,
  corpus: string,
  { pageTypes }: NewSuggestions,
): Promise<CorpusPageTypes> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  await db.$transaction(async (tx) => {
    await beginRevision(tx, corpusId);
    await releaseClaims(tx, corpusId);
    for (const name of pageTypes) {
      const categories = await liveCategoriesOf(tx, corpusId);
      if (categories.some((category) => category.pageTypes.includes(name))) continue;
      const { id } = categoryForType(categories, name) ?? (await createCategoryFor(tx, corpusId, name, actor));
      await tx.category.update({ where: { id }, data: { pageTypes: { push: name } } });
    }
  });
  return getPageTypes(db, actor, corpusId);
}

/** The category and its labels stay. */
export async function stopSuggesting(db: Db, actor: Actor, corpus: string, name: PageTypeName): Promise<void> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  await db.$transaction(async (tx) => {
    await beginRevision(tx, corpusId);
    await releaseClaims(tx, corpusId);
    await tx.$executeRaw`
      UPDATE "Category" SET "pageTypes" = array_remove("pageTypes", ${name}) WHERE "corpusId" = ${corpusId}`;
  });
}

async function createCategoryFor(tx: Tx, corpusId: string, name: PageTypeName, actor: Actor): Promise<Rows.Category> {
  const { title, meaning } = PAGE_TYPES[name];
  const { id } = await ensureCategory(tx, corpusId, title, actor.name);
  return tx.category.update({ where: { id }, data: { description: meaning } });
}
