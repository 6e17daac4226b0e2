// A run is a crawl, or a capture of every page again. People start them, and so does a schedule.
import { enqueue, newId, storable, toJson, type JobKind, type NewJob, type Prisma, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { isListAddress } from '@/lib/formats/tables/sitemap';
import { ById, LinkAnswer, type CrawlOptions, type OptionsByKind } from '@/lib/schemas';
import { wakeCrawl } from './crawls';
import { addUrls } from './frontier';
import { pageKeyOf } from './page-status';
import { emptyTally } from './tally';

export const FIND_LINKS: JobKind<ById> = { name: 'find-links', payload: ById, pool: 'imports' };
/** A run that has not been stopped, and has yet to check its links. */
export const CHECKS_LINKS = {
  checksLinks: true,
  state: 'added',
  OR: [{ kind: 'recapture' }, { crawl: { state: 'crawling' } }],
} satisfies Prisma.ImportWhereInput;

export async function insertCrawl(
  tx: Tx,
  actor: string,
  corpusId: string,
  url: string,
  options: CrawlOptions,
): Promise<string> {
  const { host, origin } = new URL(url);
  const id = newId();
  const name = storable(`Crawl of ${host}`);
  await tx.import.createMany({
    data: { id, kind: 'crawl', corpusId, name, actor, state: 'added', options: toJson(options), tally: emptyTally() },
  });
  const crawl = await tx.crawl.create({ data: { id, url, origin, state: 'opening' } });
  const first = isListAddress(url) ? `${origin}/` : url;
  await addUrls(tx, crawl, [
    { url: first, key: pageKeyOf({ url: first, source: null }), source: 'known', depth: 0, skip: null },
  ]);
  await wakeCrawl(tx, id);
  return id;
}

/** The caller queues the import. */
export async function insertRecapture(
  tx: Tx,
  actor: string,
  corpusId: string,
  options: Extract<OptionsByKind, { kind: 'recapture' }>['options'],
): Promise<string> {
  const total = await tx.page.count({ where: { corpusId, deletedAt: null, url: { not: null } } });
  if (total === 0)
    throw new UserError('invalid', 'This corpus has no page with a URL, so nothing can be captured again.');
  const id = newId();
  const tally = { ...emptyTally(), total };
  const data = { id, corpusId, name: 'Every page again', actor, options: toJson(options), tally, checksLinks: true };
  await tx.import.createMany({ data: { ...data, kind: 'recapture', state: 'adding' } });
  return id;
}

export function findLinksJobFor({ id }: ById): NewJob<ById> {
  return { payload: { id }, owner: id, key: `find-links:${id}` };
}

/** Goes on to a recapture's links, if it has no page left to capture. The caller holds the corpus's lock. */
export async function noteRecaptured(tx: Tx, id: string): Promise<void> {
  const due = await tx.$queryRaw<ById[]>`
    SELECT id FROM "Import" WHERE id = ${id} AND kind = 'recapture' AND state = 'added' AND "checksLinks"
      AND NOT EXISTS (SELECT FROM "Capture" WHERE "importId" = ${id} AND outcome IS NULL)`;
  await enqueue(tx, FIND_LINKS, due.map(findLinksJobFor));
}

/** What the site answered in these runs, besides its pages. For a link, a run that comes later in the list wins. */
export async function answersOf(
  tx: Tx,
  runIds: string[],
): Promise<{ links: Map<string, LinkAnswer>; robotsTxt: string | null }> {
  const links = new Map<string, LinkAnswer>();
  for (const importId of runIds)
    for (const { path, answer } of await tx.linkCheck.findMany({
      where: { importId },
      select: { path: true, answer: true },
    }))
      if (answer) links.set(path, LinkAnswer.parse(answer));
  const where = { id: { in: runIds }, robotsTxt: { not: null } };
  const texts = new Map(
    (await tx.import.findMany({ where, select: { id: true, robotsTxt: true } })).map((run) => [run.id, run.robotsTxt]),
  );
  return { links, robotsTxt: runIds.map((id) => texts.get(id)).findLast((text) => text !== undefined) ?? null };
}
