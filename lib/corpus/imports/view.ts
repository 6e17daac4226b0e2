import { need, type Actor } from '@/lib/auth/actor';
import { fromJson, type Db, type Prisma, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { FAILURES, type Failure } from '@/lib/snapshot';
import { findCorpus, found } from '../curation/lookup';
import {
  pageOf,
  type FailedInput,
  type Import,
  type Paged,
  type Paging,
  type Preview,
  type Rejection,
  type Tally,
} from '../shapes';

type Stored = Omit<Rows.Import, 'uploads'>;

export const FAILED_STATUSES = Object.keys(FAILURES);

export async function getImport(db: Db, actor: Actor, id: string): Promise<Import> {
  need(actor, 'viewer');
  return toImport(db, found(await db.import.findUnique({ where: { id }, omit: { uploads: true } }), 'import'));
}

/** Newest first. */
export async function listImports(
  db: Db,
  actor: Actor,
  filter: Paging & { corpus?: string; purpose?: Import['purpose'] },
): Promise<Paged<Import>> {
  need(actor, 'viewer');
  const { corpus, purpose, cursor, limit } = filter;
  const where = { purpose, corpusId: corpus && (await findCorpus(db, corpus)).id, id: { lt: cursor } };
  const { items, next } = pageOf(
    await db.import.findMany({ where, omit: { uploads: true }, orderBy: { id: 'desc' }, take: limit + 1 }),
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
  need(actor, 'viewer');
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
  need(actor, 'viewer');
  const where = { importId, status: { in: FAILED_STATUSES }, id: { gt: cursor } };
  const { items, next } = pageOf(
    await db.capture.findMany({ where, orderBy: { id: 'asc' }, take: limit + 1 }),
    limit,
    ({ id }) => id,
  );
  return {
    items: items.map(({ name, status, message }) => ({
      input: name,
      outcome: status as Failure,
      message: message ?? '',
    })),
    next,
  };
}

export function toRejection({ row, input, reason }: Pick<Rows.ImportRow, 'row' | 'input' | 'reason'>): Rejection {
  return { row, input, reason: reason ?? '' };
}

export function numberCursor(cursor: string): number {
  if (!/^\d{1,9}$/.test(cursor)) throw new UserError('invalid', 'The cursor is not one that this list gave.');
  return Number(cursor);
}

/** The captures are counted after the state was read, so an import never looks done too soon. */
async function toImport(tx: Tx, row: Stored): Promise<Import> {
  const renders = { waiting: 0, ok: 0, failed: 0 };
  for (const { status, _count } of await tx.capture.groupBy({
    by: ['status'],
    where: { importId: row.id },
    _count: true,
  })) {
    renders[status === 'ok' ? 'ok' : status in FAILURES ? 'failed' : 'waiting'] += _count;
  }
  const afterAdding = renders.waiting > 0 ? 'rendering' : 'done';
  return {
    id: row.id,
    purpose: row.purpose as Import['purpose'],
    corpusId: row.corpusId,
    name: row.name,
    actor: row.actor,
    state: row.state === 'added' ? afterAdding : (row.state as Import['state']),
    message: row.message,
    createdAt: row.createdAt.toISOString(),
    preview: fromJson<Preview | null>(row.preview),
    tally: fromJson<Tally>(row.tally),
    renders,
  };
}
