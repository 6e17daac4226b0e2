import type { Names } from '../hints';
import type { PageNode } from '../node';
import { HEADING, TEXT } from '../tags';
import type { PageTree } from '../tree';
import type { Passage } from './passages';
import type { ContentSection } from './sections';
import { generalised, wordsIn, type Word } from './words';

const NEAR_ANCESTORS = 3;
const MOST_NAMES = 80;
const TEXT_WORDS = 12;
/** A longer line names a thing, and not a part of the page. */
const TITLE_WORDS = 8;

/**
 * A passage's first words; its size and tag; the words in the markup nearby, and on any ancestor; and those of the
 * headings over it, and of the lines that open its sections.
 */
const KIND = { word: 0, shape: 1, near: 2, outer: 3, heading: 4, opening: 5 };
export const TOKEN_KINDS = Object.keys(KIND).length;

/** A hash, with the kind in its lowest three bits. */
function tokenOf(kind: number, word: Word): number {
  return ((Math.imul(generalised(word) + kind * 0x3779b1, 0x9e3779b1) >>> 5) << 3) | kind;
}

export function tokensOf({ nodes, root }: PageTree, passages: Passage[], sections: ContentSection[][]): number[][] {
  const known = new Map<Names | string, Word[]>();
  const wordsOf = (names: Names | string): Word[] => {
    let words = known.get(names);
    if (!words) {
      const text = typeof names === 'string' ? names : names.words.filter(({ length }) => length > 1).join(' ');
      known.set(names, (words = wordsIn(text.replace(/\d/g, ''))));
    }
    return words;
  };
  // An element around nearly everything says nothing of its parts.
  const addNames = (tokens: number[], from: number, kind: number, { tag, names, chars }: PageNode): void => {
    if (chars > root.chars * 0.95) return;
    addWords(tokens, from, kind, wordsOf(tag));
    addWords(tokens, from, kind, wordsOf(names));
  };

  const inherited = new Array<number[]>(nodes.length).fill([]);
  for (const node of nodes) {
    if (!node.parent || node.chars === 0) continue;
    const outer = (inherited[node.order] = inherited[node.parent.order]);
    if (node.tag !== TEXT && outer.length < MOST_NAMES)
      addNames((inherited[node.order] = outer.slice()), 0, KIND.outer, node);
  }

  const headings: Passage[] = [];
  return passages.map((passage, at) => {
    const { spans, words, holder } = passage;
    const isHeading = HEADING.test(holder.tag);
    while (isHeading && headings.length > 0 && headings.at(-1)!.holder.tag >= holder.tag) headings.pop();
    if (isHeading) headings.push(passage);
    const longest = spans.reduce((best, span) => (span.node.chars > best.node.chars ? span : best)).node;
    const size = 2 * Math.round(Math.log2(words.length + 1)) + Number(longest.inLink);
    const tokens = inherited[longest.order].slice();
    let from = tokens.push(tokenOf(KIND.shape, size << 4), tokenOf(KIND.shape, (wordsOf(holder.tag)[0] ?? 0) & ~1));
    for (let node = longest.parent, step = 0; node && step < NEAR_ANCESTORS; node = node.parent, step++)
      addNames(tokens, from, KIND.near, node);
    from = tokens.length;
    for (const title of headings.slice(-2)) if (isTitle(title)) addWords(tokens, from, KIND.heading, title.words);
    from = tokens.length;
    for (const section of sections[at])
      if (isTitle(passages[section.from])) addWords(tokens, from, KIND.opening, passages[section.from].words);
    addWords(tokens, tokens.length, KIND.word, words.length > TEXT_WORDS ? words.slice(0, TEXT_WORDS) : words);
    return tokens;
  });
}

function isTitle({ holder, words }: Passage): boolean {
  return holder.tag !== 'H1' && words.length <= TITLE_WORDS;
}

/** Each token is added once. Those of its kind start at `from`. */
function addWords(tokens: number[], from: number, kind: number, words: Word[]): void {
  for (const word of words) {
    const token = tokenOf(kind, word);
    if (!tokens.includes(token, from)) tokens.push(token);
  }
}
