import type { ExampleInfo } from '@/lib/analyse/types';
import type { Tx } from '@/lib/db';

const PAGES_PER_READ = 5000;

/** Every good capture of a labelled page, oldest page first. Its label is its category's id. */
export async function listExamples(tx: Tx, corpusId: string): Promise<ExampleInfo[]> {
  const examples: ExampleInfo[] = [];
  for (;;) {
    const rows = await tx.$queryRaw<ExampleInfo[]>`
      SELECT capture.id, page.id AS page, page.site, page."categoryId" AS label
      FROM (
        SELECT id, site, "categoryId" FROM "Page"
        WHERE "corpusId" = ${corpusId} AND id > ${examples.at(-1)?.page ?? ''}
          AND "categoryId" IS NOT NULL AND "deletedAt" IS NULL AND status = 'ok'
        ORDER BY id LIMIT ${PAGES_PER_READ}
      ) AS page JOIN "Capture" AS capture ON capture."pageId" = page.id AND capture.status = 'ok'
      ORDER BY page.id, capture.id`;
    if (rows.length === 0) return examples;
    for (const row of rows) examples.push(row);
  }
}

/** Enough of each category to tell whether the corpus can train. Its label is its category's name. */
export function someExamples(tx: Tx, corpusId: string): Promise<ExampleInfo[]> {
  return tx.$queryRaw`
    SELECT capture.id, page.id AS page, page.site, category.name AS label
    FROM "Category" AS category,
      LATERAL (
        SELECT id, site FROM "Page" WHERE "categoryId" = category.id AND "deletedAt" IS NULL AND status = 'ok' LIMIT 10
      ) AS page,
      LATERAL (SELECT id FROM "Capture" WHERE "pageId" = page.id AND status = 'ok' LIMIT 10) AS capture
    WHERE category."corpusId" = ${corpusId}`;
}
