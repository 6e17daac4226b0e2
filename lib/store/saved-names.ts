// How an export names the pages that have no URL, so that its rows find them again.
import type { Rows, Tx } from '@/lib/db';
import { countBy } from '@/lib/learn';

/** By page id. A name that several pages have is followed by the page's id. */
export async function savedNamesOf(tx: Tx, corpusId: string): Promise<Map<string, string>> {
  const pages = await pagesWithoutUrl(tx, corpusId);
  const counts = countBy(pages, ({ name }) => name);
  return new Map(pages.map(({ id, name }) => [id, counts.get(name)! > 1 ? `${name} #${id}` : name]));
}

/** The key of the page that each name stands for. Null where it could be several. */
export async function keysOfSavedNames(tx: Tx, corpusId: string): Promise<Map<string, string | null>> {
  const keys = new Map<string, string | null>();
  for (const { id, key, name } of await pagesWithoutUrl(tx, corpusId))
    keys.set(name, keys.has(name) ? null : key).set(`${name} #${id}`, key);
  return keys;
}

function pagesWithoutUrl(tx: Tx, corpusId: string): Promise<Pick<Rows.Page, 'id' | 'key' | 'name'>[]> {
  return tx.page.findMany({ where: { corpusId, url: null }, select: { id: true, key: true, name: true } });
}
