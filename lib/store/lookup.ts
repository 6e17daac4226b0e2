import { METHOD_INFO, type Recipe } from '@/lib/analyse/types';
import type { Prisma, Rows, Tx } from '@/lib/db';
import { refuseIfDeleted } from '@/lib/db/tombstones';
import { UserError } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';
import { Method, PaperOptions } from '@/lib/schemas';

/** By id or by name. */
export async function lookUpCorpus(
  tx: Tx,
  corpus: string,
  among: Prisma.CorpusWhereInput = {},
): Promise<Rows.Corpus | undefined> {
  const matches = await tx.corpus.findMany({
    where: { deletedAt: null, AND: among, OR: [{ id: corpus }, { key: nameKey(corpus) }] },
  });
  return matches.find(({ id }) => id === corpus) ?? matches[0];
}

export async function findCorpus(tx: Tx, corpus: string, among: Prisma.CorpusWhereInput = {}): Promise<Rows.Corpus> {
  const found = await lookUpCorpus(tx, corpus, among);
  if (found) return found;
  await refuseIfDeleted(tx, corpus, 'deleted this corpus');
  const live = { deletedAt: null, AND: among };
  const names = (await tx.corpus.findMany({ where: live, take: 10, orderBy: { key: 'asc' } })).map(
    ({ name }) => `“${name}”`,
  );
  const hint = names.length > 0 ? `The corpora are ${names.join(', ')}.` : 'Import some pages to make one.';
  throw new UserError('not-found', `There is no corpus “${corpus}”. ${hint}`);
}

/** Every page has markup, so a corpus that knows some only by theirs learns from all that way, where its method can. */
export function recipeOf(corpus: Rows.Corpus, chosen?: Recipe['method'], modality?: Recipe['modality']): Recipe {
  const method = chosen ?? Method.parse(corpus.method);
  const isMarkup = modality === 'markup' || (corpus.markup && METHOD_INFO[method].readsMarkup);
  return { method, paper: PaperOptions.parse(corpus.paperOptions), ...(isMarkup && { modality: 'markup' }) };
}

export function found<T>(row: T | null | undefined, what: string): T {
  if (row === null || row === undefined)
    throw new UserError('not-found', `There is no such ${what}. It may have been deleted.`);
  return row;
}

/** A deleted corpus's imports and predictions are hidden with it. */
export const OF_LIVE_CORPUS = { NOT: { corpus: { deletedAt: { not: null } } } };
