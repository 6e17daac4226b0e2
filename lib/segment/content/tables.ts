// Tables of data, laid out on a grid so that each figure stands under its heading.
import type { PhrasingContent, Table } from 'mdast';
import { countBy } from '@/lib/learn/vectors';
import { closest } from '../node';
import type { PageNode } from '../node';
import type { Resolve } from './addresses';
import { isHidden } from './ornaments';
import type { Passage } from './passages';
import { joinLines, phrasingOf } from './phrasing';

export interface TableGrid {
  node: PageNode;
  /** The cell that covers each slot. A cell that spans fills several. */
  rows: (PageNode | undefined)[][];
  /** How many of the first rows hold the columns' headings. */
  headerRows: number;
}

/** A passage's table, and its place in it. */
export interface PlacedCell {
  grid: TableGrid;
  row: PageNode;
  cell: PageNode;
}

const MOST_COLUMNS = 100;
const MOST_LEVELS_IN_CELL = 12;
/** A cell's text is repeated in each slot that it spans, unless that would make more text than this. */
const MOST_REPEATED_CHARS = 4000;
const SPACE: PhrasingContent = { type: 'text', value: ' ' };

const isTable = ({ tag, attributes }: PageNode): boolean =>
  tag === 'TABLE' || attributes.role === 'table' || attributes.role === 'grid';
const isRow = ({ tag, attributes }: PageNode): boolean => tag === 'TR' || attributes.role === 'row';
const isHeading = ({ tag, attributes }: PageNode): boolean => tag === 'TH' || !!attributes.role?.endsWith('header');
const isCell = (node: PageNode): boolean =>
  node.tag === 'TD' || isHeading(node) || !!node.attributes.role?.endsWith('cell');

/** Makes a function that finds a passage's place in a table of data. Other tables only lay the page out. */
export function tableFinder(): (passage: Passage) => PlacedCell | undefined {
  const grids = new Map<PageNode, TableGrid | null>();
  return ({ holder }) => {
    const cell = closest(holder, MOST_LEVELS_IN_CELL + 2, isCell);
    const row = cell?.parent;
    const table = row && isRow(row) && closest(row, MOST_LEVELS_IN_CELL, isTable);
    if (!table) return undefined;
    if (!grids.has(table)) grids.set(table, gridOf(table));
    const grid = grids.get(table);
    return grid ? { grid, row, cell } : undefined;
  };
}

function gridOf(table: PageNode): TableGrid | null {
  const groups = [table, ...table.children.filter((child) => !isRow(child))].map(({ children }) =>
    children
      .filter((row) => isRow(row) && !isHidden(row))
      .map((row) => row.children.filter((cell) => isCell(cell) && !isHidden(cell))),
  );
  // The footer may be written before the body.
  const rank = (group: PageNode[][]): number =>
    ['THEAD', '', 'TFOOT'].indexOf(/^T(HEAD|FOOT)$/.exec(group[0]?.[0]?.parent?.parent?.tag ?? '')?.[0] ?? '');
  const all = groups.sort((a, b) => rank(a) - rank(b)).flat();
  const cells = all.flat();
  if (/^(presentation|none)$/.test(table.attributes.role ?? '') || all.some(({ length }) => length > MOST_COLUMNS))
    return null;
  const hasHeadings = all[0]?.length > 1 && all[0].every((cell) => isHeading(cell) || cell.chars === 0);
  const isShort = ({ chars, runs }: PageNode): boolean => (hasHeadings ? chars < 1500 : chars < 400 && runs < 12);
  if (!all.some(({ length }) => length > 1) || !cells.every((cell) => isShort(cell) && !holdsTable(cell))) return null;

  const rows = groups.flatMap(laidOut).filter(({ length }) => length > 0);
  // Authors write colspan="100" for "to the end".
  const width = rows.reduce(
    (most, row) => Math.max(most, row.findLastIndex((cell, at) => cell !== row[at - 1]) + 1),
    0,
  );
  const cut = rows.map((row) => Array.from({ length: width }, (_, at) => row[at]));
  return { node: table, rows: cut, headerRows: headerRowsOf(cut) };
}

function holdsTable({ children }: PageNode): boolean {
  return children.some((child) => isTable(child) || child.children.some(isTable));
}

/** As HTML's table model has it. No cell reaches past its group of rows. */
function laidOut(group: PageNode[][]): TableGrid['rows'] {
  const rows: TableGrid['rows'] = group.map(() => []);
  group.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (rows[top][left]) left++;
      const right = Math.min(left + Math.max(parseInt(cell.attributes.colspan ?? '') || 1, 1), MOST_COLUMNS);
      const down = parseInt(cell.attributes.rowspan ?? '');
      for (const row of rows.slice(top, down === 0 ? undefined : top + Math.max(down || 1, 1)))
        for (let at = left; at < right; at++) row[at] ??= cell;
      left = right;
    }
  });
  return rows;
}

function headerRowsOf(rows: TableGrid['rows']): number {
  const holdsHeadings = (row: TableGrid['rows'][number]): boolean =>
    row.every((cell) => !cell || cell.chars === 0 || isHeading(cell) || cell.parent?.parent?.tag === 'THEAD');
  const marked = rows.findIndex((row, at) => !holdsHeadings(row) || (at > 0 && isBand(row)));
  if (marked !== 0) return Math.max(marked, 1);
  // Without `th`, a first row of words heads its columns. But a table of two columns is more often a list of properties.
  const [first] = rows;
  const isBold = (cell?: PageNode): boolean =>
    !cell?.chars ||
    cell.children.some(({ tag, chars }) => /^(B|STRONG)$/.test(tag) && chars === cell.chars) ||
    (cell.style?.fontWeight ?? 0) >= 600;
  if (first.every(isBold)) return 1;
  return Number(
    first.length > 2 &&
      !first.some((cell) => cell && (isHeading(cell) || cell.children.some(({ text }) => /\d/.test(text)))),
  );
}

/** One cell across the whole table, which titles the rows below it. */
function isBand(row: TableGrid['rows'][number]): boolean {
  return row.length > 1 && row.every((cell) => cell === row[0]);
}

/** Markdown has one row of headings and no spans, so headings are joined downward, and a cell that spans is repeated. */
export function tableOf({ rows, headerRows }: TableGrid, contents: Map<PageNode, Passage[]>, resolve: Resolve): Table {
  const slots = countBy(rows.flat(), (cell) => cell);
  const written = new Set<PageNode>();
  const linesIn = (cell: PageNode | undefined, repeats: boolean): PhrasingContent[][] => {
    if (!cell || (written.has(cell) && (!repeats || cell.chars * slots.get(cell)! > MOST_REPEATED_CHARS))) return [];
    written.add(cell);
    return (contents.get(cell) ?? []).flatMap(({ spans }) => phrasingOf(spans, resolve, { code: false }));
  };
  const header = rows[0].map((_, column) =>
    [...new Set(rows.slice(0, headerRows).map((row) => row[column]))].flatMap((cell, at) =>
      linesIn(cell, !isBand(rows[at])),
    ),
  );
  const body = rows
    .slice(headerRows)
    .map((row) => row.map((cell) => linesIn(cell, !isBand(row))))
    .filter((row) => row.some(({ length }) => length > 0));
  return {
    type: 'table',
    children: [header, ...body].map((row) => ({
      type: 'tableRow',
      children: row.map((lines) => ({ type: 'tableCell', children: joinLines(lines, SPACE) })),
    })),
  };
}
