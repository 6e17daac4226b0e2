import { restoreCell } from '../export';
import { urlKey } from '../urls';
import { columnName, roleCount, type Layout } from './columns';
import { provenOrder, type DateStyle } from './dates';
import { isUrl, reject, toRow, type Fields } from './fields';
import type { ColumnRole, GridRow, TableReader, TableRow } from './types';

/** Rows of cells, from a sheet or from delimited text. */
export interface Grid {
  head: GridRow[];
  layout: Layout;
  rows(): AsyncIterable<GridRow>;
}

export function gridReader({ head, layout, rows }: Grid, given: DateStyle): Pick<TableReader, 'columns' | 'read'> {
  const { header, indexes } = layout;
  const roles = Object.entries(indexes) as [ColumnRole, number][];
  const style = {
    ...given,
    order: given.order ?? provenOrder(head.map(({ cells }) => cells[indexes.date ?? -1] ?? '')),
  };
  // Without a header, labels that start below the top rows are the cell after the URL.
  const lateCategory = !header && roles.length === 1 ? roles[0][1] + 1 : -1;

  function readRow({ row, cells, links, problem }: GridRow): TableRow {
    if (problem) return reject(row, cells.join(', '), problem);
    const fields: Fields = { category: cells[lateCategory] };
    for (const [role, index] of roles) fields[role] = restoreCell(cells[index]?.trim() ?? '');
    const link = links?.[indexes.url ?? -1];
    if (link && contradicts(fields.url ?? '', link)) {
      return reject(row, `${fields.url} → ${link}`, 'The cell shows one URL and links to another. Remove the link.');
    }
    return toRow(row, link ? { ...fields, url: link } : fields, style);
  }

  // Files joined end to end repeat their header.
  const isHeader = (row: GridRow): boolean =>
    header !== undefined && row.cells.at(-1) === header.cells.at(-1) && roleCount(row) === roleCount(header);

  return {
    columns: Object.fromEntries(roles.map(([role, index]) => [role, columnName(index, header)])),
    async *read() {
      for await (const row of rows()) if (row.row > (header?.row ?? 0) && !isHeader(row)) yield readRow(row);
    },
  };
}

/** Typing over a linked cell keeps the old link. Text that only abridges its link is no contradiction. */
function contradicts(text: string, link: string): boolean {
  const full = (url: string): boolean => /^https?:\/\//i.test(url) && isUrl(url);
  return text !== link && full(text) && full(link) && !/(…|\.\.\.)/.test(text) && urlKey(text) !== urlKey(link);
}
