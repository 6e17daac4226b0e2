import { cleanName } from '../names';
import type { SavedPage, SavedProblem } from '../saved/types';
import type { ListedPage, Table } from '../tables';
import { urlKey } from '../urls';
import type { NamedFile } from './named-files';
import type { Entry } from './types';

/**
 * A table's rows, each joined with the saved pages in the file that it names.
 * With `foldersFirst`, a page's folder names its category, whatever its row says.
 */
export async function* tableEntries(
  rows: Table['rows'],
  files: Map<string, NamedFile>,
  foldersFirst: boolean,
): AsyncGenerator<Entry> {
  // Many rows may choose their pages from one large archive.
  const indexes = new Map<NamedFile, PageIndex>();
  for await (const row of rows) {
    if ('reason' in row) yield row;
    else if (row.file === null) yield { ...row, saved: null };
    else {
      const file = files.get(row.file)!;
      const index = indexes.get(file) ?? indexPages(file);
      if (file.found.length > 1) indexes.set(file, index);
      yield* fileEntries(row, file, index, foldersFirst);
    }
  }
}

interface PageIndex {
  pages: SavedPage[];
  byUrl: Map<string, SavedPage>;
  /** Those that no row has reported yet. */
  problems: SavedProblem[];
}

function indexPages({ found }: NamedFile): PageIndex {
  const pages = found.filter((item) => item.kind === 'page');
  return {
    pages,
    byUrl: new Map(pages.toReversed().flatMap((page) => (page.url ? [[urlKey(page.url), page]] : []))),
    problems: found.filter((item) => item.kind === 'problem'),
  };
}

function* fileEntries(row: ListedPage, file: NamedFile, index: PageIndex, foldersFirst: boolean): Generator<Entry> {
  const { pages, byUrl, problems } = index;
  const asked = row.url ? byUrl.get(urlKey(row.url)) : undefined;
  const chosen = asked ? [asked] : row.url ? pages.slice(0, 1) : pages;
  for (const saved of chosen) {
    yield {
      ...row,
      url: row.url ?? saved.url,
      file: chosen.length > 1 ? saved.name : row.file,
      category: (foldersFirst && cleanName(saved.folder ?? '')) || row.category,
      date: row.date ?? saved.date,
      saved,
    };
  }
  const rejection = { row: row.row, id: row.id, text: file.name, unreadable: true };
  if (chosen.length === 0 && problems.length === 0) yield { ...rejection, reason: file.whyNone };
  // Every row that gets no page is told why.
  const told =
    chosen.length === 0 && row.url ? problems.slice(0, 1) : chosen.length === 0 ? problems : problems.splice(0);
  for (const { name, reason, httpStatus } of told)
    yield { ...rejection, ...(httpStatus && { text: name, httpStatus }), reason };
}
