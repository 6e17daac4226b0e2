import type { Method, PaperOptions, Recipe } from '@/lib/analyse/types';
import { fromJson, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';

/** By id or by name. */
export async function findCorpus(tx: Tx, corpus: string): Promise<Rows.Corpus> {
  const matches = await tx.corpus.findMany({ where: { OR: [{ id: corpus }, { key: nameKey(corpus) }] } });
  const found = matches.find(({ id }) => id === corpus) ?? matches[0];
  if (found) return found;
  const names = (await tx.corpus.findMany({ take: 10, orderBy: { key: 'asc' } })).map(({ name }) => `“${name}”`);
  const hint = names.length > 0 ? `There is ${names.join(', ')}.` : 'Import some pages to make one.';
  throw new UserError('not-found', `There is no corpus “${corpus}”. ${hint}`);
}

export function recipeOf(corpus: Rows.Corpus, method?: Method): Recipe {
  return { method: method ?? (corpus.method as Method), paper: fromJson<PaperOptions>(corpus.paperOptions) };
}

export function found<T>(row: T | null | undefined, what: string): T {
  if (row === null || row === undefined)
    throw new UserError('not-found', `There is no such ${what}. It may have been deleted.`);
  return row;
}
