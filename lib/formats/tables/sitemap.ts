import { Readable } from 'node:stream';
import { messageOf, UserError } from '@/lib/errors';
import { parsePageUrl, withoutCredentials } from '../urls';
import { feedItems, isFeed } from './feed';
import { reject, toRow } from './fields';
import { TABLE_LIMITS } from './limits';
import { linesOf, openText, type Text } from './text';
import type { TableOptions, TableReader, TableRow } from './types';
import { BrokenXml, readXml, type XmlElement } from './xml';

interface Location {
  url: string;
  /** Whether it is another sitemap, and not a page. */
  nested: boolean;
}

const ROOT = /<(?:\w+:)?(urlset|sitemapindex)[\s>/]/;
const SHORTEST_ENTRY = '<url><loc></loc></url>'.length;
const MOST_NESTED_INDEXES = 3;
const CHUNK_BYTES = 65_536;
const LIST_ADDRESS =
  /\.(xml|xml\.gz|rss|atom|rdf)$|\/(feeds?|rss2?|atom)(\.\w+)?\/?$|\/feeds\/|sitemap[^/]*\.(txt|gz)$|[?&](feed=|(format|type)=(feed|rss|atom))/i;

/** Whether a URL looks like that of a sitemap or a feed. */
export function isListAddress(url: string): boolean {
  const { pathname, search } = new URL(url);
  return LIST_ADDRESS.test(pathname) || LIST_ADDRESS.test(search);
}

/** The entries of the sitemaps, feeds and text lists at these URLs. One that cannot be read is one rejected row. */
export function readSitemaps(urls: string[], fetch: TableOptions['fetch']): AsyncIterable<TableRow> {
  return walk(urls, { fetch });
}

export function isSitemap(text: Text): boolean {
  return text.start.startsWith('<') && ROOT.test(text.start);
}

/** A row is one entry, counted through all sitemaps of an index. `lastmod` is not read: pages are rendered as they are now. */
export function openSitemap(text: Text, { fetch, baseUrl }: TableOptions): TableReader {
  const isIndex = ROOT.exec(text.start)?.[1] === 'sitemapindex';
  if (isIndex && !fetch) {
    throw new UserError('invalid', 'This is a sitemap index, which cannot be followed here. Import its sitemaps.');
  }
  return {
    format: 'sitemap',
    columns: { url: 'loc' },
    mostRows: isIndex ? 0 : text.bytes / SHORTEST_ENTRY,
    read: () => walk(text, { fetch, baseUrl }),
  };
}

function walk(root: Text | string[], { fetch, baseUrl }: TableOptions): AsyncIterable<TableRow> {
  const seen = new Set<string>();
  let row = 0;

  async function* entries(text: Text, name: string, depth: number): AsyncGenerator<TableRow> {
    try {
      if (isFeed(text)) {
        for await (const item of feedItems(text, baseUrl)) yield item(++row);
        return;
      }
      for await (const { url, nested } of isSitemap(text) ? readXml(text.chunks(), locationOf) : linesAsEntries(text)) {
        if (!nested) yield toRow(++row, { url }, { baseUrl });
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
      throw new UserError(
        'too-large',
        `The index names more than ${limit} sitemaps. Import the sitemaps in smaller groups.`,
      );
    }
    const text = depth > MOST_NESTED_INDEXES ? 'Indexes are nested too deeply.' : await download(url, fetch);
    if (typeof text === 'string') yield reject(++row, withoutCredentials(url), `This sitemap was not read. ${text}`);
    else yield* entries(text, url, depth);
  }

  async function* followAll(urls: string[]): AsyncGenerator<TableRow> {
    for (const url of urls) if (!seen.has(url)) yield* follow(url, 0);
  }

  return Array.isArray(root) ? followAll(root) : entries(root, 'The sitemap', 0);
}

/** The sitemap, or why there is none. An index may name XML sitemaps, feeds, and text files with a URL on each line. */
async function download(url: string, fetch: TableOptions['fetch']): Promise<Text | string> {
  if (!fetch) return 'It cannot be fetched here.';
  try {
    const bytes = await fetch(parsePageUrl(url));
    const text = await openText(() => Readable.from(slices(bytes)));
    const isUrlList = /^https?:\/\//im.test(text.start) && !text.start.startsWith('<');
    return isSitemap(text) || isFeed(text) || isUrlList
      ? text
      : 'The address gave something other than a sitemap or a feed.';
  } catch (error) {
    return messageOf(error);
  }
}

function* slices(bytes: Uint8Array): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield Buffer.from(bytes.subarray(at, at + CHUNK_BYTES));
}

async function* linesAsEntries(text: Text): AsyncGenerator<Location> {
  for await (const line of linesOf(text)) if (line.text.trim()) yield { url: line.text, nested: false };
}

/** Images and videos have a `loc` too, one level further down. */
function locationOf({ name, parent, text }: XmlElement): Location | undefined {
  if (name !== 'loc' || (parent?.name !== 'url' && parent?.name !== 'sitemap')) return undefined;
  return { url: text.trim(), nested: parent.name === 'sitemap' };
}
