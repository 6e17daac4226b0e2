import { encloses, union, visibleBoxes } from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { namesIn, NO_NAMES, type Names } from './hints';
import { addTotals, elementNode, textNode } from './node';
import type { PageNode } from './node';
import { FIELD_TAGS, TEXT, UNREAD_TAGS } from './tags';

/** `nodes` is in document order, so that code can loop over it, where recursion would overflow on a deep page. */
export interface PageTree {
  width: number;
  height: number;
  root: PageNode;
  nodes: PageNode[];
}

/** Shared by all the trees of one page. */
const knownNames = new WeakMap<Snapshot, Map<string, Names>>();

/** What a person can see of a page. */
export function visibleTree(snapshot: Snapshot): PageTree {
  return treeOf(snapshot, isVisible);
}

/** The same with its spaces, line breaks and rules, which may have no area. */
export function spacedTree(snapshot: Snapshot): PageTree {
  const isSpacing = ({ tag, chars, style, parent }: PageNode): boolean =>
    (tag === TEXT ? chars === 0 : (tag === 'BR' || tag === 'HR') && style !== null) && parent!.seen;
  return treeOf(snapshot, (node) => isVisible(node) || isSpacing(node));
}

function isVisible({ seen, tag, chars }: PageNode): boolean {
  return seen && (tag !== TEXT || chars > 0);
}

/** The whole page, with its hidden parts and white space. */
export function wholeTree(snapshot: Snapshot): PageTree {
  return treeOf(snapshot, () => true);
}

/** Visits the nodes below `top` in order, and goes inside those for which `visit` returns true. */
export function descend({ nodes }: PageTree, top: PageNode, visit: (node: PageNode) => boolean): void {
  for (let at = top.order + 1; at < top.end;) at = visit(nodes[at]) ? at + 1 : nodes[at].end;
}

function treeOf(snapshot: Snapshot, keep: (node: PageNode) => boolean): PageTree {
  const { width, height } = snapshot;
  const root = elementNode({ tag: '#page', parent: -1, attributes: {}, layout: null }, -1, NO_NAMES, null, null);
  const kept: PageNode[] = [];
  for (const node of listNodes(snapshot, root).reverse()) {
    if (!keep(node)) continue;
    addToParent(node, node.parent ?? root);
    kept.push(node);
  }
  Object.assign(root, { box: { x: 0, y: 0, width, height }, seen: true });

  const nodes = [root];
  let chars = 0;
  for (const node of kept.reverse()) {
    node.order = nodes.push(node) - 1;
    node.parent?.children.push(node);
    node.charsBefore = chars;
    if (node.tag === TEXT) chars += node.chars;
  }
  for (let at = nodes.length - 1; at >= 0; at--) {
    const { children } = nodes[at];
    nodes[at].end = children.length > 0 ? children[children.length - 1].end : at + 1;
  }
  return { width, height, root, nodes };
}

function listNodes(snapshot: Snapshot, root: PageNode): PageNode[] {
  const { elements, texts } = snapshot;
  const visible = visibleBoxes(snapshot);
  if (!knownNames.has(snapshot)) knownNames.set(snapshot, new Map());
  const known = knownNames.get(snapshot)!;
  const nodes: PageNode[] = [];
  const holders = new Array<PageNode | undefined>(elements.length);
  for (let index = 0, run = 0; index <= elements.length; index++) {
    for (; run < texts.length && texts[run].elementsBefore <= index; run++) {
      const parent = holders[texts[run].parent];
      if (parent) nodes.push(textNode(texts[run], visible.texts[run], parent));
    }
    const element = elements.at(index);
    const parent = element && (element.parent < 0 ? root : holders[element.parent]);
    if (!parent || UNREAD_TAGS.has(element.tag)) continue;
    const node = elementNode(element, index, namesIn(element.attributes, known), visible.elements[index], parent);
    nodes.push(node);
    if (!FIELD_TAGS.has(node.tag) && node.tag !== 'SVG') holders[index] = node;
  }
  return nodes;
}

function addToParent(node: PageNode, parent: PageNode): void {
  addTotals(parent, node);
  parent.inline &&= node.inline;
  if (!node.seen) return;
  // A fixed child may be anywhere on the page, so it does not stretch its parent's box.
  if (!parent.seen) parent.box = node.box;
  else if (node.style?.position !== 'fixed' && !encloses(parent.box, node.box))
    parent.box = union(parent.box, node.box);
  parent.seen = true;
}

/** All the text within a node, as it is written. */
export function textIn({ nodes }: PageTree, { order, end }: PageNode): string {
  let text = '';
  for (let at = order; at < end; at++) text += nodes[at].text;
  return text;
}
