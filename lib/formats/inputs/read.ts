import { isUserError } from '@/lib/errors';
import { parseEncoding } from '../encoding';
import type { SavedInput } from '../saved/types';
import { checkOptions, type Table } from '../tables';
import { withoutCredentials } from '../urls';
import { InnerTables } from './inner-tables';
import { matchFiles } from './match';
import { archiveInputs, locateFiles, withoutNamedTables, type NamedFile } from './named-files';
import { savedEntries, type Copy } from './saved-entries';
import { findTables } from './find-tables';
import { tableEntries } from './table-entries';
import type { Entry, Found, InputOptions, OpenedTable, TableNote } from './types';

const SHOWN_NAMES = 10;

/**
 * Reads any mix of tables, saved pages, folders and zips as one run of entries. No input is left out:
 *
 * 1. Find the tables, also inside folders and zips, and the files that they name.
 * 2. Store those files and all other inputs as one archive, so that any of them may hold another's style sheets.
 * 3. Give each table's rows, joined with their saved pages.
 * 4. Give the saved pages that no row names, and reject what gave nothing.
 *
 * A table that cannot be read is one rejected entry. It is an error only if it is the sole input.
 */
export async function* readInputs(inputs: SavedInput[], options: InputOptions): AsyncGenerator<Entry> {
  checkOptions(options);
  const encoding = options.encoding && parseEncoding(options.encoding);
  const inner = new InnerTables(encoding, (name, names) =>
    options.onTable?.({
      name,
      format: 'zip',
      columns: {},
      encoding: encoding ?? 'cp437',
      names: names.slice(0, SHOWN_NAMES),
    }),
  );
  try {
    const { tables: opened, others } = await findTables(inputs, options, inner);
    const located = withoutNamedTables(await locateFiles(opened, options.confinedTo));
    const sorted = { tables: [...located.keys()], others };
    const named = [...located.values()].flatMap((files) => [...files.values()]);

    const stored = (await archiveInputs(sorted, named)).map((input) => ({ ...input, encoding }));
    const found: Found[] = [];
    if (stored.length > 0) for await (const item of options.storeArchive(stored)) found.push(item);
    const unclaimed = matchFiles(named, found, stored);

    const alone = inputs.length === 1 && others.length === 0;
    const copies = new Map<string, Copy>();
    for (const [table, files] of located) {
      for await (const entry of alone ? entriesOf(table, files, options) : oneOfSeveral(table, files, options)) {
        if ('saved' in entry && entry.saved) copies.set(entry.saved.source, { url: entry.url, date: entry.date });
        yield 'reason' in entry && located.size > 1 && entry.text !== table.name
          ? { ...entry, reason: `${entry.reason} (In ${table.name}.)` }
          : entry;
      }
    }
    yield* savedEntries({ ...sorted, named, stored, found, unclaimed, copies }, options.foldersAsCategories ?? false);
  } finally {
    await inner.close();
  }
}

function entriesOf(opened: OpenedTable, files: Map<string, NamedFile>, options: InputOptions): AsyncIterable<Entry> {
  if ('error' in opened) throw opened.error;
  const { format, columns, encoding, rows } = opened.table;
  const note: TableNote = { name: opened.name, format, columns };
  if (encoding && !encoding.startsWith('utf')) Object.assign(note, { encoding, names: [] });
  options.onTable?.(note);
  const isInFolder = opened.location !== opened.input.path;
  const foldersFirst = isInFolder && (options.foldersAsCategories ?? false);
  return tableEntries(note.names ? notingNames(rows, note.names) : rows, files, foldersFirst);
}

/** Only text outside ASCII can show a wrong encoding. Categories come first, since an import creates them. */
async function* notingNames(rows: Table['rows'], names: string[]): Table['rows'] {
  const [categories, others] = [new Set<string>(), new Set<string>()];
  const keep = (kept: Set<string>, text: string | null): void => {
    if (text && kept.size < SHOWN_NAMES && /\P{ASCII}/u.test(text)) kept.add(text);
  };
  for await (const row of rows) {
    if (!('reason' in row)) {
      keep(categories, row.category);
      for (const text of [row.url && withoutCredentials(row.url), row.file, row.site, row.id]) keep(others, text);
    }
    yield row;
  }
  names.push(...[...categories, ...others].slice(0, SHOWN_NAMES));
}

/** Beside other inputs, a bad or empty table costs only itself. */
async function* oneOfSeveral(
  opened: OpenedTable,
  files: Map<string, NamedFile>,
  options: InputOptions,
): AsyncGenerator<Entry> {
  const rejection = (row: number, reason: string): Entry => ({ row, text: opened.name, reason, unreadable: true });
  let lastRow = 0;
  try {
    for await (const entry of entriesOf(opened, files, options)) {
      lastRow = entry.row;
      yield entry;
    }
    if (lastRow === 0) yield rejection(1, 'There are no pages in it.');
  } catch (error) {
    if (!isUserError(error)) throw error;
    yield rejection(lastRow + 1, error.message);
  }
}
