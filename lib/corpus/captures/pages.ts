import { digest, type Tx } from '@/lib/db';
import { urlKey } from '@/lib/formats/urls';

/** A page is known by its URL, or by its bytes when it has none. */
export function pageKeyOf({ url, source }: { url: string | null; source: string | null }): string {
  return digest(url ? urlKey(url) : `file:${source}`);
}

/** Brings what pages show of their captures up to date, within a revision. */
export async function refreshPages(tx: Tx, pageIds: string[], revision: number): Promise<void> {
  if (pageIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE "Page" AS page
    SET revision = ${revision}, "coverId" = cover.id, title = coalesce(cover.title, ''),
        status = CASE
          WHEN cover.id IS NOT NULL THEN 'ok'
          WHEN EXISTS (SELECT FROM "Capture" WHERE "pageId" = page.id AND "finishedAt" IS NULL) THEN 'waiting'
          ELSE 'failed' END
    FROM (SELECT DISTINCT unnest(${pageIds}::text[]) AS id) AS given
    LEFT JOIN LATERAL (
      SELECT id, title FROM "Capture" WHERE "pageId" = given.id AND status = 'ok' ORDER BY date DESC, id DESC LIMIT 1
    ) AS cover ON true
    WHERE page.id = given.id`;
}
