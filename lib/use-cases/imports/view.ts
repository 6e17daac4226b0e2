import { need, type Actor } from '@/lib/auth/actor';
import { fullDataDirectory, type Db, type Prisma, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import {
  isList,
  isUnfinished,
  LIST_KINDS,
  pageOf,
  Preview,
  TablesRead,
  Tally,
  type ById,
  type FailedInput,
  type Import,
  type ImportFilter,
  type Paged,
  type Paging,
  type Rejection,
} from '@/lib/schemas';
import { isResumable, toImportRecord, toRejection, urgencyOf } from '@/lib/store/imports';
import { found } from '@/lib/store/lookup';
import { FAILED_OUTCOMES, failureOf } from '@/lib/store/outcomes';
import { countPageTypes } from '@/lib/store/page-types';
import { isPaused } from '@/lib/store/pause';
import { corpusSeenBy, importsSeenBy } from '../visibility';

const VIEW = {
  omit: { uploads: true },
  include: { corpus: { select: { name: true } }, crawl: { select: { state: true } } },
} as const;

export async function getImport(db: Db, actor: Actor, id: string): Promise<Import> {
  need(actor, 'viewer');
  const where = { id, AND: await importsSeenBy(db, actor) };
  return toImport(db, found(await db.import.findUnique({ where, ...VIEW }), 'import'));
}

/** Throws unless there is such an import, which the actor may see. */
export async function checkImport(db: Db, actor: Actor, id: string): Promise<void> {
  need(actor, 'viewer');
  found(
    await db.import.findUnique({ where: { id, AND: await importsSeenBy(db, actor) }, select: { id: true } }),
    'import',
  );
}

/** Newest first. */
export async function listImports(db: Db, actor: Actor, filter: ImportFilter): Promise<Paged<Import>> {
  need(actor, 'viewer');
  const { corpus, kind, purpose, unfinished, cancelledPages, cursor, limit } = filter;
  const where = {
    kind: { equals: kind, ...(purpose && (purpose === 'pages' ? { notIn: LIST_KINDS } : { in: LIST_KINDS })) },
    corpusId: corpus && (await corpusSeenBy(db, actor, corpus)).id,
    id: { lt: cursor, in: unfinished ? await unfinishedIds(db) : undefined },
    AND: [await importsSeenBy(db, actor), { id: { in: cancelledPages ? await idsWithCancelledPages(db) : undefined } }],
  };
  const { items, next } = pageOf(
    await db.import.findMany({ where, ...VIEW, orderBy: { id: 'desc' }, take: limit + 1 }),
    limit,
    ({ id }) => id,
  );
  return { items: await Promise.all(items.map((row) => toImport(db, row))), next };
}

export async function listRejections(
  db: Db,
  actor: Actor,
  importId: string,
  { cursor = '0', limit }: Paging,
): Promise<Paged<Rejection>> {
  await checkImport(db, actor, importId);
  const where: Prisma.ImportRowWhereInput = {
    importId,
    status: { not: 'pending' },
    position: { gt: numberCursor(cursor) },
  };
  const rows = await db.importRow.findMany({ where, orderBy: { position: 'asc' }, take: limit + 1 });
  const { items, next } = pageOf(rows, limit, ({ position }) => String(position));
  return { items: items.map(toRejection), next };
}

export async function listFailedInputs(
  db: Db,
  actor: Actor,
  importId: string,
  { cursor, limit }: Paging,
): Promise<Paged<FailedInput>> {
  await checkImport(db, actor, importId);
  const where = { importId, outcome: { in: FAILED_OUTCOMES }, id: { gt: cursor } };
  const { items, next } = pageOf(
    await db.capture.findMany({ where, orderBy: { id: 'asc' }, take: limit + 1 }),
    limit,
    ({ id }) => id,
  );
  return {
    items: items.map(({ name, outcome, message, pageId }) => ({
      input: name,
      outcome: failureOf(outcome!),
      message: message ?? '',
      pageId,
    })),
    next,
  };
}

export function numberCursor(cursor: string): number {
  if (!/^\d{1,9}$/.test(cursor)) throw new UserError('invalid', 'The cursor is not one that this list gave.');
  return Number(cursor);
}

async function unfinishedIds(tx: Tx): Promise<string[]> {
  const rows = await tx.$queryRaw<ById[]>`
    SELECT id FROM "Import" WHERE state IN ('reading', 'preview', 'adding', 'cancelling')
      OR (kind = 'recapture' AND state = 'added' AND "checksLinks")
      OR id IN (SELECT id FROM "Crawl" WHERE state NOT IN ('done', 'stopped'))
      OR (SELECT true FROM "Capture" WHERE "importId" = "Import".id AND outcome IS NULL ORDER BY "importId", outcome LIMIT 1)`;
  return rows.map(({ id }) => id);
}

async function idsWithCancelledPages(tx: Tx): Promise<string[]> {
  const rows = await tx.$queryRaw<ById[]>`
    SELECT DISTINCT "importId" AS id FROM "Capture" AS capture JOIN "Page" AS page ON page.id = "pageId" AND "failureId" = capture.id
    WHERE outcome = 'cancelled' AND "importId" IS NOT NULL AND "deletedAt" IS NULL`;
  return rows.map(({ id }) => id);
}

/** The captures are counted after the state was read, so an import never looks done too soon. */
async function toImport(tx: Tx, row: Prisma.ImportGetPayload<typeof VIEW>): Promise<Import> {
  const record = toImportRecord(row);
  const renders = { waiting: 0, ok: 0, failed: 0 };
  const counts = await tx.capture.groupBy({ by: ['outcome', 'pageType'], where: { importId: row.id }, _count: true });
  for (const { outcome, _count } of counts)
    renders[outcome === null ? 'waiting' : outcome === 'ok' ? 'ok' : 'failed'] += _count;
  const checkingLinks =
    row.checksLinks &&
    row.state === 'added' &&
    renders.waiting === 0 &&
    (row.crawl?.state ?? 'crawling') === 'crawling';
  const state = shownState(
    row.state,
    renders.waiting > 0 || checkingLinks || (row.crawl !== null && isUnfinished(row.crawl)),
  );
  return {
    id: row.id,
    kind: row.kind,
    purpose: isList(row) ? 'predictions' : 'pages',
    corpusId: row.corpusId,
    name: row.name,
    actor: row.actor,
    state,
    message: row.message,
    createdAt: row.createdAt.toISOString(),
    preview: Preview.nullable().parse(row.preview),
    tables: TablesRead.parse(row.tables),
    tally: Tally.parse(row.tally),
    renders,
    corpusName: row.corpus?.name ?? (record.kind === 'import' ? record.options.newCorpus : null) ?? null,
    firstInput: row.firstInput,
    version: row.version,
    checkingLinks,
    paused:
      ['preview', 'paused'].includes(row.crawl?.state ?? '') ||
      (state !== 'cancelled' &&
        (renders.waiting > 0 || checkingLinks) &&
        urgencyOf(record) !== 'pasted' &&
        (await isPaused(tx))),
    diskFull: ['reading', 'adding', 'rendering'].includes(state) && fullDataDirectory() !== null,
    cancelling: row.state === 'cancelling',
    resumable: await isResumable(tx, record),
    map: record.kind === 'list' ? (record.options.map ?? null) : null,
    crawl: row.kind === 'crawl',
    pageTypes: countPageTypes(counts),
  };
}

/** A cancelled import has waiting pages only when some are being tried again. */
function shownState(stored: Rows.ImportState, pagesWait: boolean): Import['state'] {
  if (stored === 'cancelling') return 'cancelled';
  if (pagesWait && (stored === 'added' || stored === 'cancelled')) return 'rendering';
  return stored === 'added' ? 'done' : stored;
}
