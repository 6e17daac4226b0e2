// Reads HTML into a snapshot's elements and text runs.
import { html as spec, type DefaultTreeAdapterTypes } from 'parse5';
import {
  cut,
  JSON_LD_CHARS,
  KEPT_ATTRIBUTES,
  keptAttributes,
  LANGUAGE_CHARS,
  metaOf,
  TITLE_CHARS,
  valueIn,
} from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { parseDocument, type ParsedDocument } from './document';
import { collapseSpaces } from './flow';
import { isBlockTag } from './styles';

type Node = DefaultTreeAdapterTypes.ChildNode;
type Tree = Pick<Snapshot, 'title' | 'language' | 'meta' | 'jsonLd' | 'elements' | 'texts'>;

/** What these hold is no part of the page where scripts run. */
export const OPAQUE_TAGS = new Set(['NOSCRIPT', 'TEMPLATE', 'IFRAME', 'NOFRAMES', 'NOEMBED', 'STYLE', 'SCRIPT']);
/** V8 keeps one copy of each property's name, and compares those at once. So each tag's name passes through one. */
const UPPER_CASE: Record<string, string | undefined> = Object.create(null);
for (const name of Object.values(spec.TAG_NAMES)) [UPPER_CASE[name]] = Object.keys({ [name.toUpperCase()]: true });

const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(left|top)\s*:\s*-\d{4}/i;
/** On an element with others inside, this only closes the gaps between them, and they have sizes of their own. */
const NO_FONT_SIZE = /font-size\s*:\s*0(?![.\d])/i;
const SHADOW_ROOT = ['shadowrootmode', 'shadowmode'];
const READ_ATTRIBUTES = new Set([
  ...KEPT_ATTRIBUTES,
  ...SHADOW_ROOT,
  ...'style lang xml:lang property http-equiv'.split(' '),
]);

export function parseHtml(html: string, maxElements = 60_000): Tree & Pick<ParsedDocument, 'isCut'> {
  const { document, isCut } = parseDocument(html, READ_ATTRIBUTES, maxElements);
  return { ...treeOf(document), isCut };
}

export function treeOf(document: ParsedDocument['document']): Tree {
  const tree: Tree = { title: '', language: '', meta: [], jsonLd: [], elements: [], texts: [] };
  addAll(tree, document.childNodes, -1, false);
  return tree;
}

function addAll(tree: Tree, nodes: Node[], parent: number, inPre: boolean): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    if ('tagName' in node) addElement(tree, node, parent, inPre);
    else if ('value' in node && (inPre || /\S/.test(node.value) || partsWords(tree, nodes[at - 1], nodes[at + 1]))) {
      const text = inPre ? node.value : collapseSpaces(node.value);
      tree.texts.push({ parent, elementsBefore: tree.elements.length, text, layout: null });
    }
  }
}

/** Most white space between tags is only indentation. */
function partsWords({ texts }: Tree, ...neighbours: (Node | undefined)[]): boolean {
  if (texts.at(-1)?.text.endsWith(' ') ?? true) return false;
  return !neighbours.some((node) => node && isBlockTag(node.nodeName));
}

function addElement(tree: Tree, node: DefaultTreeAdapterTypes.Element, parent: number, inPre: boolean): void {
  const tag = UPPER_CASE[node.tagName] ?? node.tagName.toUpperCase();
  const all = node.attrs;
  if ('content' in node && SHADOW_ROOT.some((name) => valueIn(all, name) !== undefined))
    return addAll(tree, (node as DefaultTreeAdapterTypes.Template).content.childNodes, parent, inPre);

  const attributes = keptAttributes(tag, all);
  const style = valueIn(all, 'style');
  if (style && (HIDING_STYLE.test(style) || (NO_FONT_SIZE.test(style) && textOf(node) && node.childNodes.length === 1)))
    attributes.hidden = '';
  const index = tree.elements.push({ tag, parent, attributes, layout: null }) - 1;
  if (!OPAQUE_TAGS.has(tag)) addAll(tree, node.childNodes, index, inPre || tag === 'PRE');

  if (parent < 0) tree.language = cut((valueIn(all, 'lang') ?? valueIn(all, 'xml:lang') ?? '').trim(), LANGUAGE_CHARS);
  else if (tag === 'META') tree.meta.push(...metaOf(all));
  // A drawing may have a title too.
  else if (tag === 'TITLE' && node.namespaceURI.endsWith('xhtml'))
    tree.title ||= cut(textOf(node).replace(/\s+/g, ' ').trim(), TITLE_CHARS);
  else if (tag === 'SCRIPT' && /ld\+json/i.test(attributes.type ?? '')) {
    const json = textOf(node);
    if (json && json.length <= JSON_LD_CHARS) tree.jsonLd.push(json.trim());
  }
}

/** The text that an element starts with. */
function textOf({ childNodes: [text] }: DefaultTreeAdapterTypes.Element): string {
  return text && 'value' in text ? text.value : '';
}
