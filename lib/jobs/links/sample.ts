// A run that has read its pages' markup renders a few of each template, and then all of those whose markup is not enough.
import { groupByTemplate, TEMPLATE_KEYS } from '@/lib/analyse';
import { chunks, newId, type Db, type Rows, type Tx } from '@/lib/db';
import { RenderRequest } from '@/lib/render-request';
import { chooseSample, markupIsEnough, RENDERS_PER_TEMPLATE, type BothWays } from '@/lib/site/crawl/sample';
import { isFile, onSite } from '@/lib/site/crawl/scope';
import { withDescriptors } from '@/lib/store/descriptors';
import { lockImport } from '@/lib/store/imports';
import { queueCaptures } from '@/lib/store/render-queue';
import { loadSnapshot } from '@/lib/store/snapshots';
import { ROWS_PER_CHUNK } from '../chunks';

/** A good capture of a page's markup, and the same run's render of that page. */
interface Read extends Pick<Rows.Capture, 'id' | 'name'> {
  pageId: string;
  url: string;
  /** Of its excerpt. */
  chars: number;
  renderId: string | null;
  isRendered: boolean;
  renderedBefore: boolean;
}

/** Returns whether it has queued pages. Once they have ended it is called again, since they may lead to more. */
export async function renderSample(db: Db, importId: string): Promise<boolean> {
  const pages = await db.$queryRaw<Read[]>`
    SELECT read.id, read."pageId", read.url, read.name, coalesce(length(read.excerpt), 0) AS chars,
      render.id AS "renderId", coalesce(render.outcome = 'ok', false) AS "isRendered",
      EXISTS (SELECT FROM "Capture" WHERE "pageId" = read."pageId" AND rendered AND id < ${importId} AND outcome::text = 'ok') AS "renderedBefore"
    FROM "Capture" AS read LEFT JOIN LATERAL (
      SELECT id, outcome FROM "Capture" WHERE "pageId" = read."pageId" AND id > read.id AND "importId" = ${importId}
        AND outcome::text <> 'cancelled' ORDER BY id DESC LIMIT 1) AS render ON true
    WHERE read."importId" = ${importId} AND NOT read.rendered AND read.outcome = 'ok' AND read.request->>'sample' = 'candidate'
    ORDER BY read.url`;
  if (pages.length === 0) return false;
  const [byId, byUrl] = [new Map(pages.map((page) => [page.id, page])), new Map(pages.map((page) => [page.url, page]))];
  const [chosen, lacking]: Read[][] = [[], []];
  for (const { ids } of groupByTemplate(await withDescriptors(db, pages, TEMPLATE_KEYS))) {
    const members = ids.map((id) => byId.get(id)!);
    const tried = members.filter(({ renderId }) => renderId);
    const room = Math.min(RENDERS_PER_TEMPLATE, members.length) - tried.length;
    const untried = members.filter(({ renderId }) => !renderId);
    if (room > 0) chosen.push(...chooseSample(untried).slice(0, room));
    else if (!markupIsEnough(await bothWays(db, tried, byUrl))) for (const page of members) lacking.push(page);
  }

  const wanted = new Set([...chosen, ...lacking.filter(({ renderId }) => !renderId)]);
  for (const some of chunks(lacking, ROWS_PER_CHUNK))
    await db.$executeRaw`
      UPDATE "Capture" SET notes = array_append(notes, 'built-by-script')
      WHERE id = ANY(${some.map(({ id }) => id)}::text[]) AND 'built-by-script' <> ALL(notes)`;
  for (const some of chunks([...wanted], ROWS_PER_CHUNK))
    await db.$transaction((tx) => queueRenders(tx, importId, some));
  return wanted.size > 0;
}

async function bothWays(db: Db, tried: Read[], byUrl: Map<string, Read>): Promise<BothWays[]> {
  const sample: BothWays[] = [];
  const first = tried.filter(({ isRendered }) => isRendered).sort((a, b) => (a.renderId! < b.renderId! ? -1 : 1));
  for (const { id, url, renderId } of first.slice(0, RENDERS_PER_TEMPLATE)) {
    const isKnown = (link: string): boolean => {
      const own = onSite(link, new URL(url).origin);
      // Ids are in the order of time. A page that was read after the render may have been found by it.
      return !own || isFile(own) || (byUrl.get(own)?.id ?? renderId!) < renderId!;
    };
    sample.push({ markup: await loadSnapshot(db, id), rendered: await loadSnapshot(db, renderId!), isKnown });
  }
  return sample;
}

/** A crawl then reads each render's links, as it did the markup's. */
async function queueRenders(tx: Tx, importId: string, pages: Read[]): Promise<void> {
  const { record } = await lockImport(tx, importId);
  if (record.state !== 'added') return;
  // A worker that was taken for dead may have queued them already.
  const open = await tx.$queryRaw<Pick<Rows.Capture, 'id' | 'pageId' | 'url' | 'name' | 'request'>[]>`
    SELECT id, "pageId", url, name, request FROM "Capture" AS read WHERE id = ANY(${pages.map(({ id }) => id)}::text[])
      AND NOT EXISTS (SELECT FROM "Capture" WHERE "pageId" = read."pageId" AND id > read.id AND "importId" = ${importId}
                      AND outcome IS DISTINCT FROM 'cancelled')`;
  const renders = open.map(({ pageId, url, name, request }) => ({
    ...{ id: newId(), pageId: pageId!, url, name, importId, source: null },
    request: { ...RenderRequest.parse(request), render: undefined, sample: 'chosen' as const },
  }));
  await queueCaptures(tx, renders, 'list');
  await tx.$executeRaw`
    UPDATE "CrawlUrl" AS entry SET state = 'taken', "captureId" = given.id
    FROM unnest(${renders.map(({ id }) => id)}::text[], ${renders.map(({ pageId }) => pageId)}::text[]) AS given (id, "pageId")
    JOIN "Page" AS page ON page.id = given."pageId" WHERE entry."crawlId" = ${importId} AND entry.key = page.key`;
}
