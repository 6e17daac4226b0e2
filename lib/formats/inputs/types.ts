import type { SavedInput, SavedPage, SavedProblem } from '../saved/types';
import type { ListedPage, RejectedRow, Table, TableOptions } from '../tables';

/** One row of an import: a page, with its saved copy where it has one, or the reason that it is rejected. */
export type Entry =
  | (ListedPage & { saved: SavedPage | null })
  | (RejectedRow & { id?: string | null; unreadable?: boolean; httpStatus?: number });

export interface InputOptions extends TableOptions {
  /** The folder that uploads were laid out in. Their tables may name only files within it. */
  confinedTo?: string;
  /** Stores saved files as one archive, whose pages share its resources. It is called at most once. */
  storeArchive(inputs: SavedInput[]): AsyncIterable<SavedPage | SavedProblem>;
  /** Hears how each table is read, before its rows come. */
  onTable?(table: TableNote): void;
}

/** Also for a zip whose names are not in Unicode. */
export interface TableNote extends Pick<Table, 'columns'> {
  name: string;
  format: Table['format'] | 'zip';
  /** Given unless it is UTF-8 or UTF-16, so that a user can check the guess. */
  encoding?: string;
  /** With `encoding`: some of its names outside ASCII, as they were read. It is filled when the last row has come. */
  names?: string[];
}

/** What the archive's reader found in one file: a page or a problem. */
export type Found = SavedPage | SavedProblem;

/** A file that may be a table. Its `path` is a scratch copy if it lies in a zip. */
export interface TableFile extends SavedInput {
  /** As for a saved page. */
  location: string;
  /** The input that it is, or that it lies in. */
  input: SavedInput;
  /** Whether it lies among saved pages, where it may be just a download of their site. */
  amongPages?: boolean;
  inZip?: boolean;
}

/** A table that is to be read, with the files that it names, or the error that refuses it. */
export type OpenedTable = TableFile & ({ table: Table; files: Map<string, boolean> } | { error: Error });
