import { need, type Actor } from '@/lib/auth/actor';
import { fromJson, Prisma, type Db, type Rows } from '@/lib/db';
import type { Outcome } from '@/lib/snapshot';
import { found } from '../curation/lookup';
import { numberCursor } from '../imports/view';
import { STAGES, type BatchLine, type BatchPaging, type Paged } from '../shapes';
import type { Question } from './question';
import type { StoredAnswer } from './view';

type Row = Pick<Rows.Prediction, 'id' | 'options' | 'answer' | 'position' | 'arrival'> &
  Pick<Rows.Capture, 'name' | 'status' | 'message' | 'finalUrl' | 'finishedAt'>;

/** The answers that a batch has so far. `next` is null only after the last; until then, ask again with it. */
export async function listAnswers(
  db: Db,
  actor: Actor,
  importId: string,
  paging: BatchPaging,
): Promise<Paged<BatchLine>> {
  need(actor, 'viewer');
  const { order, limit, cursor = '0' } = paging;
  const { state } = found(await db.import.findFirst({ where: { id: importId, purpose: 'predictions' } }), 'batch');
  const growing = ['reading', 'adding'].includes(state);
  const waiting =
    growing ||
    (await db.capture.findFirst({ where: { importId, status: { in: [...STAGES] } }, select: { id: true } })) !== null;

  const place = Prisma.raw(order === 'input' ? 'position' : 'arrival');
  const rows = await db.$queryRaw<Row[]>`
    SELECT prediction.*, name, status, message, "finalUrl", "finishedAt"
    FROM (
      SELECT * FROM "Prediction" WHERE "importId" = ${importId} AND ${place} > ${numberCursor(cursor)} ORDER BY ${place} LIMIT ${limit}
    ) AS prediction JOIN "Capture" USING (id) ORDER BY ${place}`;
  const gap = rows.findIndex(({ finishedAt }) => !finishedAt);
  const ready = gap < 0 ? rows : rows.slice(0, gap);
  const last = ready.at(-1);
  const next = last ? String(order === 'input' ? last.position : last.arrival) : cursor;
  return { items: ready.map(toLine), next: waiting || rows.length === limit ? next : null };
}

function toLine({ id, position, options, answer, name, status, message, finalUrl }: Row): BatchLine {
  const line = {
    id: fromJson<Question>(options).externalId,
    position: position!,
    input: name,
    outcome: status as Outcome,
  };
  const stored = fromJson<StoredAnswer | null>(answer);
  if (!stored) return { ...line, message: message ?? '', prediction: id };
  const rest = { neighbours: stored.neighbours, prediction: id };
  if (!('category' in stored)) return { ...line, finalUrl: finalUrl ?? '', ...rest };
  const { model, category, confidence, unsure, unsureReason, ranking } = stored;
  const probabilities = Object.fromEntries(ranking.map((entry) => [entry.category, entry.probability]));
  return {
    ...line,
    finalUrl: finalUrl ?? '',
    model,
    category,
    confidence,
    unsure,
    unsureReason,
    probabilities,
    ...rest,
  };
}
