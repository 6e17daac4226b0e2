import { Readable } from 'node:stream';
import { messageOf, UserError } from '@/lib/errors';
import { parsePageUrl } from '../urls';
import { reject, toRow } from './fields';
import { TABLE_LIMITS } from './limits';
import { openText, type Text } from './text';
import type { TableOptions, TableReader, TableRow } from './types';
import { BrokenXml, readXml, type XmlElement } from './xml';

const ROOT = /<(?:\w+:)?(urlset|sitemapindex)[\s>/]/;
const SHORTEST_ENTRY = '<url><loc></loc></url>'.length;
const MOST_NESTED_INDEXES = 3;
const CHUNK_BYTES = 65_536;

export function isSitemap(text: Text): boolean {
  return text.start.startsWith('<') && ROOT.test(text.start);
}

/** Rows count the entries, through all of an index's sitemaps. `lastmod` is not read: pages are rendered as they are now. */
export function openSitemap(text: Text, { fetch }: TableOptions): TableReader {
  const isIndex = ROOT.exec(text.start)?.[1] === 'sitemapindex';
  if (isIndex && !fetch) {
    throw new UserError('invalid', 'This is a sitemap index, which cannot be followed here. Import its sitemaps.');
  }
  return {
    format: 'sitemap',
    columns: { url: 'loc' },
    mostRows: isIndex ? 0 : text.bytes / SHORTEST_ENTRY,
    read: () => walk(text, fetch),
  };
}

function walk(root: Text, fetch: TableOptions['fetch']): AsyncIterable<TableRow> {
  const seen = new Set<string>();
  let row = 0;

  async function* entries(text: Text, name: string, depth: number): AsyncGenerator<TableRow> {
    try {
      for await (const { url, nested } of readXml(text.chunks(), locationOf)) {
        if (!nested) yield toRow(++row, { url });
        else if (!seen.has(url)) yield* follow(url, depth + 1);
      }
    } catch (error) {
      if (!(error instanceof BrokenXml)) throw error;
      yield reject(++row, name, `${error.message} Later entries were not read.`);
    }
  }

  async function* follow(url: string, depth: number): AsyncGenerator<TableRow> {
    if (seen.add(url).size > TABLE_LIMITS.sitemaps) {
      const limit = TABLE_LIMITS.sitemaps.toLocaleString('en');
      throw new UserError('too-large', `The index names more than ${limit} sitemaps. Import some of them.`);
    }
    const text = depth > MOST_NESTED_INDEXES ? 'Indexes are nested too deeply.' : await download(url, fetch);
    if (typeof text === 'string') yield reject(++row, url, `This sitemap was not read. ${text}`);
    else yield* entries(text, url, depth);
  }

  return entries(root, 'The sitemap', 0);
}

/** The sitemap, or why there is none. */
async function download(url: string, fetch: TableOptions['fetch']): Promise<Text | string> {
  if (!fetch) return 'It cannot be fetched here.';
  try {
    const bytes = await fetch(parsePageUrl(url));
    const text = await openText(() => Readable.from(slices(bytes)));
    return isSitemap(text) ? text : 'The address gave something other than a sitemap.';
  } catch (error) {
    return messageOf(error);
  }
}

function* slices(bytes: Uint8Array): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield Buffer.from(bytes.subarray(at, at + CHUNK_BYTES));
}

/** Images and videos have a `loc` too, one level further down. */
function locationOf({ name, parent, text }: XmlElement): { url: string; nested: boolean } | undefined {
  if (name !== 'loc' || (parent?.name !== 'url' && parent?.name !== 'sitemap')) return undefined;
  return { url: text.trim(), nested: parent.name === 'sitemap' };
}
