import { UserError } from '@/lib/errors';
import { findHeader, findLayout, hasUrl, roleCount } from './columns';
import { isUrl } from './fields';
import { gridReader } from './grid';
import { roleOf } from './headings';
import { listReader, looksLikeName } from './list';
import { recordsOf } from './records';
import { HEAD_ROWS, take } from './streams';
import { linesOf, type Line, type Text } from './text';
import type { GridRow, TableOptions, TableReader } from './types';

/** Those that URLs hold least often come first, and win a tie. */
const DELIMITERS = ['\t', ';', '|', ','];
const SEP_LINE = /^"?sep=(.)"?[,;\t]*$/i;

interface Split {
  delimiter: string;
  head: GridRow[];
  header: GridRow | undefined;
}

/** A table with any separator, or a plain list. */
export async function openDelimited(text: Text, options: TableOptions): Promise<TableReader> {
  const stated = SEP_LINE.exec(text.start.split(/[\r\n]/, 1)[0])?.[1];
  async function* lines(): AsyncGenerator<Line> {
    let started = false;
    for await (const line of linesOf(text))
      if ((started ||= /\S/.test(line.text) && !SEP_LINE.test(line.text))) yield line;
  }
  const top = await take(lines(), HEAD_ROWS * 2);
  const { delimiter, head, header } = await bestSplit(top, stated ? [stated] : DELIMITERS);

  if (header ? header.cells.length === 1 && roleOf(header.cells[0]) !== 'file' : isList(head, delimiter)) {
    return { format: 'list', mostRows: text.mostLines, ...listReader({ top, lines, delimiter, header }) };
  }
  const layout = findLayout(head);
  if (!layout) throw new UserError('invalid', 'No column holds URLs. Give the table a column named “url” or “file”.');

  const width = header?.cells.length ?? Infinity;
  const problem = `The row has more cells than the header. Put quotes around a value that holds “${delimiter}”.`;
  async function* rows(): AsyncGenerator<GridRow> {
    for await (const row of recordsOf(lines(), delimiter)) {
      yield row.cells.slice(width).some((cell) => cell.trim() !== '') ? { ...row, problem } : row;
    }
  }
  const reader = gridReader({ head, layout, rows }, { order: options.dateOrder });
  return { format: 'csv', mostRows: text.mostLines, ...reader };
}

/** The separator that shows the best header, or else that sets a URL apart in the most rows. */
async function bestSplit(top: Line[], delimiters: string[]): Promise<Split> {
  const splits: (Split & { score: number })[] = [];
  for (const delimiter of delimiters) {
    const head = await take(recordsOf(top, delimiter), HEAD_ROWS);
    const header = findHeader(head);
    const headerScore = header ? roleCount(header) * 2 + Number(header.cells.length > 1) : 0;
    const apart = head.filter((row) => row.cells.length > 1 && hasUrl(row)).length;
    splits.push({ delimiter, head, header, score: headerScore * (HEAD_ROWS + 1) + apart });
  }
  return splits.reduce((best, split) => (split.score > best.score ? split : best));
}

/** Lines that start with their URL are a list, unless they have three or more columns that are not pieces of it. */
function isList(head: GridRow[], delimiter: string): boolean {
  const pages = head.filter(hasUrl).map(({ cells }) => cells);
  if (pages.filter(([first]) => isUrl(first)).length * 2 < pages.length) return false;
  const standsAlone = (cell: string): boolean => delimiter === '\t' || looksLikeName(cell) || isUrl(cell);
  const even = pages.every((cells) => cells.length === pages[0].length);
  const wide = pages.filter((cells) => cells.slice(2).some((cell) => cell.trim() !== '') && standsAlone(cells[1]));
  const twoUrls = pages.filter((cells) => /^\s*https?:/i.test(cells[1] ?? ''));
  return !(even && (wide.length + twoUrls.length) * 2 > pages.length);
}
