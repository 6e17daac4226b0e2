import { need, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { robotsOf } from '@/lib/jobs/crawl/visits';
import { pageOf, SKIP_REASONS, type Crawl, type CrawlFilter, type Paged, type SkipReason } from '@/lib/schemas';
import { findCrawl } from '@/lib/store/crawls';
import { found } from '@/lib/store/lookup';
import { isPaused } from '@/lib/store/pause';
import { getImport } from '../imports/view';
import { corpusSeenBy, importsSeenBy } from '../visibility';

const SKIPPED_EXAMPLES = 5;
/** From docs/benchmarks/sites.md. A sample is about this many renders. */
const PACE = { renderSecs: 0.6, markupSecs: 0.03, sample: 30 };

export async function getCrawl(db: Db, actor: Actor, id: string): Promise<Crawl> {
  need(actor, 'viewer');
  const { corpusId, url, origin, state, message, notes, limits, options, robotsTxt } = found(
    await findCrawl(db, id),
    'crawl',
  );
  const { corpusName, actor: starter, createdAt, version, renders, checkingLinks } = await getImport(db, actor, id);
  const patterns = await db.crawlPattern.findMany({
    where: { crawlId: id, seen: { gt: 0 } },
    select: { pattern: true, seen: true, taken: true },
    orderBy: [{ seen: 'desc' }, { pattern: 'asc' }],
  });
  const seen = patterns.reduce((sum, pattern) => sum + pattern.seen, 0);
  const planned = Math.min(seen, limits.maxPages);
  const delaySecs = options.ignoreRobots ? 0 : robotsOf({ origin, robotsTxt }).delaySecs;
  const secsFor = (read: number, rendered: number): number =>
    Math.ceil(read * (PACE.markupSecs + delaySecs) + rendered * (PACE.renderSecs + delaySecs));
  return {
    id,
    corpusId,
    corpusName: corpusName!,
    url,
    origin,
    state,
    message,
    notes,
    complete: state === 'done' && patterns.every((pattern) => pattern.taken === pattern.seen),
    actor: starter,
    createdAt,
    version,
    renders,
    // Between two pages, a crawl has nothing queued either.
    checkingLinks: checkingLinks && renders.ok + renders.failed >= Math.min(seen, limits.maxPages),
    ...limits,
    device: options.device!,
    farmPaused: await isPaused(db),
    seen,
    planned,
    secsIf: {
      always: secsFor(0, planned),
      sample: secsFor(planned, Math.min(planned, PACE.sample)),
      never: secsFor(planned, 0),
    },
    patterns,
    skipped: await skippedOf(db, id),
  };
}

/** Newest first. */
export async function listCrawls(db: Db, actor: Actor, { corpus, cursor, limit }: CrawlFilter): Promise<Paged<Crawl>> {
  const corpusId = corpus && (await corpusSeenBy(db, actor, corpus)).id;
  const rows = await db.crawl.findMany({
    where: { id: { lt: cursor }, import: { corpusId, ...(await importsSeenBy(db, actor)) } },
    select: { id: true },
    orderBy: { id: 'desc' },
    take: limit + 1,
  });
  const { items, next } = pageOf(rows, limit, ({ id }) => id);
  return { items: await Promise.all(items.map(({ id }) => getCrawl(db, actor, id))), next };
}

/** Examples lose their query, since that of a link which changes something often holds a token. */
async function skippedOf(db: Db, crawlId: string): Promise<Crawl['skipped']> {
  const rows = await db.$queryRaw<{ reason: SkipReason; urls: number; examples: string[] }[]>`
    SELECT reason::text, (SELECT count(*)::int FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND state = reason) AS urls,
      ARRAY(SELECT url FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND state = reason
            ORDER BY pattern, priority, key LIMIT ${20 * SKIPPED_EXAMPLES}) AS examples
    FROM unnest(${Object.keys(SKIP_REASONS)}::"FrontierState"[]) AS reason`;
  return rows
    .filter(({ urls }) => urls > 0)
    .map(({ examples, ...counts }) => ({
      ...counts,
      examples: [...new Set(examples.map((url) => url.replace(/\?.*/s, '?…')))].slice(0, SKIPPED_EXAMPLES),
    }));
}
