import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { pageOf, type Approval, type CategoryEvent, type LabelEvent, type Paged, type Paging } from '@/lib/schemas';
import { categoryHistory } from '@/lib/store/category-history';
import { historyOf } from '@/lib/store/history';
import { listApprovals } from './sites/approvals';
import { corpusSeenBy } from './visibility';

/** Changes to pages, newest first. */
export async function listHistory(db: Db, actor: Actor, corpus: string, paging: Paging): Promise<Paged<LabelEvent>> {
  const { id: corpusId } = await corpusSeenBy(db, actor, corpus);
  const events = await historyOf(db, { page: { corpusId }, id: { lt: paging.cursor } }, paging.limit + 1);
  return pageOf(events, paging.limit, ({ id }) => id);
}

/** Changes to categories, newest first. */
export async function listCategoryHistory(
  db: Db,
  actor: Actor,
  corpus: string,
  paging: Paging,
): Promise<Paged<CategoryEvent>> {
  const { id: corpusId } = await corpusSeenBy(db, actor, corpus);
  const events = await categoryHistory(db, { corpusId, id: { lt: paging.cursor } }, paging.limit + 1);
  return pageOf(events, paging.limit, ({ id }) => id);
}

/** Both kinds and the approvals, in one list. Ids sort by time, so one cursor serves all. */
export async function listWholeHistory(
  db: Db,
  actor: Actor,
  corpus: string,
  { cursor, limit }: Paging,
): Promise<Paged<LabelEvent | CategoryEvent | Approval>> {
  const paging = { cursor, limit: limit + 1 };
  const lists = await Promise.all([
    listHistory(db, actor, corpus, paging),
    listCategoryHistory(db, actor, corpus, paging),
    listApprovals(db, actor, corpus, paging),
  ]);
  const events = [...lists[0].items, ...lists[1].items, ...lists[2].items].sort((a, b) => (a.id < b.id ? 1 : -1));
  return pageOf(events, limit, ({ id }) => id);
}
