import { chunks, digest, enqueue, storable, type Db } from '@/lib/db';
import { fetchRobotsTxt, parseRobots } from '@/lib/egress';
import { isUserError } from '@/lib/errors';
import { MAX_URL_LENGTH } from '@/lib/formats/urls';
import type { ById } from '@/lib/schemas';
import { mainOriginOf, type SiteCapture } from '@/lib/site/captures';
import { isFile, whySkipped, type Scope } from '@/lib/site/crawl/scope';
import { addressOn } from '@/lib/site/facts/reading';
import { credentialsFor } from '@/lib/store/access';
import { latestCrawl } from '@/lib/store/crawls';
import { loadFacts } from '@/lib/store/facts';
import { pageKeyOf } from '@/lib/store/page-status';
import { CHECKS_LINKS, FIND_LINKS, findLinksJobFor } from '@/lib/store/runs';
import { runCaptures } from '@/lib/store/site-pages';
import { defineJob, defineTask } from '../define';
import { fetchOptions } from '../fetching';
import type { Network } from '../network';
import { checkJobFor, checkLinksJob } from './check';
import { renderSample } from './sample';
import { checksLinks, endChecks, requestOfRun } from './run';

const MOST = { files: 20_000, pages: 1000 };
const PAGES_PER_READ = 200;
/** With less of its pages on one origin, a corpus is no site. */
const ONE_SITE = 0.8;

/** Returns the site's origin and Crawl-delay, or null where there is nothing to ask it. */
const finding = defineTask({
  name: 'find-links',
  thread: 'import',
  async run(db, { id, network }: ById & { network: Network }): Promise<{ origin: string; delaySecs: number } | null> {
    const {
      kind,
      corpus,
      robotsTxt: known,
    } = await db.import.findUniqueOrThrow({ where: { id }, include: { corpus: true } });
    const [captures, crawl] = [await runCaptures(db, id), await latestCrawl(db, corpus!.id)];
    const origin = crawl?.origin ?? mainOriginOf(captures);
    const own = captures.filter(({ url }) => url.startsWith(`${origin}/`));
    if (!origin || own.length === 0 || (!crawl && own.length < ONE_SITE * captures.length)) return null;

    const request = await requestOfRun(db, id, origin);
    const robotsTxt = known ?? (await readRobots(db, id, origin, network));
    if (robotsTxt === null && request.honourRobots) return null;
    const { forbids, delaySecs } = parseRobots(origin, request.honourRobots ? robotsTxt! : '');
    const scope: Scope = {
      origin,
      include: crawl?.limits.include ?? [],
      exclude: crawl?.limits.exclude ?? [],
      signedIn: (await credentialsFor(db, request, origin)) !== undefined,
      robotsForbids: forbids,
    };
    const { files, pages } = await linksOf(db, own, corpus!.ignore, scope);
    // A file that is no longer linked may redirect to the one that is.
    const earlier = await db.$queryRaw<{ path: string }[]>`
      SELECT path FROM "LinkCheck" WHERE (answer->>'status')::int < 400 AND NOT (answer->>'isHtml')::boolean AND "importId" = (
        SELECT max(id) FROM "Import" WHERE "corpusId" = ${corpus!.id} AND id < ${id} AND "robotsTxt" IS NOT NULL AND NOT "checksLinks"
          AND EXISTS (SELECT FROM "LinkCheck" WHERE "importId" = "Import".id))`;
    for (const { path } of earlier) if (isFile(origin + path) && mayAsk(path, '', scope)) files.add(path);
    // A crawl renders the pages that it finds, or leaves them out for its budget's sake.
    const unseen = kind === 'recapture' ? await unseenBy(db, crawl?.id ?? '', origin, [...pages]) : [];
    const twins = await db.crawlUrl.findMany({
      where: { crawlId: crawl?.id ?? '', state: 'twin' },
      select: { url: true },
    });
    for (const { url } of twins) if (pages.has(addressOn(origin, url))) files.add(addressOn(origin, url));
    const paths = [...[...files].slice(0, MOST.files), ...unseen.slice(0, MOST.pages)];
    for (const some of chunks(paths, 1000))
      await db.linkCheck.createMany({
        data: some.map((path) => ({ importId: id, key: digest(path), path })),
        skipDuplicates: true,
      });
    return paths.length > 0 ? { origin, delaySecs } : null;
  },
});

const sampling = defineTask({ name: 'render-sample', thread: 'import', run: renderSample });

/** Runs once a crawl or a recapture has its pages. After any sample, it works out their facts, and lists the links that need a request. */
export const findLinksJob = defineJob({
  ...FIND_LINKS,
  async run({ db, call, network }, { id }) {
    if (
      !(await checksLinks(db, { id })) ||
      (await db.capture.findFirst({ where: { importId: id, outcome: null }, select: { id: true } }))
    )
      return;
    if (await call(sampling, id)) return;
    const site = await call(finding, { id, network });
    await (site
      ? enqueue(db, checkLinksJob, [{ ...checkJobFor(id, site.origin), delaySecs: site.delaySecs }])
      : endChecks(db, { id }));
  },
  isWanted: checksLinks,
  fail: endChecks,
  unfinished: async (tx) =>
    (await tx.import.findMany({ where: { ...CHECKS_LINKS, kind: 'recapture' }, select: { id: true } })).map(
      findLinksJobFor,
    ),
});

/** Null where the site will not say. */
async function readRobots(db: Db, id: string, origin: string, network: Network): Promise<string | null> {
  try {
    const text = await fetchRobotsTxt(
      origin,
      await fetchOptions(db, network, await requestOfRun(db, id, origin), origin),
    );
    await db.import.updateMany({ where: { id }, data: { robotsTxt: storable(text) } });
    return text;
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

function mayAsk(path: string, text: string, scope: Scope): boolean {
  const url = scope.origin + path;
  const skip = whySkipped({ url, text, source: 'link', cut: url.length > MAX_URL_LENGTH }, scope);
  return skip === null || (skip === 'file' && !scope.robotsForbids(url));
}

/** The paths that the pages link to, and that were not captured. A link is left alone if any page's words warn of it. */
async function linksOf(
  db: Db,
  captures: SiteCapture[],
  ignore: string[],
  scope: Scope,
): Promise<Record<'files' | 'pages', Set<string>>> {
  const { origin } = scope;
  const passed = new Set(
    captures.flatMap(({ url, finalUrl }) => [url, finalUrl || url].map((one) => addressOn(origin, one))),
  );
  const found = { files: new Set<string>(), pages: new Set<string>() };
  const judged = new Set<string>();
  for (const some of chunks(
    captures.filter(({ outcome }) => outcome === 'ok'),
    PAGES_PER_READ,
  )) {
    const facts = await loadFacts(
      db,
      some.map(({ id }) => id),
      ignore,
    );
    for (const { id, exchange, finalUrl, url } of some) {
      if (!(finalUrl || url).startsWith(`${origin}/`)) continue;
      const lazy = exchange?.unloaded.map((one) => ({ address: addressOn(origin, one), text: '', lazy: true })) ?? [];
      for (const link of [...(facts.get(id)?.links ?? []), ...lazy]) {
        const { address, text } = link;
        if (!address.startsWith('/') || passed.has(address) || judged.has(`${address} ${text}`)) continue;
        judged.add(`${address} ${text}`);
        const paths = found['lazy' in link || isFile(origin + address) ? 'files' : 'pages'];
        if (mayAsk(address, text, scope)) paths.add(address);
        else if (passed.add(address)) paths.delete(address);
      }
    }
  }
  return found;
}

async function unseenBy(db: Db, crawlId: string, origin: string, paths: string[]): Promise<string[]> {
  const keys = paths.map((path) => pageKeyOf({ url: origin + path, source: null }));
  const rows = await db.$queryRaw<
    { key: string }[]
  >`SELECT key FROM "CrawlUrl" WHERE "crawlId" = ${crawlId} AND key = ANY(${keys}::text[])`;
  const seen = new Set(rows.map(({ key }) => key));
  return paths.filter((_, at) => !seen.has(keys[at]));
}
