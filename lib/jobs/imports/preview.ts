import type { Db, Prisma, Rows } from '@/lib/db';
import { nameKey } from '@/lib/formats/names';
import type { Preview, Tally } from '@/lib/schemas';
import { categoriesOf } from '@/lib/store/categories';
import { toRejection, type ImportRecord } from '@/lib/store/imports';
import { countFate } from '@/lib/store/tally';
import { judge, loadKnown, type KnownPage } from './judge';

const ROWS_PER_READ = 2000;
const SHOWN_ROWS = 8;
const SHOWN_REJECTIONS = 50;

/** What adding the rows would do, by the same rulings. Rows are read in the order of their pages, so that only one page has to be remembered. */
export async function previewOf(
  db: Db,
  { id: importId, corpusId, options }: ImportRecord<'import'>,
  read: Tally,
  tables: Preview['tables'],
): Promise<Preview> {
  const tally = { ...read };
  const oldKeys = new Set(corpusId ? (await categoriesOf(db, corpusId)).map(({ key }) => key) : []);
  const newNames = new Map<string, string>();
  const first = (status: Prisma.ImportRowWhereInput['status'], take: number): Promise<Rows.ImportRow[]> =>
    db.importRow.findMany({ where: { importId, status }, orderBy: { position: 'asc' }, take });
  const rejections = (await first({ not: 'pending' }, SHOWN_REJECTIONS)).map(toRejection);

  const restorations: Preview['firstRestorations'] = [];

  let last: { row: Rows.ImportRow; page: KnownPage } | undefined;
  for (;;) {
    const rows = await db.$queryRaw<Rows.ImportRow[]>`
      SELECT * FROM "ImportRow"
      WHERE "importId" = ${importId} AND ("pageKey", position) > (${last?.row.pageKey ?? ''}, ${last?.row.position ?? 0})
      ORDER BY "pageKey", position LIMIT ${ROWS_PER_READ}`;
    if (rows.length === 0) break;
    const known = corpusId ? await loadKnown(db, corpusId, rows) : new Map<string, KnownPage>();
    if (last) known.set(last.row.pageKey!, last.page);
    for (const row of rows) {
      const { fate, reason, restores, oldLabel = null, label } = judge(row, known, options);
      countFate(tally, fate);
      if (restores && restorations.length < SHOWN_REJECTIONS)
        restorations.push({ row: row.row, input: row.input, from: oldLabel, to: label ?? oldLabel });
      if (reason && rejections.length < SHOWN_REJECTIONS) rejections.push(toRejection({ ...row, reason }));
      const key = row.category && nameKey(row.category);
      if (key && !reason && !oldKeys.has(key) && !newNames.has(key)) newNames.set(key, row.category!);
      last = { row, page: known.get(row.pageKey!)! };
    }
  }
  return {
    tally,
    tables,
    newCategories: [...newNames.values()].sort(),
    firstRows: (await first('pending', SHOWN_ROWS)).map(({ row, input, category }) => ({ row, input, category })),
    firstRejections: rejections.sort((a, b) => a.row - b.row),
    firstRestorations: restorations.sort((a, b) => a.row - b.row),
  };
}
