import { checkGenreMap } from '@/lib/analyse';
import type { Rows, Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { triesMarkup } from '@/lib/render-request';
import type { Question } from '@/lib/schemas';
import { liveCategoriesOf } from '@/lib/store/categories';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { refuseIfLacking } from '@/lib/store/models';

/** Refuses at once what no render could answer. Returns the corpus, if one is named. */
export async function checkQuestion(
  tx: Tx,
  corpusRef: string | undefined,
  question: Question,
): Promise<Rows.Corpus | null> {
  if (question.similar && triesMarkup(question))
    throw new UserError('invalid', 'Similar pages are found by their looks, so “render” must be “always”.');
  if (question.similar && question.extract)
    throw new UserError('invalid', 'Ask for “similar” or for “extract”, but not both.');
  if (question.by && !question.similar)
    throw new UserError('invalid', '“by” says what “similar” compares, so give that too.');
  if (corpusRef === undefined) {
    if (question.map !== undefined) checkGenreMap(question.map);
    if (!question.method || question.method === 'full') return null;
    throw new UserError('invalid', `The ${question.method} method needs a corpus.`);
  }
  const corpus = await findCorpus(tx, corpusRef);
  if (question.map !== undefined)
    checkGenreMap(
      question.map,
      (await liveCategoriesOf(tx, corpus.id)).map(({ name }) => name),
    );
  if (!question.similar) await refuseIfLacking(tx, corpus, recipeOf(corpus, question.method));
  return corpus;
}
