import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { Tally, type BatchLine, type Paging } from '@/lib/schemas';
import { rejectedOutcome } from '@/lib/store/imports';
import { getImport, listRejections } from '../imports/view';
import { listAnswers } from '../predictions/lists';
import { everyRow, ROWS_PER_READ, type Row, type Sheet } from './sheet';

/** One row for every input, in input order. An input with no answer yet has the outcome `waiting`, and the reason. */
export async function exportAnswers(db: Db, actor: Actor, importId: string): Promise<Sheet> {
  const read = (paging: Paging): ReturnType<typeof listAnswers> =>
    listAnswers(db, actor, importId, { ...paging, order: 'input', waiting: true });
  await read({ limit: 1 });
  async function* rows(): AsyncGenerator<Row> {
    for (let last = 0; ;) {
      // Rows turn into answers while this runs. Read in this order, none can slip between the two.
      const notAdded = await rowsNotAdded(db, importId, last);
      const added = (await read({ cursor: String(last), limit: ROWS_PER_READ })).items;
      const lines = added.length > 0 ? added : notAdded;
      if (lines.length === 0) return;
      yield* lines.map(rowOf);
      last = lines.at(-1)!.position;
    }
  }
  return {
    name: 'answers',
    columns: ['id', 'input', 'outcome', 'category', 'confidence', 'unsure', 'finalUrl', 'model', 'message'],
    withFindings: true,
    laterColumns: ['rendered'],
    rows: rows(),
  };
}

type Line = Omit<BatchLine, 'prediction'>;

function rowOf({ pageType = null, notes = [], ...line }: Line): Row {
  const { id, input, outcome, category, confidence, unsure, finalUrl, model, message, unsureReason } = line;
  const cells = [id, input, outcome, category, confidence, unsure, finalUrl, model, message ?? unsureReason];
  return {
    cells: cells.map((cell) => cell ?? null),
    findings: { pageType, notes },
    later: { rendered: line.rendered ?? null },
  };
}

async function rowsNotAdded(db: Db, importId: string, after: number): Promise<Line[]> {
  const { state, message, tally } = await db.import.findUniqueOrThrow({
    where: { id: importId },
    omit: { uploads: true },
  });
  if (Tally.parse(tally).total === 0) return [];
  const pending: Pick<Line, 'outcome' | 'message'> =
    state === 'adding'
      ? { outcome: 'waiting', message: message ?? 'It waits to be queued.' }
      : state === 'failed'
        ? { outcome: 'error', message: message ?? '' }
        : { outcome: 'cancelled', message: 'The list was cancelled.' };
  const rows = await db.importRow.findMany({
    where: { importId, position: { gt: after } },
    orderBy: { position: 'asc' },
    take: ROWS_PER_READ,
  });
  return rows.map((row) => ({
    id: row.externalId ?? undefined,
    position: row.position,
    input: row.input,
    ...(row.reason === null ? pending : { outcome: rejectedOutcome(row), message: row.reason }),
  }));
}

export async function exportRejections(db: Db, actor: Actor, importId: string): Promise<Sheet> {
  await getImport(db, actor, importId);
  const rows = everyRow(
    (paging) => listRejections(db, actor, importId, paging),
    ({ row, input, reason }) => [row, input, reason],
  );
  return { name: 'rejected rows', columns: ['row', 'input', 'reason'], rows };
}
