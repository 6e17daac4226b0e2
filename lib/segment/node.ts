import { area } from '@/lib/snapshot';
import type { Attributes, Box, PageElement, Style, TextRun } from '@/lib/snapshot';
import { hintsOfTag, NO_NAMES, type Names } from './hints';
import { FIELD_TAGS, HEADING, MEDIA_TAGS, PHRASING_TAGS, TEXT } from './tags';

export interface Totals {
  chars: number;
  linkChars: number;
  runs: number;
  links: number;
  images: number;
  imageArea: number;
  fields: number;
  headings: number;
}

/** An element or a run of text, with totals over its subtree. */
export interface PageNode extends Totals {
  tag: string;
  /** Index in the snapshot's elements; for text, its parent's. */
  element: number;
  attributes: Attributes;
  names: Names;
  style: Style | null;
  /** The colour behind it, its own or an ancestor's. */
  background: string;
  text: string;
  /** What can be seen of it and of its descendants. */
  box: Box;
  /** Whether anything in it can be seen. */
  seen: boolean;
  /** Whether it and all that it holds flow within lines. Flex, grid and table boxes do not. */
  inline: boolean;
  inLink: boolean;
  /** What its own markup suggests, and what its ancestors' does, as bits of `HINT`. */
  hints: number;
  outerHints: number;
  parent: PageNode | null;
  children: PageNode[];
  depth: number;
  /** Its subtree is `nodes.slice(order, end)`. */
  order: number;
  end: number;
  charsBefore: number;
}

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };
const WHITE = 'rgb(255, 255, 255)';
const INLINE_DISPLAYS = new Set(['inline', 'inline-block', 'ruby', 'ruby-text']);
const NO_ATTRIBUTES: Attributes = {};

function isTransparent(colour: string): boolean {
  return colour === 'rgba(0, 0, 0, 0)' || (colour.startsWith('rgba(') && colour.endsWith(', 0)'));
}

export function hasContent(node: PageNode): boolean {
  return node.chars + node.images + node.fields > 0;
}

export function contains(outer: PageNode, inner: PageNode): boolean {
  return outer.order <= inner.order && inner.order < outer.end;
}

export function holdsTheSame(a: PageNode, b: PageNode): boolean {
  return a.chars === b.chars && a.images === b.images && a.fields === b.fields;
}

/** The outermost node that holds `node` but not `other`. */
export function branchOf(node: PageNode, other: PageNode): PageNode {
  let branch = node;
  while (branch.parent && !contains(branch.parent, other)) branch = branch.parent;
  return branch;
}

/** The node itself and its nearest ancestors, `most` in all. */
export function ancestorsOf(start: PageNode, most: number): PageNode[] {
  const nodes = [];
  for (let node: PageNode | null = start; node && nodes.length < most; node = node.parent) nodes.push(node);
  return nodes;
}

/** The first of `ancestorsOf` that passes the test. */
export function closest(start: PageNode | null, most: number, test: (node: PageNode) => unknown): PageNode | undefined {
  for (let node = start, step = 0; node && step < most; node = node.parent, step++) if (test(node)) return node;
  return undefined;
}

/** The first run of text in a node, or the node itself if it has none. */
export function firstText(top: PageNode): PageNode {
  let node = top;
  for (let next: PageNode | undefined = top; next; next = next.children.find(({ chars }) => chars > 0)) node = next;
  return node;
}

export function noTotals(): Totals {
  return { chars: 0, linkChars: 0, runs: 0, links: 0, images: 0, imageArea: 0, fields: 0, headings: 0 };
}

export function addTotals(sum: Totals, part: Totals): void {
  sum.chars += part.chars;
  sum.linkChars += part.linkChars;
  sum.runs += part.runs;
  sum.links += part.links;
  sum.images += part.images;
  sum.imageArea += part.imageArea;
  sum.fields += part.fields;
  sum.headings += part.headings;
}

export function elementNode(
  element: PageElement,
  index: number,
  names: Names,
  box: Box | null,
  parent: PageNode | null,
): PageNode {
  const { tag, attributes, layout } = element;
  const node = newNode(tag, index, attributes, layout?.style ?? null, box, parent);
  node.inline = layout ? INLINE_DISPLAYS.has(layout.style.display) : PHRASING_TAGS.has(tag);
  if (layout && !isTransparent(layout.style.backgroundColor)) node.background = layout.style.backgroundColor;
  node.names = names;
  node.hints = names.hints | hintsOfTag(tag);
  node.links = Number(tag === 'A' && attributes.href !== undefined);
  node.inLink ||= node.links > 0;
  node.headings = Number(HEADING.test(tag));
  node.fields = Number(FIELD_TAGS.has(tag) && attributes.type !== 'hidden');
  node.images = Number(MEDIA_TAGS.has(tag));
  node.imageArea = node.images * area(node.box);
  return node;
}

export function textNode({ text, parent: element }: TextRun, box: Box | null, parent: PageNode): PageNode {
  const node = newNode(TEXT, element, NO_ATTRIBUTES, parent.style, box, parent);
  node.text = text;
  node.chars = text.trim().length;
  node.linkChars = node.inLink ? node.chars : 0;
  node.runs = Number(node.chars > 0);
  return node;
}

function newNode(
  tag: string,
  element: number,
  attributes: Attributes,
  style: Style | null,
  box: Box | null,
  parent: PageNode | null,
): PageNode {
  // prettier-ignore
  return {
    tag, element, attributes, names: NO_NAMES, style, text: '', box: box ?? NOWHERE, seen: box !== null,
    inline: true, inLink: parent?.inLink ?? false, hints: 0, outerHints: parent ? inherited(parent) : 0,
    background: parent?.background ?? WHITE, parent, children: [], depth: parent ? parent.depth + 1 : 0, order: 0, end: 0, charsBefore: 0,
    chars: 0, linkChars: 0, runs: 0, links: 0, images: 0, imageArea: 0, fields: 0, headings: 0,
  };
}

/** The classes of `body` are not inherited, since `has-sidebar` there does not make everything a sidebar. */
function inherited(parent: PageNode): number {
  return parent.tag === 'BODY' || parent.tag === 'HTML' ? 0 : parent.hints | parent.outerHints;
}

/** The chain of nested nodes that have the same content as this one, outermost first. */
export function wrappersOf(node: PageNode): PageNode[] {
  const same = (other: PageNode): boolean => holdsTheSame(node, other) && other.tag !== 'BODY';
  const chain = [node];
  for (let outer = node.parent; outer && same(outer); outer = outer.parent) chain.push(outer);
  chain.reverse();
  for (let inner = node.children.find(same); inner; inner = inner.children.find(same)) chain.push(inner);
  return chain;
}
