import { reaches } from '@/lib/credentials';
import { storable, type Db, type NewJob } from '@/lib/db';
import { fetchRobotsTxt } from '@/lib/egress';
import { isUserError, UserError } from '@/lib/errors';
import { ById } from '@/lib/schemas';
import { askedForSignIn } from '@/lib/site/crawl/sign-in';
import { signInAdvice } from '@/lib/snapshot';
import { credentialsFor } from '@/lib/store/access';
import { findCrawl, stopCrawl, wakeCrawl, type CrawlRecord } from '@/lib/store/crawls';
import { lockImport, requestOf } from '@/lib/store/imports';
import { defineJob, defineTask } from '../define';
import { fetchOptions } from '../fetching';
import type { Network } from '../network';
import { addKnownPages, addSitemaps } from './seeds';
import { readingVisits, recordVisits, scopeOf, unreadVisits, type CrawlVisit } from './visits';

const opening = defineTask({
  name: 'open-crawl',
  thread: 'import',
  async run(db, { id, network }: ById & { network: Network }) {
    const given = await findCrawl(db, id);
    const [first] = await unreadVisits(db, id);
    if (given?.state !== 'opening' || !first) return;
    const crawl = await settleOrigin(db, given, first, network);
    const scope = await scopeOf(db, crawl);
    const [visit] = await readingVisits.run(db, { crawl, visits: [first] });

    await addKnownPages(db, crawl, scope, visit.links);
    const notes = await addSitemaps(db, crawl, scope, network);
    if (askedForSignIn(first)) notes.unshift(`The first page is a sign-in page. ${signInAdvice(scope.signedIn)}`);
    await db.$transaction(async (tx) => {
      await lockImport(tx, id);
      const data = {
        opened: true,
        notes: notes.map(storable),
        state: crawl.options.preview ? 'preview' : 'crawling',
      } as const;
      if ((await tx.crawl.updateMany({ where: { id, state: 'opening' }, data })).count === 0) return;
      await recordVisits(tx, crawl, [visit]);
      await wakeCrawl(tx, id);
    });
  },
});

/** Runs once a crawl's first page has rendered. It reads robots.txt and the sitemaps, and lets the crawl begin. */
export const openCrawlJob = defineJob({
  name: 'open-crawl',
  payload: ById,
  pool: 'imports',
  run: ({ call, network }, { id }) => call(opening, { id, network }),
  isWanted: async (db, { id }) => (await findCrawl(db, id))?.state === 'opening',
  fail: async (db, { id }, message) => void (await stopCrawl(db, id, message)),
  // The crawl's own job queues this one again.
  unfinished: async () => [],
});

export function openJobFor({ id }: ById): NewJob<ById> {
  return { payload: { id }, owner: id, key: `open-crawl:${id}` };
}

/** The first page's redirects show where the site really is. Throws if that page cannot start a crawl. */
async function settleOrigin(db: Db, crawl: CrawlRecord, first: CrawlVisit, network: Network): Promise<CrawlRecord> {
  const request = requestOf(crawl.options);
  const { origin } = new URL(first.finalUrl ?? crawl.url);
  const givenFor = (await credentialsFor(db, request, crawl.url))?.origin;
  // A public site's own front page may be a sign-in form.
  const isOwnForm = !givenFor && first.outcome === 'ok' && first.finalUrl === first.url;
  if (askedForSignIn(first) && !isOwnForm) {
    const elsewhere =
      givenFor && !reaches({ origin: givenFor }, origin)
        ? ` That page is on ${origin}, and the access goes only to ${givenFor}.`
        : '';
    throw new UserError(
      'invalid',
      `The first page asked for a sign-in.${elsewhere} ${signInAdvice(Boolean(givenFor))}`,
    );
  }
  // A comparison needs the file that forbids the first page, to say which others it forbids.
  if (first.outcome !== 'ok' && first.outcome !== 'robots') throw new UserError('invalid', whyNotOpened(first));

  const robotsTxt = await fetchRobotsTxt(origin, await fetchOptions(db, network, request, origin)).catch(
    (error: unknown) => {
      if (!isUserError(error)) throw error;
      if (crawl.options.ignoreRobots) return '';
      throw new UserError('invalid', `The site’s robots.txt could not be read. ${error.message}`, { cause: error });
    },
  );
  await db.crawl.updateMany({ where: { id: crawl.id }, data: { origin } });
  await db.import.updateMany({ where: { id: crawl.id }, data: { robotsTxt: storable(robotsTxt) } });
  if (first.outcome !== 'ok') throw new UserError('invalid', whyNotOpened(first));
  return { ...crawl, origin, robotsTxt };
}

function whyNotOpened({ outcome, message, finalUrl }: CrawlVisit): string {
  if (outcome === 'robots')
    return 'The site’s robots.txt forbids the first page. If the site is yours, crawl it with robots.txt ignored.';
  if (outcome === 'not_followed')
    return `The first page leads to ${finalUrl}, where a crawl does not follow. If that is the site, give that address.`;
  return `The first page could not be loaded. ${message}`;
}
