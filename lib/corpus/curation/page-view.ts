import type { Prisma, Rows, Tx } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Failure } from '@/lib/snapshot';
import type { Page } from '../shapes';
import { toTag } from './categories';

export async function loadPages(
  tx: Tx,
  query: Pick<Prisma.PageFindManyArgs, 'where' | 'take' | 'orderBy'>,
): Promise<Page[]> {
  const pages = await tx.page.findMany({ ...query, include: { category: true } });
  const failures = await failuresOf(tx, pages);
  return pages.map((page) => ({
    id: page.id,
    corpusId: page.corpusId,
    url: page.url && withoutCredentials(page.url),
    name: page.name,
    site: page.site,
    title: page.title,
    category: page.category && toTag(page.category),
    version: page.labelVersion,
    status: page.status as Page['status'],
    cover: page.coverId,
    failure: failures.get(page.id) ?? null,
    deleted: page.deletedAt !== null,
  }));
}

/** Deleted pages are left out. */
export async function pagesById(tx: Tx, ids: string[], where: Prisma.PageWhereInput = {}): Promise<Map<string, Page>> {
  const pages = await loadPages(tx, { where: { ...where, id: { in: ids }, deletedAt: null } });
  return new Map(pages.map((page) => [page.id, page]));
}

async function failuresOf(tx: Tx, pages: Rows.Page[]): Promise<Map<string | null, Page['failure']>> {
  const ids = pages.flatMap(({ id, status }) => (status === 'failed' ? id : []));
  if (ids.length === 0) return new Map();
  const captures = await tx.capture.findMany({ where: { pageId: { in: ids } }, orderBy: { id: 'asc' } });
  return new Map(
    captures.map(({ pageId, status, message }) => [pageId, { outcome: status as Failure, message: message ?? '' }]),
  );
}
