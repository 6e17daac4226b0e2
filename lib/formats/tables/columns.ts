import { UserError } from '@/lib/errors';
import { hasAddress, isAddress, isDate, isFigure, isPath, isUrl } from './cells';
import { shorten } from './fields';
import { findHeader, roleCount } from './header';
import { columnRoleOf, COLUMN_ROLES, suggestsCategory, suggestsPages, suggestsOtherText } from './headings';
import type { ColumnRole, GridRow } from './types';

export interface ColumnLayout {
  header: GridRow | undefined;
  indexes: Partial<Record<ColumnRole, number>>;
}

interface Column {
  index: number;
  name: string;
  role: ColumnRole | undefined;
  /** The cells that are not blank. */
  values: string[];
  /** The values that are URLs or paths. */
  addresses: string[];
}

const SAVED_PAGE = /\.(x?html?|mht(ml)?|warc(\.gz)?|wacz)$/i;
const ADD_HEADER = 'Add a header row that names the columns, such as url and category.';

/** Which column holds what, judged from the top rows. Null when none holds URLs or files. */
export function findLayout(head: GridRow[]): ColumnLayout | null {
  const header = findHeader(head);
  const indexes = header ? byHeading(head, header) : byContent(head);
  return (indexes.url ?? indexes.file ?? indexes.savedAs) === undefined ? null : { header, indexes };
}

export function columnName(index: number, header: GridRow | undefined): string {
  return shorten(header?.cells[index] ?? '') || `column ${index + 1}`;
}

function columnsOf(rows: GridRow[], header?: GridRow): Column[] {
  const width = Math.max(header?.cells.length ?? 0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const values = rows.map(({ cells, links }) => (links?.[index] ?? cells[index] ?? '').trim()).filter(Boolean);
    const role = columnRoleOf(header?.cells[index] ?? '');
    return { index, name: columnName(index, header), role, values, addresses: values.filter(isAddress) };
  });
}

function byHeading(head: GridRow[], header: GridRow): ColumnLayout['indexes'] {
  const body = head.filter(({ row, problem }) => row > header.row && !problem);
  const columns = columnsOf(body, header);
  const named = (role: ColumnRole): Column[] => columns.filter((column) => column.role === role);
  // "Address" may be a street, and the URLs may stand under a heading that we do not know.
  let urls = named('url').filter((column) => column.addresses.length > 0);
  if (urls.length === 0 && named('file').length + named('savedAs').length === 0) urls = urlColumns(columns);
  const url = only(urls, 'URL', 'Name the one to use “url”, and rename or remove the other.') ?? named('url')[0];

  const indexes: ColumnLayout['indexes'] = url ? { url: url.index } : {};
  for (const role of COLUMN_ROLES.filter((other) => other !== 'url')) {
    const candidates = named(role).filter((column) => column !== url);
    const filled = candidates.filter((column) => column.values.length > 0);
    const column = only(filled, role, 'Rename or remove one.') ?? candidates[0];
    if (column) indexes[role] = column.index;
  }
  const category = url && roleCount(header) === 0 ? likelyCategory(columns, url) : undefined;
  return category ? { ...indexes, category: category.index } : indexes;
}

/**
 * Under a header that has none of our names, the category is the column whose heading suggests it. Failing that it is
 * the only text after the URL, unless figures stand there too: a report's text is a query, a title or a country.
 */
function likelyCategory(columns: Column[], url: Column): Column | undefined {
  const headed = columns.filter((column) => column !== url && suggestsCategory(column.name) && holdsLabels(column));
  const after = columns.filter(({ index, values }) => index > url.index && values.length > 0);
  const [first, second] = headed.length > 0 ? headed : after;
  const fits =
    first &&
    holdsLabels(first) &&
    !suggestsOtherText(first.name) &&
    !first.values.every(isDate) &&
    first.addresses.length === 0;
  return fits && !second ? first : undefined;
}

function byContent(head: GridRow[]): ColumnLayout['indexes'] {
  const rows = head.filter((row) => hasAddress(row) || row.cells.some((cell) => SAVED_PAGE.test(cell.trim())));
  let rest = columnsOf(rows).filter((column) => column.values.length > 0);
  const indexes: ColumnLayout['indexes'] = {};
  const claim = (role: ColumnRole, candidates: Column[]): void => {
    const column = only(candidates, role === 'url' ? 'URL' : role, ADD_HEADER);
    if (column) indexes[role] = column.index;
    rest = rest.filter((other) => other !== column);
  };
  const all = (test: (value: string) => boolean): Column[] => rest.filter((column) => column.values.every(test));

  // `/about.html` is a file, unless it starts a row of figures.
  const isReport = rest.length > 1 && all(isFigure).length === rest.length - 1 && rest[0].values.every(isPath);
  const files = isReport ? [] : all(isSavedPage);
  claim('url', urlColumns(rest.filter((column) => !files.includes(column))));
  claim('file', files);
  claim('site', all(isUrl));
  claim('date', all(isDate));
  claim('category', rest.filter(holdsLabels));
  return indexes;
}

/** The columns that most likely hold the pages' addresses. More than one means that it cannot be told. */
function urlColumns(columns: Column[]): Column[] {
  // Under a heading such as "Page" a few addresses are enough, since a report may go on with other tables.
  const found = columns.filter(
    ({ name, values, addresses }) =>
      addresses.length > 0 && (addresses.length * 2 >= values.length || suggestsPages(name)),
  );
  const full = found.filter(({ addresses }) => addresses.some((url) => url.includes('/') && !isPath(url)));
  const paths = found.filter(({ addresses }) => addresses.some(isPath));
  // Beside full URLs or paths, a column of bare domains holds their sites.
  const best = [full, paths].find(({ length }) => length > 0) ?? found;
  const headed = best.filter(({ name }) => suggestsPages(name));
  return headed.length > 0 ? headed : best;
}

/** Figures and media types are facts about a page, and not its category. */
function holdsLabels({ values }: Column): boolean {
  return values.some((value) => !isFigure(value)) && !values.some((value) => value.startsWith('text/html'));
}

function isSavedPage(value: string): boolean {
  return SAVED_PAGE.test(value) && !isUrl(value);
}

function only(candidates: Column[], what: string, fix: string): Column | undefined {
  const [first, second] = candidates;
  if (!second) return first;
  throw new UserError('invalid', `Both “${first.name}” and “${second.name}” could hold the ${what}. ${fix}`);
}
