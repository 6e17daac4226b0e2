import { branchOf, closest, type PageNode } from '../node';
import { tagSet } from '../tags';
import type { Formula } from './maths';

/** A run of text, a line break, a formula or a picture, with the space that the layout puts before it. */
export interface Span {
  node: PageNode;
  text: string;
  formula?: Formula;
  picture?: { url: string; alt: string };
}

/** These tags may open or close in the middle of a word. */
const FORMATTING = tagSet('#text B STRONG I EM U S SUB SUP MARK FONT WBR ABBR CODE DEL INS RUBY RB RT');
const STRUCK_TAGS = tagSet('DEL S STRIKE');
const EMOJI = /^(\p{Extended_Pictographic}|\p{Regional_Indicator}|:[\w+-]+:$)/u;

export function isStruck(node: PageNode): boolean {
  return closest(node, 6, strikes) !== undefined;
}

function strikes({ tag, style }: PageNode): boolean {
  return STRUCK_TAGS.has(tag) || (style?.textDecorationLine?.includes('line-through') ?? false);
}

/** The text of a picture that is read as part of its sentence, such as an emoji. */
export function textOfPicture({ attributes, parent, box, seen }: PageNode): string | undefined {
  const alt = attributes.alt?.trim();
  if (!alt || !parent) return undefined;
  if (EMOJI.test(alt) ? alt.length <= 24 : /emoji|emoticon|smil(ey|ie)/i.test(attributes.class ?? '')) return alt;
  const lineHeight = 2 * (parent.style?.fontSize ?? 0);
  if (!seen || box.height > lineHeight || alt.length > 20 || parent.children.length > 200) return undefined;
  const at = parent.children.findIndex((child) => child.attributes === attributes);
  const isBetweenWords = [at - 1, at + 1].every((side) => /\p{L}/u.test(parent.children[side]?.text ?? ''));
  return isBetweenWords ? alt : undefined;
}

/** Whether two runs need a space that the markup lacks. A name and a date are often set apart only by their styles. */
export function isApart(first: PageNode, second: PageNode): boolean {
  if (!/\S/.test(first.text.slice(-1)) || !/^[\p{L}\p{N}\p{Sc}]/u.test(second.text)) return false;
  if (/[\p{L}\p{N}\p{Sc}]$/u.test(first.text.slice(-2)) && isStruck(first) !== isStruck(second)) return true;
  if (!/[\p{L}\p{N}]$/u.test(first.text.slice(-2)) || isDropCap(first, second)) return false;
  if (/^\p{Sc}/u.test(second.text) && (second.chars === 1 || first.chars <= 3)) return false;
  const [left, right] = [branchOf(first, second), branchOf(second, first)];
  if (!left.inline || !right.inline) return true;
  if (right.style?.verticalAlign) return false;
  if (hasGap(first, left, second)) return true;
  const separate = !FORMATTING.has(left.tag) && !FORMATTING.has(right.tag) && first.chars > 1 && second.chars > 1;
  return separate && (left.tag === 'A' || right.tag === 'A' || !/^\p{Ll}/u.test(second.text));
}

/** Whether a margin, padding or a set width leaves as much room as a space would. `left` is the element that ends there. */
function hasGap(first: PageNode, left: PageNode, second: PageNode): boolean {
  if (!first.seen || !second.seen || first.chars < 2 || second.chars < 2) return false;
  const [a, b, size] = [first.box, second.box, first.style?.fontSize ?? Infinity];
  // The box of a run that wraps says nothing of where it starts or ends.
  if (a.height > 2 * size) return false;
  const isOnOneLine = b.height < 2 * size && Math.abs(a.y - b.y) < size / 2;
  const next = isOnOneLine ? b.x : left.style?.display === 'inline-block' ? left.box.x + left.box.width : 0;
  return next - a.x - a.width > size / 4;
}

function isDropCap(first: PageNode, second: PageNode): boolean {
  if (!/^\s*\p{P}?\p{Lu}$/u.test(first.text)) return false;
  return /^\p{Ll}/u.test(second.text) || (first.style?.fontSize ?? 0) > 1.5 * (second.style?.fontSize ?? 0);
}
