import { newId, Prisma, type Rows, type Tx } from '@/lib/db';
import { RenderRequest } from '@/lib/render-request';
import { StoredReplay } from '@/lib/schemas';
import { refreshPages } from './page-status';
import { queueCaptures, type Urgency } from './render-queue';

/** Orders a page's captures so that the first has its last request. */
export const LAST_REQUEST_FIRST = Prisma.sql`"importId" DESC NULLS LAST, id DESC`;

interface Again {
  urgency: Urgency;
  importId?: string;
  /** In place of what each page's last request says. */
  request?: RenderRequest;
}

/**
 * Queues a new capture of each page that has a URL, for a curator. By default it is rendered. Returns how many there are. Outside an
 * import, a saved page that was read only as markup is rendered from its bytes.
 */
export async function queueAgain(
  tx: Tx,
  { corpusId, revision }: { corpusId: string; revision: number },
  pageIds: string[],
  { urgency, importId, request: overrides }: Again,
): Promise<number> {
  const pages = await withLastRequests(tx, corpusId, pageIds, importId === undefined);
  const captures = pages.map(({ id, request, replay, ...page }) => ({
    ...page,
    id: newId(),
    pageId: id,
    replay: StoredReplay.nullable().parse(replay),
    importId: importId ?? null,
    request: {
      ...RenderRequest.parse(request),
      render: undefined,
      sample: undefined,
      keepAnyway: false,
      noPictures: false,
      savedAccess: true,
      ...overrides,
    },
  }));
  await queueCaptures(tx, captures, urgency);
  await refreshPages(
    tx,
    captures.map(({ pageId }) => pageId),
    revision,
  );
  return captures.length;
}

/** A page is captured as its last import asked, robots.txt included. One that no import added keeps its last request. */
function withLastRequests(
  tx: Tx,
  corpusId: string,
  ids: string[],
  fromBytes: boolean,
): Promise<Pick<Rows.Capture, 'id' | 'url' | 'name' | 'request' | 'source' | 'replay' | 'date'>[]> {
  return tx.$queryRaw`
    SELECT page.id, page.url, page.name, saved.source, saved.replay, saved.date,
      (SELECT request FROM "Capture" WHERE "pageId" = page.id ORDER BY ${LAST_REQUEST_FIRST} LIMIT 1) AS request
    FROM "Page" AS page LEFT JOIN "Capture" AS saved
      ON ${fromBytes} AND NOT page.rendered AND saved.id = page."coverId" AND saved.source IS NOT NULL
    WHERE page.id = ANY(${ids}::text[]) AND "corpusId" = ${corpusId} AND coalesce(page.url, saved.source) IS NOT NULL
    ORDER BY page.id`;
}
