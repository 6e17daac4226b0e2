// The URLs that a crawl has before it follows any link: its corpus's pages, and its sitemaps' entries.
import type { Db } from '@/lib/db';
import { EgressError } from '@/lib/egress';
import { isUserError, UserError } from '@/lib/errors';
import { counted, number } from '@/lib/quantities';
import { TABLE_LIMITS, type TableRow } from '@/lib/formats/tables';
import { shorten } from '@/lib/formats/tables/fields';
import { isListAddress, readSitemaps } from '@/lib/formats/tables/sitemap';
import type { Sighting } from '@/lib/site/crawl/links';
import { onSite, type Scope } from '@/lib/site/crawl/scope';
import type { CrawlRecord } from '@/lib/store/crawls';
import { addUrls, type Ruled } from '@/lib/store/frontier';
import { lockImport, requestOf } from '@/lib/store/imports';
import { sitemapFetch } from '../fetching';
import type { Network } from '../network';
import { linkRuler, robotsOf } from './visits';

const URLS_PER_STEP = 1000;
const MAX_LISTED_URLS = 1_000_000;
const SHOWN_PROBLEMS = 5;
/** A sitemap's pages rank as if they were this many links from the first page. */
const LISTED_DEPTH = 2;

/**
 * The corpus's pages are asked for again even if nothing links to them now, so that a comparison can tell which are gone.
 * The first page's links go in too, so that they have their patterns before a long sitemap uses up the room.
 */
export async function addKnownPages(db: Db, crawl: CrawlRecord, scope: Scope, firstLinks: Ruled[]): Promise<void> {
  const addPages = async (deleted: boolean): Promise<void> => {
    for (let after = ''; ;) {
      const pages = await db.page.findMany({
        where: {
          corpusId: crawl.corpusId,
          url: { not: null },
          deletedAt: deleted ? { not: null } : null,
          id: { gt: after },
        },
        select: { id: true, url: true },
        orderBy: { id: 'asc' },
        take: URLS_PER_STEP,
      });
      if (pages.length === 0) return;
      const known = linkRuler(scope)(
        pages.map(({ url }) => ({ url: url!, source: 'known' })),
        LISTED_DEPTH,
      );
      await add(db, crawl, deleted ? known.map((page) => ({ ...page, skip: 'excluded' })) : known);
      after = pages.at(-1)!.id;
    }
  };
  await addPages(true);
  await add(db, crawl, firstLinks);
  await addPages(false);
}

/** Reads the sitemap that the crawl was given, and those that robots.txt names, or else the usual one. Returns notes. */
export async function addSitemaps(db: Db, crawl: CrawlRecord, scope: Scope, network: Network): Promise<string[]> {
  const named = [...(isListAddress(crawl.url) ? [crawl.url] : []), ...robotsOf(crawl).sitemaps];
  const guess = `${crawl.origin}/sitemap.xml`;
  const fetch = sitemapFetch(db, network, requestOf(crawl.options));
  // A site need not have the usual sitemap, but one that it fails to send is worth a note.
  let isDown = false;
  const fetchOnSite = async (url: string): Promise<Uint8Array> => {
    const own = onSite(url, crawl.origin);
    if (!own) throw new UserError('invalid', 'It is on another site.');
    return fetch(own).catch((error: unknown) => {
      isDown ||= url === guess && error instanceof EgressError && error.retryable;
      throw error;
    });
  };
  const own = named.map((url) => URL.parse(url, crawl.origin)?.href ?? url);
  const isGuessing = !own.some((url) => URL.canParse(url) && onSite(url, crawl.origin));

  const notes: string[] = [];
  const counts = { problems: 0, listed: 0, offSite: 0 };
  const batch: Sighting[] = [];
  const flush = async (): Promise<void> => {
    const ruled = linkRuler(scope)(batch, LISTED_DEPTH);
    counts.offSite += batch.splice(0).length - ruled.length;
    await add(db, crawl, ruled);
  };
  for await (const row of withinLimit(readSitemaps(isGuessing ? [...own, guess] : own, fetchOnSite), notes)) {
    if ('reason' in row) {
      if (!(isGuessing && !isDown && row.text === shorten(guess)) && ++counts.problems <= SHOWN_PROBLEMS)
        notes.push(`${row.text}: ${row.reason}`);
    } else if (++counts.listed > MAX_LISTED_URLS) {
      notes.push(`Only the first ${number(MAX_LISTED_URLS)} entries of the sitemaps were read.`);
      break;
    } else if (batch.push({ url: row.url!, source: 'listed' }) >= URLS_PER_STEP) await flush();
  }
  await flush();
  if (counts.problems > SHOWN_PROBLEMS)
    notes.push(`The sitemaps have ${counted(counts.problems - SHOWN_PROBLEMS, 'more problem')}.`);
  if (counts.offSite > 0)
    notes.push(`The sitemaps list ${counted(counts.offSite, 'URL')} of other sites, which the crawl leaves out.`);
  // Without fresh statistics, Postgres plans for the small frontier that it saw before.
  if (counts.listed > URLS_PER_STEP) await db.$executeRaw`ANALYZE "CrawlUrl"`;
  return notes;
}

/** An index with too many sitemaps is no reason to give up the crawl. */
async function* withinLimit(rows: AsyncIterable<TableRow>, notes: string[]): AsyncGenerator<TableRow> {
  try {
    yield* rows;
  } catch (error) {
    if (!isUserError(error) || error.kind !== 'too-large') throw error;
    notes.push(`The sitemaps were not read to their end. At most ${number(TABLE_LIMITS.sitemaps)} of them are.`);
  }
}

function add(db: Db, crawl: CrawlRecord, sightings: Ruled[]): Promise<unknown> {
  return db.$transaction(async (tx) => {
    await lockImport(tx, crawl.id);
    await addUrls(tx, crawl, sightings);
  });
}
