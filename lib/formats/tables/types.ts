export type ColumnRole = 'url' | 'file' | 'category' | 'site' | 'date' | 'id' | 'savedAs' | 'labelledBy';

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
  /** Its category is a guess that was accepted. */
  byModel?: true;
}

export interface RejectedRow {
  row: number;
  /** The offending text, shortened. */
  text: string;
  reason: string;
  /** The file that the row names, if that much could be read. */
  file?: string;
  /** An export names a page with no URL so. Only the corpus that has that page can take the row. */
  savedAs?: { name: string } & Pick<ListedPage, 'category' | 'site' | 'byModel'>;
}

export type TableRow = ListedPage | RejectedRow;

export interface Table {
  format: 'list' | 'csv' | 'xlsx' | 'jsonl' | 'sitemap' | 'feed' | 'bookmarks';
  /** The heading (or "column 2") that each role was read from. */
  columns: Partial<Record<ColumnRole, string>>;
  /** The encoding that text was read in. A workbook has none. */
  encoding?: string;
  /** Can be read once, in bounded memory. */
  rows: AsyncIterable<TableRow>;
  /** Each file that a row names, and whether it is wanted. It is not if its rows are rejected or not in the sample. */
  namedFiles(): Promise<Map<string, boolean>>;
}

/** Whether 01/02/2024 puts the day or the month first. */
export type DateOrder = 'dmy' | 'mdy';

export interface TableOptions {
  /** Keeps this many pages, chosen at random but the same each time. Rejected rows are all kept. */
  sample?: number;
  /** Gets the sitemaps that a sitemap index names. */
  fetch?: (url: string) => Promise<Uint8Array>;
  dateOrder?: DateOrder;
  /** Overrules the detected encoding, but not a byte order mark. */
  encoding?: string;
  /** The site that paths such as `/about` belong to. */
  baseUrl?: string;
  /** Takes each bookmark's folder as its category. */
  foldersAsCategories?: boolean;
}

/** What each format's reader gives. It holds no file open, and each call of `read` starts again. */
export interface TableReader extends Pick<Table, 'format' | 'columns'> {
  /** A cheap upper bound on the rows in the file itself. */
  mostRows: number;
  read(): AsyncIterable<TableRow>;
}

/** A row of a sheet or of delimited text. Blank rows are left out. */
export interface GridRow {
  row: number;
  cells: string[];
  /** Hyperlink targets, by column. */
  links?: (string | undefined)[];
  /** Why the row could not be split into cells. */
  problem?: string;
}
