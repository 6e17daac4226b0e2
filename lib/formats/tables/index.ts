import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { UserError } from '@/lib/errors';
import { parseEncoding } from '../encoding';
import { readPageUrl } from '../urls';
import { isBookmarks, openBookmarks } from './bookmarks';
import { openDelimited } from './delimited';
import { isFeed, openFeed } from './feed';
import { GIVE_THE_SITE, PATH_WITHOUT_SITE } from './fields';
import { isJsonLines, openJsonLines } from './jsonl';
import { followListUrls } from './list-urls';
import { checkBytes, checkRows, TABLE_LIMITS } from './limits';
import { NoPages, SAVE_AS } from './refusals';
import { sampleRows } from './sample';
import { isSitemap, openSitemap } from './sitemap';
import { take } from './streams';
import { openText, type Text } from './text';
import type { Table, TableOptions, TableReader, TableRow } from './types';
import { openXlsx } from './xlsx';

export { isBookmarks, NoPages, TABLE_LIMITS };
export type * from './types';

/** How far down to look for a whole URL, before a list counts as one of paths. */
const MOST_ROWS_BEFORE_A_PAGE = 10_000;

/** Opens a list of pages in any format, which is known by its content. The file must stay until it has been read. */
export async function openTable(path: string, given: TableOptions = {}): Promise<Table> {
  const options = checkOptions(given);
  const { sample } = options;
  const { format, columns, encoding, mostRows, read } = await followListUrls(await openReader(path, options), options);
  // Reading a sitemap may fetch others, so that is done only once.
  if (format !== 'sitemap') await refusePathsOnly(read());
  if (sample === undefined && mostRows > TABLE_LIMITS.rows) await countRows(read());
  const kept = (): AsyncIterable<TableRow> => limited(sample === undefined ? read() : sampleRows(read(), sample));

  async function namedFiles(): Promise<Map<string, boolean>> {
    const files = new Map<string, boolean>();
    // Any line of JSON may name a file, whatever the first lines hold.
    if (columns.file === undefined && format !== 'jsonl') return files;
    if (sample !== undefined) for await (const { file } of read()) if (file) files.set(file, false);
    for await (const row of kept()) if (row.file) files.set(row.file, files.get(row.file) || !('reason' in row));
    return files;
  }
  return { format, columns, encoding, rows: kept(), namedFiles };
}

/** Refuses options that no file could be read with, and gives the others in their standard form. */
export function checkOptions(options: TableOptions): TableOptions {
  const { sample, encoding, baseUrl } = options;
  if (sample !== undefined && !(Number.isInteger(sample) && sample >= 1 && sample <= TABLE_LIMITS.rows)) {
    const limit = TABLE_LIMITS.rows.toLocaleString('en');
    throw new UserError('invalid', `The sample must be a whole number of pages from 1 to ${limit}.`);
  }
  const site = baseUrl?.trim() ? readPageUrl(baseUrl) : { url: undefined };
  if ('problem' in site) {
    throw new UserError('invalid', 'The site of the paths (the base URL) must be an address like https://example.com.');
  }
  return { ...options, encoding: encoding?.trim() ? parseEncoding(encoding) : undefined, baseUrl: site.url };
}

async function openReader(path: string, options: TableOptions): Promise<TableReader & Pick<Table, 'encoding'>> {
  const start = await firstBytes(path);
  if (start.toString('latin1', 0, 4) === 'PK\x03\x04') return openXlsx(path, options);
  const text = await openText(() => createReadStream(path), options.encoding);
  return { ...(await openTextReader(text, options)), encoding: text.encoding };
}

async function openTextReader(text: Text, options: TableOptions): Promise<TableReader> {
  if (text.start === '' && text.bytes < 65_536) throw new NoPages('It is empty.');
  if (isFeed(text)) return openFeed(text, options);
  if (isSitemap(text)) return openSitemap(text, options);
  if (isBookmarks(text.start)) return openBookmarks(text, options);
  if (/^<(?!https?:)[a-z?!]/i.test(text.start) || /^(From: <Saved by|MIME-Version:|WARC\/)/i.test(text.start)) {
    throw new NoPages(`This is a web page, or XML that is neither a sitemap nor a feed. ${SAVE_AS}`);
  }
  if (/^\[\s*[{"\]]/.test(text.start)) {
    throw new NoPages('This is a JSON array. Write it as JSON Lines, with one object on each line.');
  }
  return (await isJsonLines(text)) ? openJsonLines(text, options) : openDelimited(text, options);
}

async function firstBytes(path: string): Promise<Buffer> {
  const unreadable = (cause: NodeJS.ErrnoException): never => {
    if (cause.code === 'ENOENT') throw new UserError('not-found', `There is no file at ${path}.`, { cause });
    throw new UserError('invalid', `${path} cannot be read (${cause.code}).`, { cause });
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) throw new UserError('invalid', `${path} is a folder or a pipe, not a file.`);
  checkBytes(stats.size, 'The file is');
  const [start = Buffer.alloc(0)] = await take<Buffer>(createReadStream(path), 1).catch(unreadable);
  return start;
}

/** Says it once for the whole list, rather than once for each row. */
async function refusePathsOnly(rows: AsyncIterable<TableRow>): Promise<void> {
  let example: string | undefined;
  let count = 0;
  for await (const row of rows) {
    if (!('reason' in row)) return;
    if (row.reason === PATH_WITHOUT_SITE && (example ?? '/') === '/') example = row.text;
    if (++count > MOST_ROWS_BEFORE_A_PAGE) break;
  }
  if (example === undefined) return;
  throw new UserError(
    'invalid',
    `This list holds paths such as “${example}”, not whole URLs. Give their site ${GIVE_THE_SITE}.`,
  );
}

/** Refuses too many rows before the caller has stored any. */
async function countRows(rows: AsyncIterable<TableRow>): Promise<void> {
  const counted = limited(rows);
  while (!(await counted.next()).done);
}

/** Counts while reading too, because the size of a sitemap index is known only as it is followed. */
async function* limited(rows: AsyncIterable<TableRow>): AsyncGenerator<TableRow> {
  let count = 0;
  for await (const row of rows) {
    checkRows(++count);
    yield row;
  }
}
