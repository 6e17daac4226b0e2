// The smallest things that two captures are compared by: runs of text, pictures and fields.
import { ATTRIBUTE_CHARS, cut, type Snapshot } from '@/lib/snapshot';
import { leafOf, leavesOf } from '../leaves';
import type { Leaf } from '../leaves';
import type { PageNode } from '../node';
import { MEDIA_TAGS, TEXT } from '../tags';
import type { PageTree } from '../tree';
import { pictureIdentity } from './picture-identity';

export interface Piece extends Leaf {
  /** What a picture's `alt`, or a field's name, calls it. Empty for text. */
  caption: string;
  /** Equal for equal pictures. Empty for text and plain fields. */
  picture: string;
  /** Its type and colours. What a snapshot of version 1 lacks is on a second line. */
  appearance: string;
}

const TRACKING_PIXEL_PX = 2;

/** Lines drawn by an ancestor do not reach into these. */
const OWN_LINES = { display: /^inline-/, position: /^(absolute|fixed)$/ };

/**
 * In document order. Without `detailed`, only what a snapshot of version 1 holds is read, so that such a snapshot can
 * be compared with a newer one.
 */
export function piecesOf(snapshot: Snapshot, tree: PageTree, detailed: boolean): Piece[] {
  const leaves = new Map(leavesOf(tree).map((leaf) => [leaf.node, leaf]));
  const lines = textLines(tree);
  return tree.nodes.flatMap((node) => {
    const pictures = picturesOf(node, snapshot, detailed);
    // A background picture is a piece too, though its element holds others.
    const leaf = leaves.get(node) ?? (detailed && pictures.length > 0 ? leafOf(node) : null);
    if (!leaf || isTrackingPixel(node)) return [];
    const { style, attributes, background, tag } = node;
    const caption = leaves.has(node) ? (attributes.alt ?? attributes.name ?? attributes['aria-label'] ?? '') : '';
    const picture = pictures.map(pictureIdentity).join(' ') || (MEDIA_TAGS.has(tag) ? tag : '');
    const details = detailed && !picture ? [typefaceOf(node), style?.fontStyle, lines[node.order]] : [];
    const appearance = `${[style?.fontSize, style?.fontWeight, style?.color, background].join(' ')}\n${details.join(' ')}`;
    const content = tag === TEXT ? leaf.content : `<${picture || tag} ${caption}>`;
    return { ...leaf, content, caption, picture, appearance };
  });
}

function picturesOf(
  { tag, element, attributes, style }: PageNode,
  { elements }: Snapshot,
  detailed: boolean,
): string[] {
  if (tag === TEXT || style?.visibility !== 'visible') return [];
  // An older capture has no more of it.
  const sources = attributes.src ? [cut(attributes.src, ATTRIBUTE_CHARS)] : [];
  // The query of an advert's or a widget's frame is new on every visit.
  if (tag === 'IFRAME') return sources.map((source) => source.split('?', 1)[0]);
  return (detailed ? elements[element].pictures : undefined) ?? sources;
}

/** Nobody sees one, and its address is new on every visit. */
function isTrackingPixel({ tag, box }: PageNode): boolean {
  return MEDIA_TAGS.has(tag) && box.width <= TRACKING_PIXEL_PX && box.height <= TRACKING_PIXEL_PX;
}

/** Some build tools end a font's name with a hash, which changes while the font does not. */
function typefaceOf({ style }: PageNode): string {
  return (style?.fontFamily ?? '').toLowerCase().replace(/["']|_[\da-f]{6,}\b/g, '');
}

/** For each node, the lines (`underline`, `line-through`) that it and its ancestors draw across its text. */
function textLines({ nodes }: PageTree): string[] {
  const lines: string[] = [];
  for (const { order, parent, style, tag } of nodes) {
    const isApart =
      tag !== TEXT && style && (OWN_LINES.display.test(style.display) || OWN_LINES.position.test(style.position));
    const outer = parent && !isApart ? lines[parent.order] : '';
    const own = style?.textDecorationLine ?? 'none';
    lines[order] = own === 'none' ? outer : [...new Set(`${outer} ${own}`.trim().split(' '))].sort().join(' ');
  }
  return lines;
}
