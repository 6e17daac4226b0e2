import type { ExampleInfo } from '@/lib/analyse/types';
import type { Tx } from '@/lib/db';

const PAGES_PER_READ = 5000;

/** Every good capture of a labelled page, in the order of pages and then of dates. Its label is its category's id. */
export async function listExamples(tx: Tx, corpusId: string): Promise<ExampleInfo[]> {
  const examples: ExampleInfo[] = [];
  for (;;) {
    const rows = await tx.$queryRaw<ExampleInfo[]>`
      SELECT capture.id, page.id AS page, page.site, page."categoryId" AS label, page."siteUnknown"
      FROM (
        SELECT id, site, "categoryId", url IS NULL AND site = name AS "siteUnknown" FROM "Page"
        WHERE "corpusId" = ${corpusId} AND id > ${examples.at(-1)?.page ?? ''}
          AND "categoryId" IS NOT NULL AND "deletedAt" IS NULL AND "coverId" IS NOT NULL
        ORDER BY id LIMIT ${PAGES_PER_READ}
      ) AS page JOIN "Capture" AS capture ON capture."pageId" = page.id AND capture.outcome = 'ok'
      ORDER BY page.id, capture.date, capture.id`;
    if (rows.length === 0) return examples;
    for (const row of rows) examples.push(row);
  }
}

/** One example of each category, which is enough to tell whether the corpus can train. Its label is its category's name. */
export function someExamples(tx: Tx, corpusId: string): Promise<ExampleInfo[]> {
  // The order is that of an index. Without it, Postgres scans every page for each empty category.
  return tx.$queryRaw`
    SELECT page."coverId" AS id, page.id AS page, page.site, category.name AS label
    FROM "Category" AS category, LATERAL (
      SELECT id, site, "coverId" FROM "Page"
      WHERE "categoryId" = category.id AND "deletedAt" IS NULL AND "coverId" IS NOT NULL
      ORDER BY "categoryId", "deletedAt", "coverId" LIMIT 1
    ) AS page
    WHERE category."corpusId" = ${corpusId}`;
}
