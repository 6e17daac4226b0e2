import { digest, type Tx } from '@/lib/db';
import { urlKey } from '@/lib/formats/urls';
import { followModality } from './revision';

/** A page is known by its URL, or by its bytes when it has none. */
export function pageKeyOf({ url, source }: { url: string | null; source: string | null }): string {
  return digest(url ? urlKey(url) : `file:${source}`);
}

/**
 * Brings what pages show of their captures up to date, within a revision. A page with a good
 * capture has failed only if its URL has failed since. A cancelled capture says nothing about it.
 * A rendered capture is shown before a newer one from markup.
 * A capture that was made with access hides its corpus from viewers, unless a curator has decided.
 */
export async function refreshPages(tx: Tx, pageIds: string[], revision: number): Promise<void> {
  if (pageIds.length === 0) return;
  // Comparing outcomes as text keeps Postgres to the index by page, whatever its statistics say.
  const [corpus] = await tx.$queryRaw<{ id: string; mayFlip: boolean }[]>`
    WITH refreshed AS (UPDATE "Page" AS page
    SET revision = ${revision}, "coverId" = cover.id, title = coalesce(cover.title, ''), "failureId" = failure.id,
        "pageType" = cover."pageType", rendered = coalesce(cover.rendered, true),
        status = CASE WHEN failure.id IS NOT NULL THEN 'failed' WHEN cover.id IS NOT NULL THEN 'ok' ELSE 'waiting' END::"PageStatus"
    FROM (SELECT DISTINCT unnest(${pageIds}::text[]) AS id) AS given
    CROSS JOIN LATERAL (
      SELECT bool_or(outcome IS NULL) AS waits, bool_or("signedIn") AS "signedIn",
        greatest(count(*) FILTER (WHERE outcome::text = 'ok' AND rendered),
                 count(*) FILTER (WHERE outcome::text = 'ok' AND NOT rendered AND source IS NULL)) AS runs,
        max("finishedAt") FILTER (WHERE outcome::text = 'ok' AND source IS NULL) AS "liveAt"
      FROM "Capture" WHERE "pageId" = given.id
    ) AS captures
    LEFT JOIN LATERAL (
      SELECT id, title, date, "pageType", rendered FROM "Capture" WHERE "pageId" = given.id AND outcome::text = 'ok'
      ORDER BY rendered DESC, date DESC, id DESC LIMIT 1
    ) AS cover ON true
    LEFT JOIN LATERAL (
      SELECT id FROM "Capture" WHERE "pageId" = given.id AND outcome::text <> 'ok' AND CASE
        WHEN cover.id IS NULL THEN NOT captures.waits
        ELSE source IS NULL AND outcome <> 'cancelled' AND request->>'sample' IS DISTINCT FROM 'chosen'
          AND "finishedAt" > greatest(cover.date, captures."liveAt") END
      ORDER BY "finishedAt" DESC, id DESC LIMIT 1
    ) AS failure ON true
    WHERE page.id = given.id RETURNING page."corpusId", page.rendered, captures."signedIn", captures.runs),
    found AS (
      SELECT "corpusId", bool_or("signedIn") AS "signedIn", max(runs) > 1 AS again, bool_and(rendered) AS rendered
      FROM refreshed GROUP BY "corpusId"),
    noted AS (
      UPDATE "Corpus" SET "curatorsOnly" = coalesce("curatorsOnly", nullif("signedIn", false)), recaptured = recaptured OR again
      FROM found WHERE id = "corpusId" AND ("signedIn" AND "curatorsOnly" IS NULL OR again AND NOT recaptured))
    SELECT id, markup = rendered AS "mayFlip" FROM found JOIN "Corpus" ON id = "corpusId"`;
  if (corpus?.mayFlip) await followModality(tx, corpus.id);
}
