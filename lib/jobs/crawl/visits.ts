// What a crawl learns from the pages that it has captured.
import { reaches } from '@/lib/credentials';
import { jsonText, type Db, type Rows, type Tx } from '@/lib/db';
import { parseRobots, type Robots } from '@/lib/egress';
import { isWebUrl } from '@/lib/site/captures';
import { linksOf, type Sighting } from '@/lib/site/crawl/links';
import { onSite, whySkipped, type Scope } from '@/lib/site/crawl/scope';
import { askedForSignIn, type CrawlLanding } from '@/lib/site/crawl/sign-in';
import { headOf } from '@/lib/site/facts/head';
import { decodeSnapshot, type Snapshot } from '@/lib/snapshot';
import { credentialsFor } from '@/lib/store/access';
import type { CrawlRecord } from '@/lib/store/crawls';
import { storeFacts } from '@/lib/store/facts';
import { addUrls, releaseTwins, twinsOf, type Ruled } from '@/lib/store/frontier';
import { requestOf } from '@/lib/store/imports';
import { pageKeyOf } from '@/lib/store/page-status';
import { defineTask } from '../define';

const VISITS_PER_STEP = 100;
/** A task's pages share its time limit. */
const MOST_ELEMENTS_FOR_FACTS = 5000;

/** A URL of the frontier whose capture has ended. */
export type CrawlVisit = CrawlLanding &
  Pick<Rows.CrawlUrl, 'key' | 'depth'> &
  Pick<Rows.Capture, 'outcome' | 'message'> & { captureId: string };

export interface ReadVisit extends CrawlVisit {
  signIn: boolean;
  /** Its canonical link says that the other spellings of its address give this same page. */
  standsForTwins: boolean;
  links: Ruled[];
}

/** Oldest first. */
export function unreadVisits(tx: Tx, crawlId: string): Promise<CrawlVisit[]> {
  return tx.$queryRaw`
    SELECT key, entry.url, depth, "captureId", outcome::text, message, "finalUrl", "httpStatus", "pageType", "pageTypeUnsure"
    FROM (SELECT * FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND state = 'ended' ORDER BY pattern LIMIT ${VISITS_PER_STEP}) AS entry
    JOIN "Capture" ON id = "captureId" ORDER BY "finishedAt"`;
}

/** While it has each snapshot open, it also works out the page's facts. */
export const readingVisits = defineTask({
  name: 'read-visits',
  thread: 'page',
  async run(db, { crawl, visits }: { crawl: CrawlRecord; visits: CrawlVisit[] }): Promise<ReadVisit[]> {
    const rule = linkRuler(await scopeOf(db, crawl));
    const { ignore } = await db.corpus.findUniqueOrThrow({ where: { id: crawl.corpusId }, select: { ignore: true } });
    const rows = await db.snapshot.findMany({ where: { captureId: { in: visits.map(({ captureId }) => captureId) } } });
    const snapshots = new Map(rows.map(({ captureId, bytes }) => [captureId, decodeSnapshot(bytes)]));
    // No page's facts may stop the crawl. Those that are missing are worked out when they are read, and fail there.
    const isSmall = ([, { elements }]: [string, Snapshot]): boolean => elements.length <= MOST_ELEMENTS_FOR_FACTS;
    await storeFacts(db, new Map([...snapshots].filter(isSmall)), ignore).catch(() => {});
    return visits.map((visit) => {
      const signIn = crawl.opened && askedForSignIn(visit);
      const isOwn = visit.outcome === 'ok' && !signIn && onSite(visit.finalUrl!, crawl.origin);
      const snapshot = isOwn ? snapshots.get(visit.captureId) : undefined;
      const links = snapshot ? rule(linksOf(snapshot), visit.depth + 1) : [];
      return {
        ...visit,
        signIn,
        links,
        standsForTwins: !!snapshot && isOwn === visit.url && namesItself(snapshot, isOwn),
      };
    });
  },
});

function namesItself(snapshot: Snapshot, url: string): boolean {
  const { canonical } = headOf(snapshot);
  // A copy of a site keeps the live site's host in its canonical links.
  return !!canonical && isWebUrl(canonical) && twinsOf(canonical) === twinsOf(url);
}

export function robotsOf({ origin, robotsTxt }: Pick<CrawlRecord, 'origin' | 'robotsTxt'>): Robots {
  return parseRobots(origin, robotsTxt ?? '');
}

export async function scopeOf(db: Db, crawl: CrawlRecord): Promise<Scope> {
  const { origin, options, limits } = crawl;
  const credentials = await credentialsFor(db, requestOf(options), origin);
  const signedIn = credentials !== undefined && reaches(credentials, origin);
  return { ...limits, origin, signedIn, robotsForbids: options.ignoreRobots ? () => false : robotsOf(crawl).forbids };
}

/** The function leaves out what is off the site. It judges a link once, since most of a page's are on every other. */
export function linkRuler(scope: Scope): (sightings: Sighting[], depth: number) => Ruled[] {
  const known = new Map<string, Ruled | null>();
  const ruled = (sighting: Sighting, depth: number): Ruled | null => {
    const url = onSite(sighting.url, scope.origin);
    if (!url) return null;
    return {
      ...sighting,
      url,
      depth,
      key: pageKeyOf({ url, source: null }),
      skip: whySkipped({ ...sighting, url }, scope),
    };
  };
  return (sightings, depth) =>
    sightings.flatMap((sighting) => {
      const name = `${depth} ${sighting.source} ${sighting.trap} ${sighting.url} ${sighting.text}`;
      if (!known.has(name)) known.set(name, ruled(sighting, depth));
      return known.get(name) ?? [];
    });
}

/** Returns those that no other run of the job has recorded. */
export async function recordVisits(tx: Tx, crawl: CrawlRecord, visits: ReadVisit[]): Promise<ReadVisit[]> {
  const rows = visits.map(({ key, captureId, signIn, standsForTwins, links }) => ({
    ...{ key, captureId, signIn, standsForTwins },
    links: [...new Set(links.map((link) => link.key))],
  }));
  const recorded = await tx.$queryRaw<Pick<Rows.CrawlUrl, 'key'>[]>`
    UPDATE "CrawlUrl" AS entry
    SET (state, links, "signIn", "standsForTwins") = ('visited', given.links, given."signIn", given."standsForTwins")
    FROM json_populate_recordset(NULL::"CrawlUrl", ${jsonText(rows)}::json) AS given
    WHERE entry."captureId" = ANY(${visits.map(({ captureId }) => captureId)}::text[])
      AND entry."captureId" = given."captureId" AND entry.state::text = 'ended'
    RETURNING entry.key`;
  const keys = new Set(recorded.map(({ key }) => key));
  const fresh = visits.filter(({ key }) => keys.has(key));
  await addUrls(tx, crawl, [...new Set(fresh.flatMap(({ links }) => links))]);
  await releaseTwins(
    tx,
    crawl,
    fresh.flatMap(({ url, standsForTwins }) => (standsForTwins ? [] : url)),
  );
  return fresh;
}
