// The spans of a passage as mdast's phrasing content.
import type { PhrasingContent } from 'mdast';
import { ancestorsOf } from '../node';
import type { PageNode } from '../node';
import type { Resolve } from './addresses';
import { isStruck, type Span } from './spans';

interface Marks {
  bold: boolean;
  italic: boolean;
  struck: boolean;
  code: boolean;
  href: string | undefined;
}

/** Neighbouring spans that have the same marks, or a single formula or picture. */
interface MarkedText extends Pick<Span, 'text' | 'formula' | 'picture'> {
  marks: Marks;
}

const MARKED_LEVELS = 9;
const MARK_OF_TAG = new Map<string, 'bold' | 'italic' | 'code'>([
  ...['B', 'STRONG'].map((tag) => [tag, 'bold'] as const),
  ...['I', 'EM'].map((tag) => [tag, 'italic'] as const),
  ...['CODE', 'KBD', 'SAMP', 'TT'].map((tag) => [tag, 'code'] as const),
]);

/** A passage's lines, with their links, emphasis and code. White space is collapsed, and trimmed from each line. */
export function phrasingOf(spans: Span[], resolve: Resolve, allowed = { code: true }): PhrasingContent[][] {
  const texts = markedTexts(spans, resolve);
  const lines: PhrasingContent[][] = [[]];
  let spaceDue = false;
  texts.forEach((marked, at) => {
    const marks = usableMarks(texts, at, allowed.code);
    marked.text.split('\n').forEach((part, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const words = part.trim().replace(/\s{2,}|[^\S ]/g, ' ');
      spaceDue ||= /^\s/.test(part);
      if (!words && !marked.picture) return;
      const last = line.at(-1);
      const link = last?.type === 'link' && last.url === marks.href ? last : null;
      if (spaceDue && last) append(link?.children ?? line, { type: 'text', value: ' ' });
      const node = nodeOf(words, marked, marks);
      if (link) append(link.children, node);
      else append(line, marks.href ? { type: 'link', url: marks.href, children: [node] } : node);
      spaceDue = /\s/.test(part.slice(-1));
    });
  });
  return lines.filter(({ length }) => length > 0);
}

export function joinLines(lines: PhrasingContent[][], separator: PhrasingContent): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of lines.flatMap((line, at) => (at > 0 ? [separator, ...line] : line))) append(joined, node);
  return joined;
}

/** Merges neighbouring text, since what to escape is decided one node at a time. */
function append(nodes: PhrasingContent[], node: PhrasingContent): void {
  const last = nodes.at(-1);
  if (last?.type === 'text' && node.type === 'text')
    nodes[nodes.length - 1] = { ...last, value: last.value + node.value };
  else nodes.push(node);
}

function markedTexts(spans: Span[], resolve: Resolve): MarkedText[] {
  const texts: MarkedText[] = [];
  for (const { node, text, formula, picture } of spans) {
    const marks = marksOf(node, resolve);
    const last = texts.at(-1);
    const areText = last && !formula && !picture && !last.formula && !last.picture;
    if (areText && (!text.trim() || areSame(last.marks, marks))) last.text += text;
    else texts.push({ marks, text, formula, picture });
  }
  return texts;
}

function marksOf(run: PageNode, resolve: Resolve): Marks {
  const marks: Marks = { bold: false, italic: false, struck: isStruck(run), code: false, href: undefined };
  for (const node of ancestorsOf(run, MARKED_LEVELS)) {
    const mark = MARK_OF_TAG.get(node.tag);
    if (mark) marks[mark] = true;
    else if (node.tag === 'A') marks.href ??= resolve(node.attributes.href, node);
  }
  return marks;
}

function areSame(a: Marks, b: Marks): boolean {
  return a.bold === b.bold && a.italic === b.italic && a.struck === b.struck && a.code === b.code && a.href === b.href;
}

/**
 * Emphasis that touches its neighbour is dropped, since the library could keep it only by writing letters as entities.
 * So is code that touches what comes before, since the backticks of two pieces of code would run together.
 */
function usableMarks(texts: MarkedText[], at: number, codeAllowed: boolean): Marks {
  const { marks, text } = texts[at];
  const before = texts[at - 1];
  const touchesLast = /\S/.test(before?.text.slice(-1) ?? '') && /^\S/.test(text);
  const isAfterBracket =
    /(^|\s)[([“‘"]$/.test(before?.text.slice(-2) ?? '') && !Object.values(before.marks).some(Boolean);
  const touchesNext = /\S/.test(text.slice(-1)) && /^[^\s.,;:!?)]/.test(texts[at + 1]?.text ?? '');
  const emphasis = touchesLast || touchesNext ? { bold: false, italic: false } : {};
  return { ...marks, ...emphasis, code: marks.code && codeAllowed && (!touchesLast || isAfterBracket) };
}

function nodeOf(
  words: string,
  { formula, picture }: MarkedText,
  { bold, italic, struck, code }: Marks,
): PhrasingContent {
  if (picture) return { type: 'image', ...picture };
  if (formula) return { type: 'inlineMath', value: inertTex(words) };
  let node: PhrasingContent = { type: code ? 'inlineCode' : 'text', value: words };
  if (bold) node = { type: 'strong', children: [node] };
  if (italic) node = { type: 'emphasis', children: [node] };
  return struck ? { type: 'delete', children: [node] } : node;
}

/** A reader that knows no maths takes TeX for Markdown. The spaces mean nothing to TeX, and keep it from making HTML or links. */
export function inertTex(tex: string): string {
  return tex
    .replace(/<(?=\S)/g, '< ')
    .replace(/\](?=[([:])/g, '] ')
    .replaceAll('`', "'");
}
