import type { Tx } from '@/lib/db';
import { pathOf, siteOf } from '@/lib/formats/urls';
import type { CrawlRecord } from './crawls';
import { pageKeyOf } from './page-status';

/**
 * By URL, how people merged and split templates in another corpus of the same site, so that this carries over to a
 * new corpus, such as one of staging. Empty once someone has corrected this corpus's own.
 */
export async function pinsFromEarlierCrawl(
  tx: Tx,
  { corpusId, origin }: CrawlRecord,
  urls: string[],
): Promise<Map<string, string | null>> {
  const crawls = await tx.$queryRaw<{ corpusId: string; origin: string }[]>`
    SELECT "corpusId", origin FROM "Crawl" JOIN "Import" USING (id) JOIN "Corpus" AS corpus ON corpus.id = "corpusId"
    WHERE "groupsVersion" > 0 AND "deletedAt" IS NULL GROUP BY 1, 2 ORDER BY "corpusId" <> ${corpusId}, max("Crawl".id) DESC`;
  const source = crawls.find((crawl) => crawl.corpusId === corpusId || siteOf(crawl.origin) === siteOf(origin));
  if (!source || source.corpusId === corpusId) return new Map();
  const byKey = new Map(urls.map((url) => [pageKeyOf({ url: source.origin + pathOf(url), source: null }), url]));
  const pages = await tx.page.findMany({
    where: { corpusId: source.corpusId, key: { in: [...byKey.keys()] } },
    select: { key: true, groupPin: true },
  });
  return new Map(pages.map(({ key, groupPin }) => [byKey.get(key)!, groupPin]));
}
