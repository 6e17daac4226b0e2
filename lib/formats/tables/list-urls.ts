import { withoutCredentials } from '../urls';
import { shorten } from './fields';
import { isListAddress, readSitemaps } from './sitemap';
import { take } from './streams';
import type { TableOptions, TableReader, TableRow } from './types';

const MAX_LIST_URLS = 50;

/**
 * A list that holds nothing but the URLs of sitemaps or feeds stands for their entries. In any other list such a URL is
 * one row like the rest, since a program that reads the answers expects one for each row.
 */
export async function followListUrls<Reader extends TableReader>(
  reader: Reader,
  { fetch }: TableOptions,
): Promise<Reader> {
  if (!fetch || reader.format !== 'list') return reader;
  const rows = await take(reader.read(), MAX_LIST_URLS + 1);
  const lists = rows.flatMap((row) => ('url' in row && row.url && !row.category && isListAddress(row.url) ? row : []));
  if (lists.length === 0 || lists.length < rows.length || lists.length > MAX_LIST_URLS) return reader;

  async function* read(): AsyncGenerator<TableRow> {
    let count = 0;
    for (const list of lists) {
      const name = shorten(withoutCredentials(list.url!));
      // An address such as `/feed` may be a page after all. If it is nothing, rendering it says why.
      for await (const row of readSitemaps([list.url!], fetch))
        yield { ...('reason' in row && row.text === name && row.row === 1 ? list : row), row: ++count };
    }
  }
  return { ...reader, format: 'sitemap', columns: { url: 'loc' }, mostRows: 0, read };
}
