import { NONE, type ExampleInfo, type Recipe } from '@/lib/analyse/types';
import type { Tx } from '@/lib/db';
import { counted } from '@/lib/quantities';
import { NONE_KEY } from './categories';

const PAGES_PER_READ = 5000;
const SAMPLED_PAGES = 500;

/**
 * Every good capture that the recipe can read of a page that a person has labelled, by page, and with
 * each page's cover last. Its label is its category's id, or `NONE`.
 */
export async function listExamples(
  tx: Tx,
  corpusId: string,
  { modality }: Pick<Recipe, 'modality'>,
): Promise<ExampleInfo[]> {
  const isMarkup = modality === 'markup';
  const none = await tx.category.findUnique({ where: { corpusId_key: { corpusId, key: NONE_KEY } } });
  const examples: ExampleInfo[] = [];
  for (;;) {
    const rows = await tx.$queryRaw<ExampleInfo[]>`
      SELECT capture.id, page.id AS page, page.site, page."categoryId" AS label, page."siteUnknown"
      FROM (
        SELECT id, site, "categoryId", url IS NULL AND site = name AS "siteUnknown" FROM "Page"
        WHERE "corpusId" = ${corpusId} AND id > ${examples.at(-1)?.page ?? ''} AND (rendered OR ${isMarkup})
          AND "categoryId" IS NOT NULL AND NOT "byModel" AND "deletedAt" IS NULL AND "coverId" IS NOT NULL
        ORDER BY id LIMIT ${PAGES_PER_READ}
      ) AS page
      JOIN "Capture" AS capture ON capture."pageId" = page.id AND capture.outcome = 'ok' AND (capture.rendered OR ${isMarkup})
      ORDER BY page.id, capture.rendered, capture.date, capture.id`;
    if (rows.length === 0) return examples;
    for (const row of rows) examples.push(row.label === none?.id ? { ...row, label: NONE } : row);
  }
}

/** One example of each category, which is enough to tell whether the corpus can train. Its label is its category's name. */
export function someExamples(tx: Tx, corpusId: string, { modality }: Recipe): Promise<ExampleInfo[]> {
  // The order is that of an index. Without it, Postgres scans every page for each empty category.
  return tx.$queryRaw`
    SELECT page."coverId" AS id, page.id AS page, page.site, category.name AS label
    FROM "Category" AS category, LATERAL (
      SELECT id, site, "coverId" FROM "Page"
      WHERE "categoryId" = category.id AND "deletedAt" IS NULL AND "coverId" IS NOT NULL AND NOT "byModel"
        AND (rendered OR ${modality === 'markup'})
      ORDER BY "categoryId", "deletedAt", "coverId" LIMIT 1
    ) AS page
    WHERE category."corpusId" = ${corpusId} AND category.key <> ${NONE_KEY}`;
}

/** A random sample, the same each time, of the pages that no person has labelled. */
export function someUnlabelled(tx: Tx, corpusId: string, { modality }: Recipe): Promise<ExampleInfo[]> {
  return tx.$queryRaw`
    SELECT "coverId" AS id, id AS page, site, '' AS label FROM "Page"
    WHERE "corpusId" = ${corpusId} AND ("categoryId" IS NULL OR "byModel") AND "deletedAt" IS NULL AND "coverId" IS NOT NULL
      AND (rendered OR ${modality === 'markup'})
    ORDER BY md5(id) LIMIT ${SAMPLED_PAGES}`;
}

/** A sentence on the labelled pages that the recipe cannot read, if there are any. */
export async function unreadExamples(tx: Tx, corpusId: string, { method, modality }: Recipe): Promise<string[]> {
  const where = { corpusId, rendered: false, byModel: false, categoryId: { not: null }, deletedAt: null };
  const pages = modality === 'markup' ? 0 : await tx.page.count({ where });
  const known = counted(pages, 'labelled page is', 'labelled pages are');
  return pages > 0
    ? [`${known} known only by markup, which the method ${method} cannot read. Render them, or use full.`]
    : [];
}
