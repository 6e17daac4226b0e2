import type { Prisma, Rows, Tx } from '@/lib/db';
import type { Page, PageSelection } from '@/lib/schemas';
import { toTag } from './categories';
import { failureOf } from './outcomes';
import { typesAndNotesOf, NO_TYPE_OR_NOTES } from './page-types';

/** No person has labelled these. */
export const WITHOUT_OWN_LABEL = { OR: [{ categoryId: null }, { byModel: true }] } satisfies Prisma.PageWhereInput;

/** The pages that a filter selects. The gallery and its export share this. */
export function pagesMatching(
  corpusId: string,
  { category, site, show, guess, pageType, search }: PageSelection,
): Prisma.PageWhereInput {
  // Prisma passes `contains` to LIKE without escaping its wildcards.
  const matches = { contains: search?.replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' } as const;
  return {
    corpusId,
    site,
    pageType,
    categoryId: show === 'unlabelled' ? null : category,
    byModel: show === 'accepted' || undefined,
    ...(guess !== undefined && { AND: WITHOUT_OWN_LABEL, guess: guessesMatching(guess) }),
    status: show === 'waiting' || show === 'failed' ? show : undefined,
    deletedAt: show === 'deleted' ? { not: null } : null,
    OR: search ? [{ name: matches }, { title: matches }] : undefined,
  };
}

function guessesMatching(guess: string): Prisma.GuessWhereInput {
  if (guess === 'none') return { noneOfThese: true };
  const isCategory = guess !== 'sure' && guess !== 'unsure';
  return { noneOfThese: false, ...(isCategory ? { categoryId: guess } : { unsure: guess === 'unsure' }) };
}

export async function loadPages(
  tx: Tx,
  query: Pick<Prisma.PageFindManyArgs, 'where' | 'take' | 'orderBy'>,
): Promise<Page[]> {
  const pages = await tx.page.findMany({ ...query, include: { category: true, guess: true } });
  const guessed = await categoriesGuessed(tx, pages);
  const failures = await failuresOf(tx, pages);
  const findings = await typesAndNotesOf(
    tx,
    pages.flatMap(({ coverId }) => coverId ?? []),
  );
  return pages.map((page) => ({
    id: page.id,
    corpusId: page.corpusId,
    url: page.url,
    name: page.name,
    site: page.site,
    title: page.title,
    category: page.category && toTag(page.category),
    labelledBy: page.category && (page.byModel ? 'model' : 'person'),
    predicted: page.category && !page.byModel ? null : toPredicted(page.guess, guessed),
    version: page.labelVersion,
    status: page.status,
    cover: page.coverId,
    rendered: page.rendered,
    failure: failures.get(page.failureId) ?? null,
    deleted: page.deletedAt !== null,
    ...(findings.get(page.coverId) ?? NO_TYPE_OR_NOTES),
  }));
}

/** Deleted pages are left out. */
export async function pagesById(tx: Tx, ids: string[], where: Prisma.PageWhereInput = {}): Promise<Map<string, Page>> {
  const pages = await loadPages(tx, { where: { ...where, id: { in: ids }, deletedAt: null } });
  return new Map(pages.map((page) => [page.id, page]));
}

async function categoriesGuessed(tx: Tx, pages: { guess: Rows.Guess | null }[]): Promise<Rows.Category[]> {
  const ids = [...new Set(pages.flatMap(({ guess }) => guess?.categoryId ?? []))];
  return ids.length > 0 ? tx.category.findMany({ where: { id: { in: ids }, removedBy: null } }) : [];
}

/** Null where its category has gone since. */
function toPredicted(guess: Rows.Guess | null, categories: Rows.Category[]): Page['predicted'] {
  const category = categories.find(({ id }) => id === guess?.categoryId);
  if (!guess || !category) return null;
  return {
    category: toTag(category),
    confidence: guess.confidence,
    unsure: guess.unsure,
    noneOfThese: guess.noneOfThese,
  };
}

async function failuresOf(tx: Tx, pages: Rows.Page[]): Promise<Map<string | null, Page['failure']>> {
  const ids = pages.flatMap(({ failureId }) => failureId ?? []);
  if (ids.length === 0) return new Map();
  const captures = await tx.capture.findMany({ where: { id: { in: ids }, stage: 'ended', outcome: { not: 'ok' } } });
  return new Map(
    captures.map(({ id, outcome, message }) => [
      id,
      { outcome: failureOf(outcome!), message: message ?? '', captureId: id },
    ]),
  );
}
