import { markupWords } from '../hints';
import type { PageNode } from '../node';
import { TEXT } from '../tags';
import type { PageTree } from '../tree';
import type { Passage } from './passages';

const NEAR_ANCESTORS = 3;
const MOST_WORDS = 80;
const TEXT_WORDS = 12;

/** For each passage: the markup's words nearby (`^`) and on any ancestor (`<`), its first words, and its size (`#`). */
export function tokensOf({ nodes, root }: PageTree, passages: Passage[]): string[][] {
  const own = new Map<PageNode, string[]>();
  const inherited = new Array<Set<string>>(nodes.length).fill(new Set());
  for (const node of nodes) {
    if (!node.parent || node.chars === 0) continue;
    const outer = (inherited[node.order] = inherited[node.parent.order]);
    // An element around nearly everything says nothing of its parts.
    if (node.tag === TEXT || node.chars > root.chars * 0.95) continue;
    const words = markupWords(node.tag, node.attributes).filter(
      (word) => word.length > 1 || word === node.tag.toLowerCase(),
    );
    own.set(node, words);
    const added = words.filter((word) => !outer.has(`<${word}`));
    if (added.length > 0 && outer.size < MOST_WORDS)
      inherited[node.order] = new Set([...outer, ...added.map((word) => `<${word}`)]);
  }

  return passages.map(({ spans, words, holder }) => {
    const longest = spans.reduce((best, span) => (span.node.chars > best.node.chars ? span : best)).node;
    const size = Math.round(Math.log2(words.length + 1));
    const tokens = new Set([`#${size}${longest.inLink ? 'a' : ''}`, `#${holder.tag}`, ...inherited[longest.order]]);
    for (let node = longest.parent, step = 0; node && step < NEAR_ANCESTORS; node = node.parent, step++) {
      for (const word of own.get(node) ?? []) tokens.add(`^${word}`);
    }
    for (const word of words.slice(0, TEXT_WORDS)) tokens.add(word.replace(/\d/g, '0'));
    return [...tokens];
  });
}
