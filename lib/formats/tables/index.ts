import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { UserError } from '@/lib/errors';
import { openDelimited } from './delimited';
import { isJsonLines, openJsonLines } from './jsonl';
import { checkBytes, checkRows, TABLE_LIMITS } from './limits';
import { sampleRows } from './sample';
import { isSitemap, openSitemap } from './sitemap';
import { take } from './streams';
import { openText, SAVE_AS } from './text';
import type { Table, TableOptions, TableReader, TableRow } from './types';
import { openXlsx } from './xlsx';

export { TABLE_LIMITS };
export type * from './types';

/** Reads a list, table or sitemap, known by its content. The file must stay until `rows` has been read. */
export async function openTable(path: string, options: TableOptions = {}): Promise<Table> {
  const { sample } = options;
  if (sample !== undefined && !(Number.isInteger(sample) && sample >= 1 && sample <= TABLE_LIMITS.rows)) {
    const limit = TABLE_LIMITS.rows.toLocaleString('en');
    throw new UserError('invalid', `The sample must be a whole number of pages from 1 to ${limit}.`);
  }
  const { format, columns, mostRows, read } = await openReader(path, options);
  if (sample === undefined && mostRows > TABLE_LIMITS.rows) await countRows(read());
  return { format, columns, rows: limited(sample === undefined ? read() : sampleRows(read(), sample)) };
}

async function openReader(path: string, options: TableOptions): Promise<TableReader> {
  const start = await firstBytes(path);
  if (start.toString('latin1', 0, 4) === 'PK\x03\x04') return openXlsx(path, options);

  const text = await openText(() => createReadStream(path));
  if (text.start === '' && text.bytes < 65_536) throw new UserError('invalid', 'The file is empty.');
  if (isSitemap(text)) return openSitemap(text, options);
  if (/^<(?!https?:)[a-z?!]/i.test(text.start) || /^(From: <Saved by|MIME-Version:|WARC\/)/i.test(text.start)) {
    throw new UserError('invalid', `This is a web page, or XML that is not a sitemap. ${SAVE_AS}`);
  }
  if (/^\[\s*[{"\]]/.test(text.start)) {
    throw new UserError('invalid', 'This is a JSON array. Write it as JSON Lines, with one object on each line.');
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

/** Refuses too many rows before the caller has stored any. */
async function countRows(rows: AsyncIterable<TableRow>): Promise<void> {
  const counted = limited(rows);
  while (!(await counted.next()).done);
}

/** The size of a sitemap index is known only as it is followed. */
async function* limited(rows: AsyncIterable<TableRow>): AsyncGenerator<TableRow> {
  let count = 0;
  for await (const row of rows) {
    checkRows(++count);
    yield row;
  }
}
