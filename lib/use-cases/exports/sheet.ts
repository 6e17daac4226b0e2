import { CSV_BOM, csvLine } from '@/lib/formats/export';
import type { ExportFormat, Paged, Paging } from '@/lib/schemas';
import type { TypeAndNotes } from '@/lib/store/page-types';

export const ROWS_PER_READ = 1000;

type CellValue = string | number | boolean | null;

/** A row about a capture ends in what was found of it. */
export type Row =
  CellValue[] | { cells: CellValue[]; findings: TypeAndNotes; later?: Record<string, CellValue>; last?: Last };

/** Values that JSON Lines gives as they are, and CSV as `cells`. */
export interface Last {
  values: object;
  cells: CellValue[];
}

const FINDINGS_COLUMNS = ['pageType', 'pageTypeConfidence', 'pageTypeUnsure', 'notes'];

/** Rows that are read as they are written, so that an export of any size takes little memory. */
export interface Sheet {
  /** For the file, without an ending. */
  name: string;
  columns: string[];
  /** Whether its rows have findings. JSON Lines gives those as the API does, and CSV in five more columns. */
  withFindings?: boolean;
  /** Columns that follow those of the findings. */
  laterColumns?: string[];
  /** Columns that follow all others. */
  lastColumns?: string[];
  rows: AsyncIterable<Row> | Iterable<Row>;
}

export async function* sheetText(sheet: Sheet, format: ExportFormat): AsyncGenerator<string> {
  const { columns, withFindings, laterColumns = [], lastColumns = [], rows } = sheet;
  if (format === 'csv')
    yield (
      CSV_BOM +
      csvLine(withFindings ? [...columns, ...FINDINGS_COLUMNS, ...laterColumns, 'errorKind', ...lastColumns] : columns)
    );
  for await (const row of rows) {
    const { cells, findings, later = {}, last } = Array.isArray(row) ? { cells: row, findings: undefined } : row;
    yield format === 'csv'
      ? csvLine(
          findings
            ? [
                ...cells,
                ...cellsOf(
                  findings,
                  laterColumns.map((name) => later[name]),
                ),
                ...(last?.cells ?? []),
              ]
            : cells,
        )
      : `${JSON.stringify({ ...Object.fromEntries(columns.map((name, index) => [name, cells[index]])), ...findings, ...later, ...last?.values })}\n`;
  }
}

/** New columns go last, since programs may read the others by their place. */
function cellsOf({ pageType, notes }: TypeAndNotes, later: CellValue[]): CellValue[] {
  const { name = null, confidence = null, unsure = null, kind = null } = pageType ?? {};
  return [name, confidence, unsure, notes.join(' '), ...later, kind];
}

export async function* everyRow<T>(
  read: (paging: Paging) => Promise<Paged<T>>,
  rowOf: (item: T) => Row,
): AsyncGenerator<Row> {
  for (let cursor: string | undefined; ;) {
    const { items, next } = await read({ cursor, limit: ROWS_PER_READ });
    yield* items.map(rowOf);
    if (next === null || items.length === 0) return;
    cursor = next;
  }
}
