import pLimit from 'p-limit';
import { now, chunks, enqueue, insertRows, newId, type Tx } from '@/lib/db';
import { siteOf } from '@/lib/formats/urls';
import { settings } from '@/lib/settings';
import { requestFor } from '@/lib/render-request';
import { keepsLandingOnSignIn } from '@/lib/site/crawl/sign-in';
import { signInAdvice } from '@/lib/snapshot';
import { ADVANCE_CRAWL, advanceJobFor, findCrawl, stopCrawl, UNFINISHED, type CrawlRecord } from '@/lib/store/crawls';
import { pinsFromEarlierCrawl } from '@/lib/store/pins';
import { frontierSize, markTaken, takeUrls } from '@/lib/store/frontier';
import { lockImport, requestOf } from '@/lib/store/imports';
import { refreshPages } from '@/lib/store/page-status';
import { queueCaptures } from '@/lib/store/render-queue';
import { FIND_LINKS, findLinksJobFor } from '@/lib/store/runs';
import { emptyTally } from '@/lib/store/tally';
import { defineJob, type JobContext, type Postponement } from '../define';
import { openCrawlJob, openJobFor } from './open';
import { readingVisits, recordVisits, robotsOf, scopeOf, unreadVisits, type CrawlVisit } from './visits';

/** Pages fall into a site's lanes by chance, so it takes several for each to keep them all busy. */
const QUEUED_PER_LANE = { always: 3, sample: 100, never: 100 };
const VISITS_PER_TASK = 20;
/** These threads also serve the screens. */
const TASKS_AT_ONCE = 2;
/** No more than this share of what is left of the budget is queued, so that patterns which turn up late get their part. */
const SHARE_QUEUED = 1 / 4;

/** Runs whenever some of a crawl's captures have ended. It reads their links, and queues the next few pages. */
export const advanceCrawlJob = defineJob({
  ...ADVANCE_CRAWL,
  async run(context, { id }) {
    const { db } = context;
    const crawl = await findCrawl(db, id);
    if (!crawl) return;
    const visits = await unreadVisits(db, id);
    if (!crawl.opened && visits.length > 0) return enqueue(db, openCrawlJob, [openJobFor(crawl)]);
    if (visits.length > 0) await readVisits(context, crawl, visits);
    return db.$transaction((tx) => topUp(tx, id));
  },
  fail: async (db, { id }, message) => void (await stopCrawl(db, id, message)),
  unfinished: async (tx) => (await tx.crawl.findMany({ where: UNFINISHED, select: { id: true } })).map(advanceJobFor),
});

async function readVisits({ db, call }: JobContext, crawl: CrawlRecord, visits: CrawlVisit[]): Promise<void> {
  const { id } = crawl;
  const { signedIn } = await scopeOf(db, crawl);
  const tasks = [...chunks(visits, VISITS_PER_TASK)];
  const read = await pLimit(TASKS_AT_ONCE).map(tasks, (some) => call(readingVisits, { crawl, visits: some }));
  await db.$transaction(async (tx) => {
    await lockImport(tx, id);
    const counts = await tx.crawl.findUniqueOrThrow({ where: { id }, select: { signIns: true, signInRun: true } });
    const recorded = await recordVisits(tx, crawl, read.flat());
    const hasSignIns = recorded.some(({ signIn }) => signIn);
    let visited = hasSignIns
      ? (await tx.crawlUrl.count({ where: { crawlId: id, state: 'visited' } })) - recorded.length
      : 0;
    for (const { signIn } of recorded) {
      counts.signIns += Number(signIn);
      counts.signInRun = signIn ? counts.signInRun + 1 : 0;
      if (keepsLandingOnSignIn(counts, ++visited, signedIn))
        await stopCrawl(
          tx,
          id,
          `The last ${counts.signInRun} pages all asked for a sign-in. ${signInAdvice(signedIn)}`,
        );
    }
    await tx.crawl.updateMany({ where: { id }, data: counts });
  });
}

/** Queues pages until enough wait, or ends the crawl. One that has ended goes on if a retried page brought new links. */
async function topUp(tx: Tx, id: string): Promise<Postponement | void> {
  const { revision, record } = await lockImport(tx, id);
  const crawl = (await findCrawl(tx, id))!;
  const where = { crawlId: id, state: 'ended' } as const;
  // Their links come first, since they may hold a pattern that has had nothing yet.
  if (await tx.crawlUrl.findFirst({ where, select: { key: true } })) return { delaySecs: 0 };
  if (!['opening', 'crawling', 'done'].includes(crawl.state)) return;

  const { seen, taken } = await frontierSize(tx, id);
  const queued = await tx.capture.count({ where: { importId: id, outcome: null } });
  const budgetLeft = crawl.limits.maxPages - taken;
  if (crawl.opened) {
    const hasAllPages = queued === 0 && (budgetLeft <= 0 || taken === seen);
    await tx.crawl.updateMany({
      where: { id },
      data: { state: hasAllPages && !record.checksLinks ? 'done' : 'crawling' },
    });
    if (hasAllPages && record.checksLinks) await enqueue(tx, FIND_LINKS, [findLinksJobFor(crawl)]);
  }
  const delaySecs = crawl.options.ignoreRobots ? 0 : robotsOf(crawl).delaySecs;
  const room = delaySecs > 0 || !crawl.opened ? 1 : QUEUED_PER_LANE[crawl.limits.render] * settings().siteLanes;
  const wanted = Math.min(Math.min(room, Math.ceil(SHARE_QUEUED * budgetLeft)) - queued, seen - taken);
  if (wanted <= 0) return;
  const secsLeft = delaySecs > 0 ? delaySecs - (await secsSinceLastPage(tx, id)) : 0;
  if (secsLeft > 0) return { delaySecs: secsLeft };

  const total = taken + (await queuePages(tx, crawl, revision, wanted));
  await tx.import.updateMany({
    where: { id },
    data: { tally: { ...emptyTally(), total, added: total }, checksLinks: true },
  });
}

async function secsSinceLastPage(tx: Tx, importId: string): Promise<number> {
  const { _max } = await tx.capture.aggregate({ where: { importId }, _max: { finishedAt: true } });
  return (now().getTime() - (_max.finishedAt?.getTime() ?? 0)) / 1000;
}

/** A page that the corpus has already gets a new capture, which is what a comparison needs. */
async function queuePages(tx: Tx, crawl: CrawlRecord, revision: number, most: number): Promise<number> {
  const { id: importId, corpusId } = crawl;
  const urls = await takeUrls(tx, importId, most);
  const where = { corpusId, key: { in: urls.map(({ key }) => key) } };
  const known = new Map(
    (await tx.page.findMany({ where, select: { id: true, key: true } })).map(({ key, id }) => [key, id]),
  );
  const pages = urls.map(({ key, url }) => ({ id: known.get(key) ?? newId(), key, url, name: url }));
  const pins = await pinsFromEarlierCrawl(
    tx,
    crawl,
    urls.map(({ url }) => url),
  );
  await insertRows(
    tx,
    'Page',
    pages.flatMap((page) =>
      known.has(page.key)
        ? []
        : { ...page, corpusId, site: siteOf(page.url), revision, groupPin: pins.get(page.url) ?? null },
    ),
  );
  const request = { ...requestOf(crawl.options), ...requestFor(crawl.limits.render), stayOn: crawl.origin };
  const captures = pages.map(({ id, url, name }) => ({
    id: newId(),
    pageId: id,
    importId,
    url,
    name,
    source: null,
    request,
  }));
  await queueCaptures(tx, captures, crawl.opened ? 'list' : 'short-list');
  await markTaken(
    tx,
    importId,
    pages.map(({ key }) => key),
    captures.map(({ id }) => id),
  );
  await refreshPages(tx, [...known.values()], revision);
  return pages.length;
}
