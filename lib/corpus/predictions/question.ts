import { parseGenreMap } from '@/lib/analyse';
import type { Rows, Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { findCorpus, recipeOf } from '../curation/lookup';
import { refuseIfLacking } from '../models/status';
import type { NewBatch } from '../shapes';

/** What a prediction was asked. */
export interface Question extends Pick<NewBatch, 'method' | 'map' | 'keep' | 'similar'> {
  /** A batch's one model. */
  modelId?: string;
  /** The `id` column of a batch's table. */
  externalId?: string;
}

/** Refuses at once what no render could answer. Returns the corpus, or null for the starter model. */
export async function checkQuestion(
  tx: Tx,
  corpusRef: string | undefined,
  question: Question,
): Promise<Rows.Corpus | null> {
  if (question.map !== undefined) parseGenreMap(question.map);
  if (corpusRef === undefined) {
    if (!question.method || question.method === 'full') return null;
    throw new UserError('invalid', `The method ${question.method} needs a corpus: the starter model has only full.`);
  }
  const corpus = await findCorpus(tx, corpusRef);
  if (!question.similar) await refuseIfLacking(tx, corpus, recipeOf(corpus, question.method));
  return corpus;
}
