import { UserError } from '@/lib/errors';
import { readDate } from './dates';
import { isUrl, shorten } from './fields';
import { roleOf, ROLES } from './headings';
import type { ColumnRole, GridRow } from './types';

export interface Layout {
  header: GridRow | undefined;
  indexes: Partial<Record<ColumnRole, number>>;
}

interface Column {
  index: number;
  name: string;
  role: ColumnRole | undefined;
  /** Those that are not blank. */
  values: string[];
  urls: string[];
}

const MOST_TITLE_ROWS = 30;
const SAVED_PAGE = /\.(x?html?|mht(ml)?|warc(\.gz)?|wacz)$/i;
const ADD_HEADER = 'Add a header row that names the columns, such as url and category.';

/** Which column holds what, judged from the top rows. Null when none holds URLs or files. */
export function findLayout(head: GridRow[]): Layout | null {
  const header = findHeader(head);
  const columns = columnsOf(
    head.filter(({ row, problem }) => row > (header?.row ?? 0) && !problem),
    header,
  );
  const indexes = header ? byHeading(columns) : byContent(head);
  return indexes.url === undefined && indexes.file === undefined ? null : { header, indexes };
}

export function columnName(index: number, header: GridRow | undefined): string {
  return shorten(header?.cells[index] ?? '') || `column ${index + 1}`;
}

/** The row that names the most roles. One that names a single role could be data, unless no URL comes before it. */
export function findHeader(head: GridRow[]): GridRow | undefined {
  let best: GridRow | undefined;
  let bestScore = 0;
  let pastUrl = false;
  for (const candidate of head.slice(0, MOST_TITLE_ROWS)) {
    const score = roleCount(candidate);
    if (hasUrl(candidate)) pastUrl = true;
    else if (score > Math.max(bestScore, pastUrl ? 1 : 0)) [best, bestScore] = [candidate, score];
  }
  return best;
}

export function roleCount({ cells }: GridRow): number {
  return new Set(cells.flatMap((cell) => roleOf(cell) ?? [])).size;
}

export function hasUrl({ cells, links }: GridRow): boolean {
  return cells.some((cell, index) => isUrl(links?.[index] ?? cell));
}

function columnsOf(rows: GridRow[], header?: GridRow): Column[] {
  const width = Math.max(header?.cells.length ?? 0, ...rows.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const values = rows.map(({ cells, links }) => (links?.[index] ?? cells[index] ?? '').trim()).filter(Boolean);
    const role = roleOf(header?.cells[index] ?? '');
    return { index, name: columnName(index, header), role, values, urls: values.filter(isUrl) };
  });
}

function byHeading(columns: Column[]): Layout['indexes'] {
  const named = (role: ColumnRole): Column[] => columns.filter((column) => column.role === role);
  // "Address" may be a street, and the URLs may stand under a heading that we do not know.
  let urls = named('url').filter((column) => column.urls.length > 0);
  if (urls.length === 0 && named('file').length === 0) urls = urlColumns(columns);
  const url = only(urls, 'URL', 'Name the one to use “url”, and rename or remove the other.') ?? named('url')[0];

  const indexes: Layout['indexes'] = url ? { url: url.index } : {};
  for (const role of ROLES.filter((other) => other !== 'url')) {
    const candidates = named(role).filter((column) => column !== url);
    const filled = candidates.filter((column) => column.values.length > 0);
    const column = only(filled, role, 'Rename or remove one.') ?? candidates[0];
    if (column) indexes[role] = column.index;
  }
  return indexes;
}

function byContent(head: GridRow[]): Layout['indexes'] {
  const rows = head.filter((row) => hasUrl(row) || row.cells.some((cell) => SAVED_PAGE.test(cell.trim())));
  let rest = columnsOf(rows).filter((column) => column.values.length > 0);
  const indexes: Layout['indexes'] = {};
  const claim = (role: ColumnRole, candidates: Column[]): void => {
    const column = only(candidates, role === 'url' ? 'URL' : role, ADD_HEADER);
    if (column) indexes[role] = column.index;
    rest = rest.filter((other) => other !== column);
  };
  const all = (test: (value: string) => boolean): Column[] => rest.filter((column) => column.values.every(test));

  claim('url', urlColumns(rest));
  claim('file', all(isSavedPage));
  claim('site', all(isUrl));
  claim('date', all(isDate));
  // A column of numbers only counts the rows.
  claim(
    'category',
    rest.filter((column) => column.values.some((value) => /\D/.test(value))),
  );
  return indexes;
}

/** Bare domains beside full URLs are their sites. */
function urlColumns(columns: Column[]): Column[] {
  const found = columns.filter((column) => column.urls.length * 2 >= Math.max(column.values.length, 1));
  const full = found.filter((column) => column.urls.some((url) => url.includes('/')));
  return full.length > 0 ? full : found;
}

function isSavedPage(value: string): boolean {
  return SAVED_PAGE.test(value) && !isUrl(value);
}

function isDate(value: string): boolean {
  return /\D/.test(value) && (['dmy', 'mdy'] as const).some((order) => readDate(value, { order }) instanceof Date);
}

function only(candidates: Column[], what: string, fix: string): Column | undefined {
  const [first, second] = candidates;
  if (!second) return first;
  throw new UserError('invalid', `Both “${first.name}” and “${second.name}” could hold the ${what}. ${fix}`);
}
