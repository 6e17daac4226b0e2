import { analyseAfterBulkInsert, fromJson, toJson, type Db, type Tx } from '@/lib/db';
import { currentModel } from '../models/train';
import type { ImportSettings, Tally } from '../shapes';
import { addPages } from './add-pages';
import { addPredictions } from './add-predictions';
import { lockImport } from './control';

/** Short enough that a transaction never keeps the embedded database from others for long. */
const ROWS_PER_BATCH = 1000;

/** Adds an import's rows, batch by batch. Any number of processes may run it at once, or after a crash. */
export async function addRows(db: Db, id: string): Promise<void> {
  await pinModel(db, id);
  let after: number | null = 0;
  for (let batches = 1; after !== null; batches++) {
    const from: number = after;
    after = await db.$transaction((tx) => addBatch(tx, id, from));
    // Each time that the import has grown fourfold, and so at a cost that stays small beside its own.
    if (after !== null && batches > 1 && Number.isInteger(Math.log2(batches / 2) / 2)) await analyseAfterBulkInsert(db);
  }
}

async function pinModel(db: Db, id: string): Promise<void> {
  const where = { id, purpose: 'predictions', state: 'adding', modelId: null };
  const batch = await db.import.findFirst({ where, include: { corpus: true } });
  if (!batch?.corpus) return;
  const { method, similar } = fromJson<ImportSettings>(batch.options);
  if (!similar)
    await db.import.updateMany({ where, data: { modelId: (await currentModel(db, batch.corpus, method)).id } });
}

/** Returns the last position that it added, or null when none is left. */
async function addBatch(tx: Tx, id: string, after: number): Promise<number | null> {
  const { held, revision } = await lockImport(tx, id);
  if (held.state !== 'adding') return null;
  const mine = { importId: id, status: held.purpose === 'pages' ? 'pending' : undefined };
  const rows = await tx.importRow.findMany({
    where: { ...mine, position: { gt: after } },
    orderBy: { position: 'asc' },
    take: ROWS_PER_BATCH,
  });
  const last = rows.at(-1)?.position ?? null;
  const tally = fromJson<Tally>(held.tally);
  if (last !== null) {
    if (held.purpose === 'pages')
      await addPages(tx, { actor: held.actor, corpusId: held.corpusId!, revision }, rows, tally);
    else await addPredictions(tx, held, rows, tally);
    await tx.importRow.deleteMany({ where: { ...mine, position: { gt: after, lte: last } } });
  }
  await tx.import.updateMany({
    where: { id },
    data: { tally: toJson(tally), state: last === null ? 'added' : 'adding' },
  });
  return last;
}
