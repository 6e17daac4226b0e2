// What stands among a page's words, but is not read as one of them.
import { intersect } from '@/lib/snapshot';
import { closest, type PageNode } from '../node';
import { PHRASING_TAGS, tagSet, TEXT } from '../tags';
import { textIn, type PageTree } from '../tree';

const SHORT_CHARS = 40;
/** Hidden text that is longer than this, and is no tooltip, is the rest of its paragraph. */
const ASIDE_CHARS = 120;
const TITLE_TAGS = tagSet('H1 H2 H3 H4 H5 H6 DT CAPTION FIGCAPTION');
const TOOLTIP = /tooltip|popover|\btip\b/i;
const FOR_SCREEN_READERS = /\b(sr-only|visually-?hidden|screen-?reader(-text|-only)?)\b/i;
const REST_OF_TEXT = /more|\brest\b|full|expand|spoiler/i;
const ICON_FONT = /material[ -](icons|symbols)/i;
const PERMALINK_SIGN = /^[\s\u200b]*(([¶§#🔗⚓\p{Co}]\ufe0f?|link)\s*)?$/u;
const PRICE = /^\s*(\p{Sc}\s?[\d.,]+|[\d.,]+\s?\p{Sc})\s*$/u;

/** Whether the page hides the node itself. One that is only scrolled or cut out of sight is not hidden. */
export function isHidden({ seen, style, parent }: PageNode): boolean {
  if (seen || !parent?.seen) return false;
  return !style || style.visibility !== 'visible' || style.opacity === 0 || style.position === 'absolute';
}

export function isButton({ tag, attributes }: PageNode): boolean {
  return tag === 'BUTTON' || attributes.role === 'button';
}

/** Tooltips, the names of icons, a heading's permalink and "edit", what is hidden within a sentence, and invisible type. */
export function isOrnament(tree: PageTree, node: PageNode): boolean {
  if (node.chars === 0 || !node.parent) return false;
  if (node.tag === TEXT) return node.style?.fontSize === 0;
  if (blendsIn(tree, node)) return true;
  const names = node.names.text;
  if (node.tag === 'RP' || node.attributes.role === 'tooltip') return true;
  if (node.chars <= SHORT_CHARS) {
    const text = textIn(tree, node);
    if (isPriceInPieces(tree, node)) return true;
    if (isPriceInPieces(tree, tree.nodes[node.end]) && PRICE.test(text)) return false;
    if (isIcon(node, names, text) || isHeadingWidget(node, names, text)) return true;
  }
  const isInSentence = PHRASING_TAGS.has(node.tag) && node.parent.chars > node.chars;
  if (!isInSentence) return false;
  if (node.chars <= SHORT_CHARS && FOR_SCREEN_READERS.test(names)) return true;
  return isHidden(node) && (TOOLTIP.test(names) || (node.chars < ASIDE_CHARS && !REST_OF_TEXT.test(names)));
}

/** Text in the colour of its background, amid text that can be read. Over a picture, it may well show. */
function blendsIn({ nodes }: PageTree, node: PageNode): boolean {
  const isBlended = ({ style, background }: PageNode): boolean => style?.color === background;
  if (!node.seen || !isBlended(node) || isBlended(node.parent!) || node.parent!.chars < 2 * node.chars) return false;
  // A button's colour may be that of a `::before`, which a snapshot lacks.
  if (node.chars <= SHORT_CHARS || !nodes.slice(node.order, node.end).every(isBlended)) return false;
  const paints = (other: PageNode): boolean =>
    (other.children.length === 0 && other.images > 0) ||
    (other.style?.backgroundImage ?? 'none') !== 'none' ||
    other.background !== node.background;
  const isBehind = (other: PageNode): boolean => other.seen && paints(other) && intersect(other.box, node.box) !== null;
  return (
    !nodes.slice(node.parent!.order, node.parent!.end).some(isBehind) &&
    !closest(node, 50, (outer) => outer.style && outer.style.backgroundImage !== 'none')
  );
}

/** Shops show a price in pieces of different sizes, and give it whole just before, for screen readers. */
function isPriceInPieces(tree: PageTree, node: PageNode | undefined): boolean {
  if (node?.attributes['aria-hidden'] !== 'true') return false;
  const whole = tree.nodes[node.order - 1];
  return node.runs > 1 && whole.parent?.parent === node.parent && PRICE.test(whole.text);
}

function isIcon({ style, attributes }: PageNode, names: string, text: string): boolean {
  if (!/^\s*([a-z\d]+(_[a-z\d]+)*|\p{Co}+)\s*$/u.test(text)) return false;
  const isNamedIcon = attributes['aria-hidden'] === 'true' && /icon/i.test(names);
  return isNamedIcon || ICON_FONT.test(`${names} ${style?.fontFamily}`) || /\p{Co}/u.test(text);
}

function isHeadingWidget(node: PageNode, names: string, text: string): boolean {
  if (/edit-?section/.test(names)) return true;
  const heading = closest(node.parent, 3, ({ tag }) => TITLE_TAGS.has(tag));
  const isPermalink =
    node.attributes.href?.includes('#') && (heading || /anchor|(perma|header|hash)-?link/i.test(names));
  if (isPermalink && PERMALINK_SIGN.test(text) && node.parent!.chars > node.chars) return true;
  if (!heading || heading.chars - node.chars < 2) return false;
  const isBracketedLink = node.links > 0 && /^\s*\[\P{N}+\]\s*$/u.test(text);
  return (
    isBracketedLink || (isButton(node) && node.chars < heading.chars / 2 && node.charsBefore > heading.charsBefore)
  );
}
