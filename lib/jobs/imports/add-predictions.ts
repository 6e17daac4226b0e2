import { insertRows, newId, type Prisma, type Rows, type Tx } from '@/lib/db';
import { Ending, type Question, type Tally } from '@/lib/schemas';
import { endCaptures, endingOf } from '@/lib/store/end-capture';
import { fingerprintOf } from '@/lib/store/fingerprint';
import { rejectedOutcome, requestOf, urgencyOf, usesMarkup, type ImportRecord } from '@/lib/store/imports';
import { queueCaptures } from '@/lib/store/render-queue';
import { captureOf } from './capture-row';

/** Turns one batch of rows into predictions. A rejected row becomes a failed one, so that every input has its line. */
export async function addPredictions(
  tx: Tx,
  list: ImportRecord<'list' | 'checks'>,
  rows: Rows.ImportRow[],
  tally: Tally,
): Promise<void> {
  const { options } = list;
  const { method, map, keep, extract, similar, by } = options;
  const models = { modelId: list.modelId ?? undefined, markupModelId: list.markupModelId ?? undefined };
  const question: Question = { method, map, keep, extract, similar, by, ...models };
  const request = requestOf(options);
  // A saved page has had its markup tried already, when it was read.
  const ofUrl = usesMarkup(list) ? { ...request, render: options.render } : request;
  const entries = rows.map((row) => ({
    row,
    capture: captureOf(row, newId(), row.source ? request : ofUrl),
    ending: endingIn(row),
  }));
  const waiting = entries.flatMap(({ capture, ending }) => (ending ? [] : capture));
  const ended = entries.flatMap(({ row, capture: { id }, ending }) =>
    ending ? { id, row, ending, rendered: false } : [],
  );

  await queueCaptures(tx, waiting, urgencyOf(list));
  await insertRows(
    tx,
    'Capture',
    ended.map(({ id, row, ending }) => captureWithoutBytes(id, row, ending)),
  );
  await insertRows(
    tx,
    'Prediction',
    entries.map(({ row: { importId, position, externalId }, capture }) => ({
      id: capture.id,
      corpusId: list.corpusId,
      options: { ...question, externalId: externalId ?? undefined },
      importId,
      position,
    })),
  );
  await endCaptures(tx, { listId: list.id }, ended);
  tally.added += rows.filter(({ reason }) => reason === null).length;
}

/** Null for a row whose page has yet to be loaded. */
function endingIn(row: Rows.ImportRow): Ending | null {
  if (row.reason === null || row.ending) return Ending.nullable().parse(row.ending);
  return endingOf({ outcome: rejectedOutcome(row), message: row.reason });
}

/** A failed one has no URL either, or trying it again would fetch the live page in the saved one's place. */
function captureWithoutBytes(id: string, row: Rows.ImportRow, { answer }: Ending): Prisma.CaptureCreateManyInput {
  const { importId, input: name, fingerprint, url, date } = row;
  return { id, importId, name, date, fingerprint: fingerprint ?? fingerprintOf({}, {}), url: answer && url };
}
