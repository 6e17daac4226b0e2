import { fromJson, insertRows, newId, toJson, type Rows, type Tx } from '@/lib/db';
import { FEW_PAGES } from '../captures/again';
import { renderInBulk, renderNow } from '../captures/jobs';
import type { Question } from '../predictions/question';
import type { ImportSettings, Tally } from '../shapes';
import { captureOf } from './capture-row';
import { count } from './tally';

/** Turns one batch of rows into predictions. A rejected row becomes a failed one, so that every input has its line. */
export async function addPredictions(
  tx: Tx,
  batch: Omit<Rows.Import, 'uploads'>,
  rows: Rows.ImportRow[],
  tally: Tally,
): Promise<void> {
  const { method, map, keep, similar } = fromJson<ImportSettings>(batch.options);
  const question: Question = { method, map, keep, similar, modelId: batch.modelId ?? undefined };
  let answered = batch.answered;
  const entries = rows.map((row) => ({
    row,
    capture: captureOf(row, newId()),
    arrival: row.reason === null ? null : ++answered,
  }));
  const waiting = entries.flatMap(({ capture, arrival }) => (arrival === null ? capture : []));
  const failed = entries.flatMap(({ row, capture, arrival }) => {
    const status = row.status === 'unreadable' ? 'bad-file' : 'bad-url';
    return arrival === null ? [] : { ...capture, status, message: row.reason, finishedAt: new Date() };
  });

  await insertRows(tx, 'Capture', waiting);
  await insertRows(tx, 'Capture', failed);
  await insertRows(
    tx,
    'Prediction',
    entries.map(({ row: { importId, position, externalId }, capture, arrival }) => ({
      id: capture.id,
      corpusId: batch.corpusId,
      options: toJson({ ...question, externalId: externalId ?? undefined }),
      importId,
      position,
      arrival,
    })),
  );
  await tx.import.updateMany({ where: { id: batch.id }, data: { answered } });
  await (tally.total <= FEW_PAGES ? renderNow : renderInBulk)(tx, waiting);
  waiting.forEach(() => count(tally, 'added'));
}
