// A crawl's frontier. No query reads more of it than the URLs that it is given and the few that it takes.
// Callers hold the lock of the crawl's import.
import { digest, insertRows, jsonText, storable, type Rows, type Tx } from '@/lib/db';
import { pathOf } from '@/lib/formats/urls';
import type { SkipReason } from '@/lib/schemas';
import { bareAddress } from '@/lib/site/captures';
import type { Sighting } from '@/lib/site/crawl/links';
import { PatternTree, priorityOf } from '@/lib/site/crawl/patterns';

export interface Ruled extends Sighting, Pick<Rows.CrawlUrl, 'key' | 'depth'> {
  skip: SkipReason | null;
}

type Crawl = Pick<Rows.Crawl, 'id' | 'url'>;
type Entry = Omit<Ruled, 'source'> & Pick<Rows.CrawlUrl, 'priority'> & Partial<Pick<Ruled, 'source'>>;

export function twinsOf(url: string): string {
  return digest(bareAddress(pathOf(url)));
}

/** Adds the URLs that are new, and moves up those that wait if this is a shorter way to them. */
export async function addUrls(tx: Tx, crawl: Crawl, sightings: Ruled[]): Promise<void> {
  const entries = bestOfEach(sightings);
  if (entries.length === 0) return;
  const keys = entries.map(({ key }) => key);
  const rows = await tx.$queryRaw<Pick<Rows.CrawlUrl, 'key' | 'state' | 'priority'>[]>`
    SELECT known.key, state::text, priority FROM unnest(${keys}::text[]) AS given (key),
      -- The limit keeps this one look-up a row, whatever stale statistics say about the table.
      LATERAL (SELECT * FROM "CrawlUrl" WHERE "crawlId" = ${crawl.id} AND key = given.key LIMIT 1) AS known`;
  const known = new Map(rows.map((row) => [row.key, row]));
  const closer = entries.filter(
    ({ key, priority }) => known.get(key)?.state === 'waiting' && priority < known.get(key)!.priority,
  );
  const cleared = entries.filter(({ key, source, skip }) => {
    const state = known.get(key)?.state;
    return (
      !skip &&
      (state === 'trap' || (state === 'unsafe' && source === 'listed') || (state === 'twin' && source === 'known'))
    );
  });
  if (closer.length > 0) {
    await tx.$executeRaw`
      INSERT INTO "CrawlUrl" ("crawlId", key, url, state, depth, priority)
      SELECT ${crawl.id}, key, '', 'waiting', depth, priority
      FROM json_to_recordset(${jsonText(closer)}::json) AS given (key text, depth int, priority int)
      -- Every row conflicts. Unlike a join, that is sure to use the primary key.
      ON CONFLICT ("crawlId", key) DO UPDATE SET depth = excluded.depth, priority = excluded.priority`;
  }
  for (const { key } of cleared) await tx.crawlUrl.delete({ where: { crawlId_key: { crawlId: crawl.id, key } } });
  await insertUrls(
    tx,
    crawl,
    await holdingTwins(tx, crawl, [...entries.filter(({ key }) => !known.has(key)), ...cleared]),
  );
}

/** Most urgent first. A URL is skipped if any sighting of it says so, since one link's text may give it away. A link that shows is no trap. */
function bestOfEach(sightings: Ruled[]): Entry[] {
  const best = new Map<string, Entry>();
  for (const sighting of sightings) {
    const own = { ...sighting, priority: priorityOf(sighting, sighting.depth) };
    const other = best.get(own.key) ?? own;
    const skips = [other.skip, own.skip].filter((skip) => skip !== 'trap');
    const skip = skips.length > 0 ? (skips[0] ?? skips[1] ?? null) : 'trap';
    best.set(own.key, { ...(other.priority <= own.priority ? other : own), skip });
  }
  return [...best.values()].sort((a, b) => a.priority - b.priority || a.url.length - b.url.length);
}

/** Another spelling of an address waits to hear whether the first stands for both. */
async function holdingTwins(tx: Tx, { id }: Crawl, entries: Entry[]): Promise<Entry[]> {
  const names = entries.map(({ url, skip }) => (skip ? null : twinsOf(url)));
  if (!names.some(Boolean)) return entries;
  const rows = await tx.$queryRaw<{ twins: string }[]>`
    SELECT given.twins FROM unnest(${names.filter(Boolean)}::text[]) AS given (twins),
      LATERAL (SELECT FROM "CrawlUrl" WHERE "crawlId" = ${id} AND twins = given.twins
                 AND (state::text IN ('waiting', 'taken', 'ended') OR "standsForTwins") LIMIT 1) AS first`;
  const taken = new Set(rows.map(({ twins }) => twins));
  return entries.map((entry, at) => {
    const isHeld = taken.has(names[at]!) && entry.source !== 'known';
    if (names[at]) taken.add(names[at]);
    return isHeld ? { ...entry, skip: 'twin' } : entry;
  });
}

/** Lets the other spellings of these addresses be captured after all. */
export async function releaseTwins(tx: Tx, crawl: Crawl, urls: string[]): Promise<void> {
  if (urls.length === 0) return;
  const held = await tx.$queryRaw<Omit<Entry, 'skip'>[]>`
    DELETE FROM "CrawlUrl" WHERE "crawlId" = ${crawl.id} AND twins = ANY(${urls.map(twinsOf)}::text[]) AND state::text = 'twin'
    RETURNING key, url, depth, priority`;
  await insertUrls(
    tx,
    crawl,
    held.map((entry) => ({ ...entry, skip: null })),
  );
}

async function insertUrls(tx: Tx, { id: crawlId, url: start }: Crawl, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const tree = new PatternTree(start, await tx.crawlPattern.findMany({ where: { crawlId } }));
  const rows = entries.map(({ key, url, depth, priority, skip }) => {
    const pattern = skip ? null : storable(tree.place(url));
    return { crawlId, key, url, state: skip ?? ('waiting' as const), pattern, depth, priority, twins: twinsOf(url) };
  });
  await insertRows(tx, 'CrawlUrl', rows);
  const added = tree.added.map((pattern) => ({ crawlId, ...pattern }));
  await insertRows(tx, 'CrawlPattern', added);
  await count(tx, crawlId, rows, { seen: 1, taken: 0 });
}

/**
 * Takes the best waiting URLs of the patterns that have had least of the budget. Patterns that differ only in their query
 * or route are a family with one share between them, or a path with many facets would get many. The caller gives each URL
 * a capture.
 */
export async function takeUrls(tx: Tx, crawlId: string, most: number): Promise<Pick<Rows.CrawlUrl, 'key' | 'url'>[]> {
  const rows = await tx.$queryRaw<Pick<Rows.CrawlUrl, 'key' | 'url' | 'pattern'>[]>`
    WITH patterns AS (
      SELECT *, sum(taken) OVER (PARTITION BY family) AS "familyTaken"
      FROM "CrawlPattern", regexp_replace(pattern, '(/#|[?]).*', '') AS family WHERE "crawlId" = ${crawlId}
    ), candidates AS (
      SELECT best.*, pattern, family, "familyTaken", taken + row_number() OVER (PARTITION BY pattern ORDER BY priority, key) AS turn
      FROM patterns, LATERAL (
        SELECT key, url, priority FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND state = 'waiting' AND pattern = patterns.pattern
        ORDER BY priority, key LIMIT ${most}) AS best
      WHERE taken < seen
    )
    SELECT key, url, pattern FROM candidates
    ORDER BY "familyTaken" + row_number() OVER (PARTITION BY family ORDER BY turn, priority, key), priority, key LIMIT ${most}`;
  await count(tx, crawlId, rows, { seen: 0, taken: 1 });
  return rows;
}

export async function markTaken(tx: Tx, crawlId: string, keys: string[], captureIds: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "CrawlUrl" ("crawlId", key, url, state, depth, priority, "captureId")
    SELECT ${crawlId}, key, '', 'taken', 0, 0, id FROM unnest(${keys}::text[], ${captureIds}::text[]) AS given (key, id)
    ON CONFLICT ("crawlId", key) DO UPDATE SET state = excluded.state, "captureId" = excluded."captureId"`;
}

/** Lets the URLs that gave a sign-in page, or were cancelled, wait again. Until the crawl has opened, its first does too. */
export async function putBackUrls(tx: Tx, { id, opened }: Pick<Rows.Crawl, 'id' | 'opened'>): Promise<void> {
  const rows = await tx.$queryRaw<Pick<Rows.CrawlUrl, 'pattern'>[]>`
    UPDATE "CrawlUrl" AS entry SET state = 'waiting', "captureId" = NULL, "signIn" = false FROM "Capture" AS capture
    WHERE "crawlId" = ${id} AND capture."importId" = ${id} AND capture.id = "captureId" AND outcome IS NOT NULL
      AND ("signIn" OR outcome = 'cancelled' OR NOT ${opened})
    RETURNING pattern`;
  await count(tx, id, rows, { seen: 0, taken: -1 });
}

export async function frontierSize(tx: Tx, crawlId: string): Promise<{ seen: number; taken: number }> {
  const { _sum } = await tx.crawlPattern.aggregate({ where: { crawlId }, _sum: { seen: true, taken: true } });
  return { seen: _sum.seen ?? 0, taken: _sum.taken ?? 0 };
}

/** Adds `each` to a pattern's counts for each of the rows that it has. */
async function count(
  tx: Tx,
  crawlId: string,
  rows: Pick<Rows.CrawlUrl, 'pattern'>[],
  each: { seen: number; taken: number },
): Promise<void> {
  const patterns = rows.flatMap(({ pattern }) => pattern ?? []);
  if (patterns.length === 0) return;
  await tx.$executeRaw`
    UPDATE "CrawlPattern" SET seen = seen + urls * ${each.seen}::int, taken = taken + urls * ${each.taken}::int
    FROM (SELECT name, count(*) AS urls FROM unnest(${patterns}::text[]) AS name GROUP BY name) AS given
    WHERE "crawlId" = ${crawlId} AND pattern = given.name`;
}
