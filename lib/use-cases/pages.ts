import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Prisma, Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { pageOf, type Page, type Paged, type PageDetail, type PageFilter, type SeenPage } from '@/lib/schemas';
import { CAPTURE_VIEW, toCapture } from '@/lib/store/capture-view';
import { markDeleted } from '@/lib/store/edits';
import { historyOf, refuseStalePages } from '@/lib/store/history';
import { findCorpus, found } from '@/lib/store/lookup';
import { loadPages, pagesMatching, WITHOUT_OWN_LABEL } from '@/lib/store/page-view';
import { beginRevision } from '@/lib/store/revision';
import { askForGuesses } from './guesses/ask';
import { corporaSeenBy, corpusSeenBy } from './visibility';

const SHOWN_CAPTURES = 200;
const SHOWN_EVENTS = 100;

/** Listing them has their guesses brought up to date, for which it waits up to `waitSecs`. */
export async function listPages(
  db: Db,
  actor: Actor,
  corpusRef: string,
  filter: PageFilter,
  waitSecs: number = 0,
): Promise<Paged<Page>> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  await askForGuesses(db, corpus, waitSecs);
  const { cursor, limit, sort = 'newest' } = filter;
  const [matching, take] = [listed(corpus.id, filter), limit + 1];
  if (sort === 'newest') {
    const where = { ...matching, id: { lt: cursor } };
    return pageOf(await loadPages(db, { where, take, orderBy: { id: 'desc' } }), limit, ({ id }) => id);
  }
  const orderBy = [{ guess: { confidence: sort === 'surest' ? 'desc' : 'asc' } }, { id: 'desc' }] as const;
  const where = { AND: [matching, pastCursor(cursor, sort)] };
  const pages = await loadPages(db, { where, take, orderBy: [...orderBy] });
  return pageOf(pages, limit, ({ id, predicted }) => `${predicted?.confidence ?? 0}_${id}`);
}

function listed(corpusId: string, filter: PageFilter): Prisma.PageWhereInput {
  const matching = pagesMatching(corpusId, filter);
  return (filter.sort ?? 'newest') === 'newest'
    ? matching
    : { AND: [matching, WITHOUT_OWN_LABEL, { guess: { isNot: null } }] };
}

function pastCursor(cursor: string | undefined, sort: PageFilter['sort']): Prisma.PageWhereInput {
  if (cursor === undefined) return {};
  const [confidence, id] = [Number(cursor.split('_')[0]), cursor.split('_')[1]];
  if (!id || !Number.isFinite(confidence)) throw new UserError('invalid', 'This cursor is of another order.');
  const beyond = sort === 'surest' ? { lt: confidence } : { gt: confidence };
  return { OR: [{ guess: { confidence: beyond } }, { guess: { confidence }, id: { lt: id } }] };
}

export async function countMatchingPages(db: Db, actor: Actor, corpus: string, filter: PageFilter): Promise<number> {
  return db.page.count({ where: listed((await corpusSeenBy(db, actor, corpus)).id, filter) });
}

/** It is read at one moment, or a capture that ends meanwhile would show neither as waiting nor as the page's cover. */
export function getPage(db: Db, actor: Actor, id: string): Promise<PageDetail> {
  need(actor, 'viewer');
  return db.$transaction((tx) => readPage(tx, actor, id), { isolationLevel: 'RepeatableRead' });
}

async function readPage(db: Tx, actor: Actor, id: string): Promise<PageDetail> {
  const [page] = await loadPages(db, { where: { id, corpus: { deletedAt: null, ...corporaSeenBy(actor) } } });
  const captures = await db.capture.findMany({
    where: { pageId: id },
    include: CAPTURE_VIEW,
    orderBy: [{ date: 'desc' }, { id: 'desc' }],
    take: SHOWN_CAPTURES,
  });
  return {
    ...found(page, 'page'),
    captures: captures.map(toCapture),
    history: await historyOf(db, { pageId: id }, SHOWN_EVENTS),
  };
}

/** A deleted page keeps its label and captures, so that it can be restored. Returns how many pages changed. */
export async function setDeleted(
  db: Db,
  actor: Actor,
  corpus: string,
  pages: (string | SeenPage)[],
  deleted: boolean,
): Promise<{ pages: number }> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  return db.$transaction(async (tx) => {
    const revision = await beginRevision(tx, corpusId);
    const seen = pages.flatMap((page) => (typeof page === 'string' ? [] : { deleted: !deleted, ...page }));
    await refuseStalePages(tx, corpusId, seen);
    const ids = pages.map((page) => (typeof page === 'string' ? page : page.id));
    return { pages: await markDeleted(tx, { actor: actor.name, corpusId, revision }, ids, deleted) };
  });
}
