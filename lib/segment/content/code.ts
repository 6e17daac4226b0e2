// Blocks of code, as highlighters emit them.
import { ancestorsOf, type PageNode } from '../node';
import { TEXT } from '../tags';
import type { PageTree } from '../tree';
import { isButton, isHidden } from './ornaments';

export interface Code {
  text: string;
  language?: string;
}

const MONOSPACE = /mono|courier|consolas|menlo|monaco/i;
const CODE_NAME = /code|highlight|hljs|syntax|blob|gist|\bcm-|view-lines/i;
const GUTTER_NAME = /gutter|line-?(no|num)|\bln[t]?\b|blob-num|-ln-n/i;
const LANGUAGE = /(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*)([\w+#-]+)/;
const LINE_TAGS = /^(DIV|P|TR|LI|PRE)$/;
const LINE_DISPLAYS = /^(block|flex|grid|table-row|list-item)$/;
/** What a bar over code may hold, such as the language and "Copy". */
const TOOLBAR_CHARS = 60;

/** The code that a node is, if it is a block of code. */
export function codeAt(tree: PageTree, node: PageNode): Code | null {
  if (node.chars === 0 || node.tag === TEXT) return null;
  const isSure = node.tag === 'PRE' || (node.tag === 'TABLE' && hasGutter(tree, node));
  if (!isSure && !mayBeCode(tree, node)) return null;
  const text = linesOf(tree, node)
    .replace(/\r\n?/g, '\n')
    .replaceAll('\xa0', ' ')
    .replace(/^\s*\n/, '')
    .trimEnd();
  return isSure || text.includes('\n') ? { text, language: languageOf(tree, node) } : null;
}

/** A "Copy" button or a column of line numbers that stands beside a `pre`. */
export function isBesideCode(tree: PageTree, node: PageNode): boolean {
  if (node.tag === TEXT || node.chars === 0) return false;
  const isControl = node.chars < 20 && (isButton(node) || /copy(?!r)|clipboard/i.test(node.names.text));
  const isGutter = (node.tag === 'PRE' || GUTTER_NAME.test(node.names.text)) && isCount(numbersIn(tree, node));
  if (!(isControl || isGutter) || !node.parent) return false;
  return ancestorsOf(node.parent, 4).some((outer) =>
    [node.end, outer.order].some((from) =>
      tree.nodes
        .slice(from, Math.min(from + 30, outer.end))
        .some(
          (pre) =>
            pre.tag === 'PRE' &&
            pre !== node &&
            outer.chars - node.chars - pre.chars < TOOLBAR_CHARS &&
            outer.chars - node.chars >= pre.chars,
        ),
    ),
  );
}

/** Without a `pre`, code is known by a typeface of its own, which the text around it lacks. */
function mayBeCode({ nodes }: PageTree, node: PageNode): boolean {
  const isMonospace = (one: PageNode | null): boolean => MONOSPACE.test(one?.style?.fontFamily ?? '');
  if (node.tag === 'CODE') return !node.inline || node.parent?.chars === node.chars;
  if (!isMonospace(node) || isMonospace(node.parent) || node.headings > 0 || /^(HTML|BODY|MAIN)$/.test(node.tag))
    return false;
  if (node.inline && node.parent?.chars !== node.chars) return false;
  const inner = nodes.slice(node.order, node.end);
  if (inner.some(({ tag }) => tag === 'PRE' || tag === 'TH')) return false;
  return (
    inner.some(({ text }) => /\S\n/.test(text)) || ancestorsOf(node, 3).some((one) => CODE_NAME.test(one.names.text))
  );
}

/** A table whose first column only numbers the lines of the last. */
function hasGutter(tree: PageTree, table: PageNode): boolean {
  const rows = table.children
    .flatMap((child) => (child.tag === 'TBODY' ? child.children : child))
    .filter(({ tag }) => tag === 'TR');
  const cells = rows.map(({ children }) => children.filter(({ tag }) => tag !== TEXT));
  const isNumbered = (row: PageNode[]): boolean =>
    row.length === 2 && row[0].tag === 'TD' && numbersIn(tree, row[0]) !== null;
  if (rows.length === 0 || table.children.some(({ tag }) => tag === 'THEAD') || !cells.every(isNumbered)) return false;
  const [gutter, code] = cells[0];
  const isPre = tree.nodes.slice(code.order, code.end).some(({ tag, chars }) => tag === 'PRE' && chars === code.chars);
  return isPre || GUTTER_NAME.test(gutter.names.text) || CODE_NAME.test(table.names.text);
}

/** Null if the node holds anything but whole numbers. */
function numbersIn({ nodes }: PageTree, node: PageNode): number[] | null {
  const words: string[] = [];
  for (let at = node.order; at < node.end; at++) {
    if (/[^\d\s]/.test(nodes[at].text)) return null;
    for (const word of nodes[at].text.match(/\d+/g) ?? []) words.push(word);
  }
  return words.map(Number);
}

function isCount(numbers: number[] | null): boolean {
  return numbers !== null && numbers.length > 1 && numbers.every((number, at) => number === numbers[0] + at);
}

function linesOf(tree: PageTree, top: PageNode): string {
  const parts: string[] = [];
  const open: { line: PageNode; partsBefore: number }[] = [];
  /** For each line, the element that it begins with, if that is a number. */
  const leaders: { part: number; number: number }[] = [];
  const isAtLineStart = (): boolean => parts.length === 0 || parts.at(-1)!.endsWith('\n');
  for (let at = top.order + 1; at <= top.end;) {
    while (open.length > 0 && open.at(-1)!.line.end <= at) {
      const { line, partsBefore } = open.pop()!;
      const isBlankLine = parts.length === partsBefore && (line.parent!.children.length > 1 || line.tag === 'TR');
      if (isBlankLine || !isAtLineStart()) parts.push('\n');
    }
    if (at === top.end) break;
    const node = tree.nodes[at];
    const isSkipped = isFurniture(tree, node, top);
    if (isLine(node) && !isSkipped) {
      if (!isAtLineStart()) parts.push('\n');
      open.push({ line: node, partsBefore: parts.length });
    } else if (node.tag === 'BR') parts.push('\n');
    else if (node.text && !isBetweenLines(tree, node)) {
      const isLeader = isAtLineStart() && node.parent!.chars === node.chars && /^\s*\d+[.:|]?\s*$/.test(node.text);
      if (isLeader && !node.text.includes('\n')) leaders.push({ part: parts.length, number: parseInt(node.text) });
      parts.push(node.text);
    }
    at = isSkipped ? node.end : at + 1;
  }
  const lines = parts.join('').trimEnd().split('\n');
  const areNumbered = leaders.length === lines.length && isCount(leaders.map(({ number }) => number));
  if (areNumbered && /[^\d\s]/.test(lines.join(''))) for (const { part } of leaders) parts[part] = '';
  return parts.join('');
}

function isFurniture(tree: PageTree, node: PageNode, top: PageNode): boolean {
  if (node.tag === TEXT || node.chars === top.chars) return false;
  if (isButton(node) || (node.chars > 0 && isHidden(node))) return true;
  const names = node.names.text;
  if (node.chars < 20 && /copy(?!r)|clipboard|toolbar/i.test(names)) return true;
  const isFirstCell = node.tag === 'TD' && node.parent?.children.find(({ tag }) => tag === 'TD') === node;
  const isMarked = node.style?.unselectable || node.attributes['aria-hidden'] === 'true' || GUTTER_NAME.test(names);
  return (isFirstCell || (Boolean(isMarked) && node.chars > 0)) && numbersIn(tree, node) !== null;
}

/** The parts of a flex row are blocks too, but they stand side by side. */
function isLine(node: PageNode): boolean {
  const { tag, style, parent } = node;
  if (tag === TEXT || tag === 'BR') return false;
  if (!style) return LINE_TAGS.test(tag);
  const isInRow = /flex|grid/.test(parent?.style?.display ?? '') && !/^(PRE|CODE)$/.test(parent!.tag);
  return LINE_DISPLAYS.test(style.display) && (!isInRow || /(^|\s)([\w]+-)?line(\s|$)/.test(node.names.text));
}

/** The line feed that follows a line's element is only the markup's own. */
function isBetweenLines({ nodes }: PageTree, { text, order, parent }: PageNode): boolean {
  if (text.trim() || !parent) return false;
  const before = ancestorsOf(nodes[order - 1], 8).find((node) => node.parent === parent);
  const after = nodes.at(order + 1);
  const isBlockish = (node: PageNode | undefined): boolean =>
    node?.parent === parent && (isLine(node) || node.tag === 'TD');
  return isBlockish(before) || (text.includes('\n') && isBlockish(after));
}

function languageOf({ nodes }: PageTree, node: PageNode): string | undefined {
  const near = [...nodes.slice(node.order, Math.min(node.order + 4, node.end)), ...ancestorsOf(node, 4)];
  return near
    .map(
      ({ attributes }) =>
        attributes['data-lang'] ?? attributes['data-language'] ?? LANGUAGE.exec(attributes.class ?? '')?.[1],
    )
    .find((name) => name && /^[\w+#-]{1,20}$/.test(name) && !/^(default|none|text|plaintext)$/.test(name));
}
