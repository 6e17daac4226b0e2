import { may, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import type { Analysed, ReviewItem, ReviewQuery } from '@/lib/schemas';
import { liveCategoriesOf } from '@/lib/store/categories';
import { pagesById } from '@/lib/store/page-view';
import { dealPages } from '@/lib/store/review-queue';
import { corpusSeenBy } from '../visibility';
import { askForGuesses } from './ask';
import { drawnGuesses } from './spot-check';
import { suggestionByModel, suggestionByType } from './suggestions';

/** Unlabelled pages, spread over sites: first those of the suggested page types, then those that the model is least sure of. */
export async function getReviewQueue(
  db: Db,
  actor: Actor,
  corpusRef: string,
  { limit, reviewer = '', spotCheck }: ReviewQuery,
  waitSecs: number,
): Promise<Analysed<ReviewItem[]>> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  const { status } = await askForGuesses(db, corpus, waitSecs);
  if (status === 'pending') return { status, message: null, result: null };
  const categories = await liveCategoriesOf(db, corpus.id);
  const ids = await dealPages(db, {
    corpusId: corpus.id,
    reviewer: may(actor, 'curator') ? `${actor.userId ?? actor.name} ${reviewer}` : null,
    limit,
    pageTypes: categories.flatMap(({ pageTypes }) => pageTypes),
    among: spotCheck ? Object.keys(await drawnGuesses(db, corpus.id)) : undefined,
  });
  const pages = await pagesById(db, ids);
  const guesses = await db.guess.findMany({ where: { pageId: { in: ids } } });
  const result = ids.flatMap((id) => {
    const page = pages.get(id);
    if (!page) return [];
    const byModel = suggestionByModel(
      page.predicted,
      guesses.find(({ pageId }) => pageId === id),
      categories,
    );
    return { page, suggestion: (spotCheck ? null : suggestionByType(page.pageType, categories)) ?? byModel };
  });
  // Pages can be reviewed without suggestions.
  return { status: status === 'failed' ? 'ready' : status, message: null, result };
}
