// Deals the pages that are worth labelling out to those who review them.
import { Prisma, type Db, type Tx } from '@/lib/db';
import type { ById } from '@/lib/schemas';

export interface Deal {
  corpusId: string;
  /** Null looks at the order, and claims nothing. */
  reviewer: string | null;
  limit: number;
  /** Pages of these types come first. */
  pageTypes: string[];
  /** Only these pages, even if they have an accepted guess. */
  among?: string[];
}

/** The pages that the reviewer holds already, and then the best of those that nobody does. */
export function dealPages(db: Db, { corpusId, reviewer, limit, pageTypes, among }: Deal): Promise<string[]> {
  const isOpen = among
    ? Prisma.sql`page.id = ANY(${among}::text[]) AND (page."categoryId" IS NULL OR "byModel")`
    : Prisma.sql`page."categoryId" IS NULL AND status = 'ok'`;
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`review ${corpusId}`}, 0))`;
    await tx.$executeRaw`DELETE FROM "ReviewClaim" WHERE until < now()`;
    // The types take turns, and within a type the sites do, so that a model can soon be trained. Among the rest, a
    // site's second page has its uncertainty halved, its third divided by 3, and so on. The key is a hash.
    const rows = await tx.$queryRaw<ById[]>`
      SELECT id FROM (
        SELECT page.id, key, claim.reviewer IS NOT NULL AS held,
          CASE WHEN "pageType" = ANY(${pageTypes}::text[]) THEN "pageType" END AS type,
          row_number() OVER (PARTITION BY "pageType", site ORDER BY key) AS "turnInSite",
          coalesce(uncertainty, 1) / row_number() OVER (PARTITION BY site ORDER BY uncertainty DESC, key) AS worth
        FROM "Page" AS page LEFT JOIN "Guess" AS guess ON guess."pageId" = page.id
          LEFT JOIN "ReviewClaim" AS claim ON claim."pageId" = page.id AND ${reviewer !== null}
        WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL AND ${isOpen} AND coalesce(claim.reviewer = ${reviewer}, true)
      ) AS page
      ORDER BY held DESC, CASE WHEN type IS NOT NULL THEN row_number() OVER (PARTITION BY type ORDER BY "turnInSite", key) END,
        type, worth DESC, key
      LIMIT ${limit}`;
    const ids = rows.map(({ id }) => id);
    if (reviewer !== null)
      await tx.$executeRaw`
        INSERT INTO "ReviewClaim" ("pageId", reviewer, until)
        SELECT unnest(${ids}::text[]), ${reviewer}, now() + interval '10 minutes'
        ON CONFLICT ("pageId") DO UPDATE SET until = excluded.until`;
    return ids;
  });
}

/** For when the order has changed altogether. */
export async function releaseClaims(tx: Tx, corpusId: string): Promise<void> {
  await tx.reviewClaim.deleteMany({ where: { page: { corpusId } } });
}
