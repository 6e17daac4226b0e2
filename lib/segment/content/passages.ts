import type { PageNode } from '../node';
import { PHRASING_TAGS, TEXT } from '../tags';
import type { PageTree } from '../tree';
import { codeAt, isBesideCode } from './code';
import { formulasOf } from './maths';
import { isOrnament } from './ornaments';
import { markScripts } from './scripts';
import { isApart, textOfPicture, type Span } from './spans';
import { wordsIn, type Word } from './words';

/** The text between two block boundaries: a paragraph, a heading, an item, a cell. Or a whole block of code. */
export interface Passage {
  holder: PageNode;
  spans: Span[];
  text: string;
  words: Word[];
  code?: { language?: string };
}

/** Goes by tags and not by styles, so that a page gives the same passages with or without its style sheets. */
export function passagesOf(tree: PageTree): Passage[] {
  const { nodes } = tree;
  const passages: Passage[] = [];
  const holders = new Array<PageNode>(nodes.length);
  const formulas = formulasOf(tree);
  const hasCode = nodes.some(({ tag }) => tag === 'PRE');
  let spans: Span[] = [];
  const close = (): void => {
    if (spans.length === 0) return;
    if (spans.length > 1) markScripts(spans);
    const text = tidy(spans.length === 1 ? spans[0].text : spans.map((span) => span.text).join(''));
    if (text) passages.push({ holder: holders[spans[0].node.order], spans, text, words: wordsIn(text) });
    spans = [];
  };

  for (let at = 0; at < nodes.length;) {
    const node = nodes[at];
    const formula = formulas.size > 0 ? formulas.get(node) : undefined;
    const isLeftOut = !formula && (isOrnament(tree, node) || (hasCode && isBesideCode(tree, node)));
    const code = formula || isLeftOut ? null : codeAt(tree, node);
    at = formula || isLeftOut || code ? node.end : at + 1;
    if (isLeftOut) continue;

    const isHolder = formula ? formula.isDisplayed : code !== null || !standsInLine(node);
    holders[node.order] = isHolder ? node : holders[node.parent?.order ?? 0];
    const last = spans.at(-1);
    if (isHolder || (last && holders[last.node.order] !== holders[node.order])) close();
    if (code) {
      const runs = nodes.slice(node.order, node.end).filter(({ tag }) => tag === TEXT);
      const { text, language } = code;
      const own = runs.map((run) => ({ node: run, text: run.text }));
      if (text) passages.push({ holder: node, spans: own, text, words: wordsIn(text), code: { language } });
    } else if (formula) spans.push({ node, text: formula.tex, formula });
    else if (node.tag === TEXT) {
      const gap = spans.length > 0 && isApart(spans[spans.length - 1].node, node);
      spans.push({ node, text: gap ? ` ${node.text}` : node.text });
    } else if (node.tag === 'BR' && last?.node.tag === 'BR') close();
    else if (node.tag === 'BR') spans.push({ node, text: '\n' });
    else if (node.tag === 'IMG') {
      const text = textOfPicture(node);
      if (text) spans.push({ node, text });
    }
  }
  close();
  return passages;
}

/** By a node's order: its text as it reads, after a line break where it begins a passage. */
export type NodeTexts = (string | undefined)[];

export function textsByNode({ nodes }: PageTree, passages: Passage[]): NodeTexts {
  const texts: NodeTexts = new Array(nodes.length);
  for (const { spans } of passages)
    spans.forEach(({ node, text }, at) => (texts[node.order] = at === 0 ? `\n${text}` : text));
  return texts;
}

/** A custom element or a button may stand for a word in a paragraph, as a date or a term does. */
function standsInLine({ tag, inline, parent, order }: PageNode): boolean {
  if (tag === TEXT || PHRASING_TAGS.has(tag)) return true;
  const mayBeWord = inline && (tag.includes('-') || tag === 'BUTTON' || tag === 'OUTPUT');
  return mayBeWord && parent?.tag === 'P' && parent.order < order - 1;
}

function tidy(text: string): string {
  return text.trim().replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes('\n') ? '\n' : ' '));
}
