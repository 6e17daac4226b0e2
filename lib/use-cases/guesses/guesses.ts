import { need, type Actor } from '@/lib/auth/actor';
import type { Db, Prisma } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { sum } from '@/lib/learn';
import {
  MAX_PAGES_PER_CHANGE,
  type AcceptedGuesses,
  type Analysed,
  type GuessAcceptance,
  type Guesses,
  type PageSelection,
} from '@/lib/schemas';
import { liveCategoriesOf, toTag } from '@/lib/store/categories';
import { findCorpus } from '@/lib/store/lookup';
import { pagesMatching } from '@/lib/store/page-view';
import { beginRevision } from '@/lib/store/revision';
import { applyLabels } from '../labels';
import { corpusSeenBy } from '../visibility';
import { askForGuesses, needGuesses } from './ask';

const WAIT_SECS = 30;

export async function getGuesses(
  db: Db,
  actor: Actor,
  corpusRef: string,
  waitSecs: number,
): Promise<Analysed<Guesses>> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  const { result, ...state } = await askForGuesses(db, corpus, waitSecs);
  if (!result) return { ...state, result };
  const rows = await db.guess.groupBy({
    by: ['categoryId', 'unsure', 'noneOfThese'],
    where: { page: pagesMatching(corpus.id, { show: 'unlabelled' }) },
    _count: true,
  });
  const count = (holds: (row: (typeof rows)[number]) => boolean): number =>
    sum(rows.filter(holds).map((row) => row._count));
  const categories = (await liveCategoriesOf(db, corpus.id)).map((category) => ({
    category: toTag(category),
    pages: count(({ categoryId, noneOfThese }) => categoryId === category.id && !noneOfThese),
  }));
  const counts = {
    sure: count(({ unsure }) => !unsure),
    unsure: count(({ unsure, noneOfThese }) => unsure && !noneOfThese),
    noneOfThese: count(({ noneOfThese }) => noneOfThese),
    categories: categories.filter(({ pages }) => pages > 0),
  };
  return { ...state, result: { ...result, ...counts } };
}

export async function countAcceptable(db: Db, actor: Actor, corpus: string, filter: PageSelection): Promise<number> {
  return db.guess.count({ where: acceptable((await corpusSeenBy(db, actor, corpus)).id, filter) });
}

function acceptable(corpusId: string, filter: PageSelection): Prisma.GuessWhereInput {
  return { unsure: false, page: { AND: [pagesMatching(corpusId, filter), { categoryId: null, deletedAt: null }] } };
}

/** A page that someone has labelled meanwhile keeps that label. */
export async function acceptGuesses(
  db: Db,
  actor: Actor,
  corpusRef: string,
  { model: seen, ...filter }: GuessAcceptance,
): Promise<AcceptedGuesses> {
  need(actor, 'curator');
  const corpus = await findCorpus(db, corpusRef);
  const modelId = await needGuesses(db, corpus, WAIT_SECS);
  const outdated = new UserError(
    'conflict',
    'Labels have changed meanwhile, and so have the guesses. Look at them again first.',
  );
  if (seen !== undefined && seen !== modelId) throw outdated;
  const where = acceptable(corpus.id, filter);
  return db.$transaction(async (tx) => {
    const edit = { actor: actor.name, corpusId: corpus.id, revision: await beginRevision(tx, corpus.id) };
    const sure = await tx.guess.findMany({
      where,
      select: { pageId: true, categoryId: true, modelId: true },
      orderBy: { confidence: 'desc' },
      take: MAX_PAGES_PER_CHANGE,
    });
    if (sure.some((guess) => guess.modelId !== modelId)) throw outdated;
    const pages = sure.map(({ pageId: id, categoryId }) => ({ id, version: 0, categoryId, byModel: true }));
    return { ...(await applyLabels(tx, edit, { pages })), left: await tx.guess.count({ where }) };
  });
}
