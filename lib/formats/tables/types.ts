export type ColumnRole = 'url' | 'file' | 'category' | 'site' | 'date' | 'id';

/** One row of a list or table. `row` is its line or sheet row, from 1, as the user's editor shows it. */
export interface ListedPage {
  row: number;
  /** Has a scheme. A row has a `url`, a `file` or both. */
  url: string | null;
  file: string | null;
  category: string | null;
  site: string | null;
  date: Date | null;
  id: string | null;
}

export interface RejectedRow {
  row: number;
  /** The offending text, shortened. */
  text: string;
  reason: string;
}

export type TableRow = ListedPage | RejectedRow;

export interface Table {
  format: 'list' | 'csv' | 'xlsx' | 'jsonl' | 'sitemap';
  /** The heading (or "column 2") that each role was read from. */
  columns: Partial<Record<ColumnRole, string>>;
  /** Read once, in bounded memory. */
  rows: AsyncIterable<TableRow>;
}
