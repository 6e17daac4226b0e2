import { fromJson, insertRows, newId, storable, toJson, type Db, type Prisma, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { MAX_NAME_LENGTH, nameKey } from '@/lib/formats/names';
import type { SavedInput } from '@/lib/formats/saved/types';
import { withoutCredentials } from '@/lib/formats/urls';
import { storedReplay } from '../captures/archives';
import { pageKeyOf } from '../captures/pages';
import { fingerprintOf } from '../captures/view';
import { categoriesOf, MAX_CATEGORIES } from '../curation/categories';
import type { ImportSettings, Preview } from '../shapes';
import { readEntries, type Entry, type Reading } from './entries';
import { previewOf } from './preview';
import { count, emptyTally } from './tally';

const ROWS_PER_INSERT = 1000;

/** Stores an import's inputs as rows. Nothing reaches the corpus until all have been read. */
export async function readRows(
  db: Db,
  held: Rows.Import,
  inputs: SavedInput[],
  access: Pick<Reading, 'fetch' | 'confinedTo'>,
): Promise<void> {
  const { id: importId, purpose } = held;
  const options = fromJson<ImportSettings>(held.options);
  const mine = { id: importId, state: 'reading', reader: newId() };
  await db.import.updateMany({ where: { id: importId, state: 'reading' }, data: mine });
  /** False once the import is cancelled, or a second run of its job has taken over. */
  const whileMine = (write: (tx: Tx) => Promise<unknown>): Promise<boolean> =>
    db.$transaction(async (tx) => {
      const { count: holds } = await tx.import.updateMany({ where: mine, data: mine });
      if (holds) await write(tx);
      return holds > 0;
    });
  // An earlier run may have been cut short.
  await whileMine(async (tx) => {
    await tx.importRow.deleteMany({ where: { importId } });
    await tx.resource.deleteMany({ where: { archiveId: importId } });
  });

  const tally = emptyTally();
  const tables: Preview['tables'] = [];
  const categories = new Set(purpose === 'pages' ? (await categoriesOf(db, held.corpusId!)).map(({ key }) => key) : []);
  const waiting: Prisma.ImportRowCreateManyInput[] = [];
  const flush = (): Promise<boolean> => whileMine((tx) => insertRows(tx, 'ImportRow', waiting.splice(0)));
  for await (const entry of readEntries(
    { db, importId, options, onePerRow: purpose !== 'pages', ...access },
    inputs,
    tables,
  )) {
    const row = toRow(purpose === 'pages' ? withCategory(entry, options) : entry, importId, ++tally.total);
    if (row.reason) count(tally, 'rejected');
    if (purpose === 'pages' && row.category && categories.add(nameKey(row.category)).size > MAX_CATEGORIES) {
      throw new UserError(
        'too-large',
        `This would make more than ${MAX_CATEGORIES} categories. Check that the category column is the right one.`,
      );
    }
    if (waiting.push(row) >= ROWS_PER_INSERT && !(await flush())) return;
  }
  if (!(await flush())) return;
  if (tally.total === 0) throw new UserError('invalid', 'There are no pages in it.');
  if (tally.total > ROWS_PER_INSERT) await db.$executeRaw`ANALYZE "ImportRow"`;

  const preview = options.preview ? toJson(await previewOf(db, held, tally, tables)) : undefined;
  const data = { state: preview ? 'preview' : 'adding', tally: toJson(tally), preview };
  await db.import.updateMany({ where: mine, data });
}

export async function failImport(db: Db, id: string, message: string): Promise<void> {
  const data = { state: 'failed', message: storable(message), resumeKey: null };
  const { count } = await db.import.updateMany({ where: { id, state: { in: ['reading', 'adding'] } }, data });
  if (count > 0) await db.importRow.deleteMany({ where: { importId: id, status: 'pending' } });
}

function withCategory(entry: Entry, options: ImportSettings): Entry {
  if ('reason' in entry) return entry;
  const category = entry.category ?? options.category ?? null;
  if (category === null || category.length <= MAX_NAME_LENGTH) return { ...entry, category };
  return {
    row: entry.row,
    text: inputOf(entry),
    reason: `The category’s name is longer than ${MAX_NAME_LENGTH} characters.`,
  };
}

function toRow(entry: Entry, importId: string, position: number): Prisma.ImportRowCreateManyInput {
  const place = { importId, position, row: entry.row, externalId: entry.id };
  if ('reason' in entry)
    return { ...place, input: entry.text, status: entry.unreadable ? 'unreadable' : 'rejected', reason: entry.reason };
  const { url, saved, date, category, site } = entry;
  const source = saved?.source ?? null;
  return {
    ...place,
    input: inputOf(entry),
    status: 'pending',
    url,
    pageKey: pageKeyOf({ url, source }),
    fingerprint: fingerprintOf(source, date),
    category,
    site,
    date,
    source,
    replay: saved ? toJson(storedReplay(saved, importId)) : undefined,
  };
}

function inputOf({ file, url }: { file: string | null; url: string | null }): string {
  return file ?? withoutCredentials(url!);
}
