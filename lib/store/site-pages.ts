// Reads a corpus as a site: one capture for each page, all on one device.
import { Prisma, type Rows, type Tx } from '@/lib/db';
import { Device } from '@/lib/render-request';
import { PageTypeName, type ById } from '@/lib/schemas';
import type { SiteCapture } from '@/lib/site/captures';
import { outcomeOf } from './outcomes';

type Row = Omit<SiteCapture, 'outcome' | 'pageType'> &
  Pick<Rows.Capture, 'pageType'> & { outcome: Rows.CaptureOutcome };

const COLUMNS =
  Prisma.raw(`capture.id, "importId", exchange, "finalUrl", outcome::text, message, "httpStatus", coalesce(capture.title, '') AS title,
  capture."pageType", coalesce("pageTypeUnsure", false) AS "pageTypeUnsure", "finishedAt", capture.rendered,
  'built-by-script' = ANY(capture.notes) AS "lacksContent",
  CASE WHEN capture.request->>'sample' = 'chosen' THEN (
    SELECT json_build_object('id', id, 'title', title, 'pageType', "pageType", 'pageTypeUnsure', "pageTypeUnsure", 'exchange', exchange)
    FROM "Capture" WHERE "pageId" = capture."pageId" AND "importId" = capture."importId" AND NOT rendered
      AND outcome::text = 'ok' AND 'built-by-script' <> ALL(notes) LIMIT 1) END AS markup,
  (SELECT json_build_object('captureId', "captureId", 'width', width, 'height', height)
   FROM "Screenshot" WHERE "captureId" = capture.id) AS picture`);

/** A render that fails says nothing against a page whose markup has come. */
const IS_OF_PAGE = Prisma.raw(`(outcome::text = 'ok' OR request->>'sample' IS DISTINCT FROM 'chosen')`);

/** SQL for the device of the capture with this alias. */
function deviceIn(alias: string): Prisma.Sql {
  return Prisma.raw(`coalesce(${alias}.request->>'device', 'desktop')`);
}

/** The devices that the corpus has captures for, with the number of pages of each. The last used comes first. */
export async function devicesOf(tx: Tx, corpusId: string): Promise<{ device: Device; pages: number }[]> {
  const rows = await tx.$queryRaw<{ device: string; pages: number }[]>`
    SELECT ${deviceIn('capture')} AS device, count(DISTINCT page.id)::int AS pages
    FROM "Page" AS page JOIN "Capture" AS capture ON "pageId" = page.id
    WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL GROUP BY 1 ORDER BY max(capture.id) DESC`;
  return rows.map(({ device, pages }) => ({ device: Device.parse(device), pages }));
}

export interface Period {
  /** Ids are in the order of time. These bound the captures' ids. */
  from?: string;
  until?: string;
  /** Each page's capture before its newest. */
  previous?: boolean;
  /** That of its crawl or recapture, in place of a newer one that was made singly. */
  baseline?: boolean;
  approved?: boolean;
  /** Its first good one. */
  first?: boolean;
}

/** Each page's newest capture that has ended, unless that is a sample's render which failed. Before `until`, a fault that says nothing of the page is passed over. */
export async function siteCaptures(
  tx: Tx,
  corpusId: string,
  device: Device,
  period: Period = {},
  limit: number | null = null,
): Promise<SiteCapture[]> {
  const { from = '', until = null, previous = false, baseline = false, approved = false, first = false } = period;
  const order = [
    ...(until !== null || baseline
      ? [`outcome::text <> 'ok' AND "httpStatus" IS DISTINCT FROM 404 AND "httpStatus" IS DISTINCT FROM 410`]
      : []),
    ...(baseline
      ? [`(SELECT state::text FROM "Crawl" WHERE id = "importId") IS DISTINCT FROM 'done'`, '"importId" IS NULL']
      : []),
    first ? 'id' : 'coalesce(date, "finishedAt") DESC, id DESC',
  ];
  const rows = await tx.$queryRaw<Row[]>`
    SELECT page.id AS "pageId", page.key, page.name AS url, "groupPin", ${COLUMNS} FROM "Page" AS page,
      LATERAL (SELECT * FROM "Capture" AS own
               WHERE "pageId" = page.id AND outcome::text <> 'cancelled' AND ${IS_OF_PAGE} AND ${deviceIn('own')} = ${device}
                 AND id > ${from} AND (${until}::text IS NULL OR id < ${until})
                 AND (approved OR NOT ${approved}) AND (outcome::text = 'ok' OR NOT ${first})
               ORDER BY ${Prisma.raw(order.join())}
               LIMIT 1 OFFSET ${Number(previous)}) AS capture
    WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL ORDER BY page.id LIMIT ${limit}`;
  return rows.map(toSiteCapture);
}

/** The ended captures of one import or list, without their pages. */
export async function runCaptures(tx: Tx, importId: string): Promise<SiteCapture[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT '' AS "pageId", '' AS key, name AS url, NULL::text AS "groupPin", ${COLUMNS} FROM "Capture" AS capture
    WHERE "importId" = ${importId} AND outcome::text <> 'cancelled' AND ${IS_OF_PAGE} ORDER BY id`;
  return rows.map(toSiteCapture);
}

/**
 * The crawls, recaptures and imports that captured pages which had been captured before, oldest first. A crawl that
 * never got past a good first page is only a preview. One that only makes up for unfinished crawls follows no whole run.
 */
export function reruns(
  tx: Tx,
  corpusId: string,
  device: Device,
): Promise<(ById & { kind: Rows.ImportKind; followsWholeRun: boolean })[]> {
  const capturedBefore = (more: string): Prisma.Sql => Prisma.sql`EXISTS (
    SELECT FROM "Capture" AS later, LATERAL (
      SELECT FROM "Capture" AS earlier WHERE "pageId" = later."pageId" AND earlier.id < run.id AND earlier.outcome::text = 'ok'
        AND ${deviceIn('earlier')} = ${device} ${Prisma.raw(more)} LIMIT 1) AS found
    WHERE later."importId" = run.id AND later.id > run.id AND later.outcome::text <> 'cancelled' AND ${deviceIn('later')} = ${device})`;
  return tx.$queryRaw`
    SELECT id, kind::text,
      kind <> 'crawl' OR ${capturedBefore(`AND NOT EXISTS (SELECT FROM "Crawl" WHERE id = earlier."importId" AND state <> 'done')`)} AS "followsWholeRun"
    FROM "Import" AS run LEFT JOIN "Crawl" AS crawl USING (id)
    WHERE "corpusId" = ${corpusId} AND ${capturedBefore('')}
      AND (kind IN ('recapture', 'import') OR kind = 'crawl' AND (crawl.state = 'done' OR (tally->>'total')::int > 1 OR crawl.state = 'stopped' AND NOT opened))
    ORDER BY id`;
}

export async function hasWholeRun(tx: Tx, corpusId: string, device: Device): Promise<boolean> {
  return (
    (await tx.crawl.count({
      where: { state: 'done', import: { corpusId, options: { path: ['device'], equals: device } } },
    })) > 0
  );
}

function toSiteCapture({ outcome, pageType, ...row }: Row): SiteCapture {
  return { ...row, outcome: outcomeOf(outcome), pageType: PageTypeName.nullable().parse(pageType) };
}
