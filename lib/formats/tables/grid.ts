import { restoreCell } from '../export';
import { urlKey } from '../urls';
import { isFigure, isUrl } from './cells';
import { columnName, type ColumnLayout } from './columns';
import { crawlCheckFor } from './crawl-checks';
import { provenOrder } from './dates';
import { NO_ADDRESS, reject, toRow, type Fields, type RowStyle } from './fields';
import { repeatsHeader } from './header';
import { namesHost } from './headings';
import type { ColumnRole, GridRow, TableReader, TableRow } from './types';

/** Rows of cells, from a sheet or from delimited text. */
export interface RowGrid {
  head: GridRow[];
  layout: ColumnLayout;
  rows(): AsyncIterable<GridRow>;
}

export function gridReader({ head, layout, rows }: RowGrid, given: RowStyle): Pick<TableReader, 'columns' | 'read'> {
  const { header, indexes } = layout;
  const headings = header?.cells ?? [];
  const roles = Object.entries(indexes) as [ColumnRole, number][];
  const order = given.order ?? provenOrder(head.map(({ cells }) => cells[indexes.date ?? -1] ?? ''));
  const hostIndex = headings.findIndex(namesHost);
  const checks = headings.flatMap((heading, index) => {
    const check = roles.some(([, used]) => used === index) ? undefined : crawlCheckFor(heading);
    return check ? { index, check } : [];
  });
  // In a table without a header whose top rows have no labels, later rows may have one after their URL.
  const afterUrl = !header && roles.length === 1 ? roles[0][1] + 1 : -1;
  const lateCategory = head.some(({ cells }) => isFigure(cells[afterUrl] ?? '')) ? -1 : afterUrl;

  function readRow({ row, cells, links, problem }: GridRow): TableRow {
    if (problem) return reject(row, cells.join(', '), problem);
    const fields: Fields = { category: cells[lateCategory] };
    for (const [role, index] of roles) fields[role] = restoreCell(cells[index]?.trim() ?? '');
    const link = links?.[indexes.url ?? -1];
    if (link && contradicts(fields.url ?? '', link)) {
      return reject(row, `${fields.url} → ${link}`, 'The cell shows one URL and links to another. Remove the link.');
    }
    if (link) fields.url = link;
    if (!fields.url && !fields.file && !fields.savedAs)
      return reject(row, cells.filter(Boolean).join(', '), NO_ADDRESS);
    // A saved copy is wanted whatever the site answered.
    const notAPage = !fields.file && checks.map(({ index, check }) => check(cells[index] ?? '')).find(Boolean);
    if (notAPage) return reject(row, fields.url ?? '', notAPage);
    return toRow(row, fields, { ...given, order, baseUrl: given.baseUrl ?? cells[hostIndex]?.trim() });
  }

  return {
    columns: Object.fromEntries(roles.map(([role, index]) => [role, columnName(index, header)])),
    async *read() {
      for await (const row of rows())
        if (row.row > (header?.row ?? 0) && !repeatsHeader(row.cells, header)) yield readRow(row);
    },
  };
}

/** Typing over a linked cell keeps the old link. Text that only shortens its link is no contradiction. */
function contradicts(text: string, link: string): boolean {
  const full = (url: string): boolean => /^https?:\/\//i.test(url) && isUrl(url);
  return text !== link && full(text) && full(link) && !/(…|\.\.\.)/.test(text) && urlKey(text) !== urlKey(link);
}
