import type { PageNode } from '../node';
import { HEADING } from '../tags';
import { fenceFor, inlineOf } from './markdown-inline';
import type { Passage } from './passages';

const MOST_ANCESTORS = 12;
const MOST_COLUMNS = 100;

/** Passages as Markdown. Whatever the page's text holds, it comes out as text. */
export function toMarkdown(passages: Passage[], pageUrl: string): string {
  // The marker of each item and quotation that has begun, and how many items each list has had.
  const started = new Map<PageNode, string>();
  const counts = new Map<PageNode | null, number>();
  let markdown = '';
  let lastList: PageNode | undefined;
  for (let at = 0; at < passages.length;) {
    const outer = ancestorsOf(passages[at].holder);
    const table = dataTableOf(outer);
    let end = at + 1;
    while (table && end < passages.length && passages[end].holder.order < table.end) end++;
    const body = table ? tableOf(passages.slice(at, end), pageUrl) : bodyOf(passages[at], pageUrl);

    const frames = outer.filter(({ tag }) => tag === 'LI' || tag === 'BLOCKQUOTE').reverse();
    const list = frames.find(({ tag }) => tag === 'LI')?.parent ?? undefined;
    const opensItem = frames.some((frame) => frame.tag === 'LI' && !started.has(frame));
    const markers = frames.map((frame) => started.get(frame) ?? (frame.tag === 'LI' ? bulletOf(frame, counts) : '> '));
    const indents = markers.map((marker) => (marker === '> ' ? marker : ' '.repeat(marker.length)));
    const lead = frames.map((frame, level) => (started.has(frame) ? indents : markers)[level]).join('');
    const gap = frames.map((frame, level) => (started.has(frame) ? indents[level] : '')).join('');
    if (markdown) markdown += opensItem && list === lastList ? '\n' : `\n${gap.trimEnd()}\n`;
    markdown += lead + body.replaceAll('\n', `\n${indents.join('')}`);
    frames.forEach((frame, level) => started.set(frame, markers[level]));
    [at, lastList] = [end, list];
  }
  return markdown;
}

/** The node itself and its nearest ancestors. */
function ancestorsOf(start: PageNode): PageNode[] {
  const nodes = [];
  for (let node: PageNode | null = start; node && nodes.length < MOST_ANCESTORS; node = node.parent) nodes.push(node);
  return nodes;
}

function bulletOf({ parent }: PageNode, counts: Map<PageNode | null, number>): string {
  counts.set(parent, (counts.get(parent) ?? 0) + 1);
  return parent?.tag === 'OL' ? `${counts.get(parent)}. ` : '- ';
}

function bodyOf(passage: Passage, pageUrl: string): string {
  const { tag } = passage.holder;
  if (tag === 'PRE') {
    const fence = fenceFor(passage.text, 3);
    return `${fence}\n${passage.text.replace(/\r\n?/g, '\n')}\n${fence}`;
  }
  const lines = inlineOf(passage.spans, pageUrl);
  return HEADING.test(tag) ? `${'#'.repeat(Number(tag[1]))} ${lines.join(' ')}` : lines.join('\\\n');
}

/** A table whose cells are short. Others only lay the page out. */
function dataTableOf(outer: PageNode[]): PageNode | undefined {
  const row = outer.find(({ tag }) => tag === 'TR');
  const table = outer.find(({ tag }) => tag === 'TABLE');
  if (!row || !table || row.children.length > MOST_COLUMNS) return undefined;
  const cells = cellsOf(row);
  return cells.length > 1 && cells.every(({ chars, runs }) => chars < 400 && runs < 12) ? table : undefined;
}

function cellsOf(row: PageNode): PageNode[] {
  return row.children.filter(({ tag }) => tag === 'TD' || tag === 'TH');
}

function tableOf(passages: Passage[], pageUrl: string): string {
  const rows = new Map<PageNode, string[]>();
  for (const { holder, spans } of passages) {
    const cell = ancestorsOf(holder).find(({ parent }) => parent?.tag === 'TR') ?? holder;
    const cells = cellsOf(cell.parent ?? cell);
    const row = rows.get(cell.parent ?? cell) ?? cells.map(() => '');
    const column = Math.max(cells.indexOf(cell), 0);
    row[column] = [row[column] ?? '', ...inlineOf(spans, pageUrl, true)].join(' ').trim();
    rows.set(cell.parent ?? cell, row);
  }
  const [head, ...body] = rows.values();
  const columns = body.reduce((most, row) => Math.max(most, row.length), head.length);
  const top = [Array.from({ length: columns }, (_, at) => head[at] ?? ''), Array<string>(columns).fill('---')];
  return [...top, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
