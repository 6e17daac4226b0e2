import { area } from '@/lib/snapshot';
import type { PageNode } from './node';
import { MEDIA_TAGS, TEXT } from './tags';
import type { PageTree } from './tree';

/** A run of text, a picture or a field: the things that two pages can have in common. */
export interface Leaf {
  node: PageNode;
  /** The last few tags that lead to it. */
  path: string;
  content: string;
  /** In characters; a picture counts for as many as would cover it, up to a paragraph. */
  weight: number;
}

const PATH_TAGS = 3;
const PIXELS_PER_CHAR = 400;
const HEAVIEST_PICTURE = 200;

export function leavesOf({ nodes }: PageTree): Leaf[] {
  return nodes.flatMap((node) => {
    if (node.tag === TEXT) return { node, path: pathTo(node), content: node.text.trim(), weight: node.chars };
    if (node.children.length > 0 || (!MEDIA_TAGS.has(node.tag) && node.fields === 0)) return [];
    const { src, alt, name, 'aria-label': label } = node.attributes;
    // A query on a picture's address mostly defeats caches.
    const content = `<${node.tag} ${src?.split('?')[0] ?? ''} ${alt ?? name ?? label ?? ''}>`;
    const weight = Math.min(Math.ceil(area(node.box) / PIXELS_PER_CHAR), HEAVIEST_PICTURE);
    return { node, path: pathTo(node), content, weight };
  });
}

/** Inline tags are left out, since a menu marks the current page's entry with others. */
function pathTo(leaf: PageNode): string {
  const tags = [];
  for (let node = leaf.parent, steps = 0; node && tags.length < PATH_TAGS && steps < 12; node = node.parent, steps++) {
    if (!node.inline) tags.push(node.tag);
  }
  return tags.join('<');
}

export function weightOf(leaves: Leaf[]): number {
  return leaves.reduce((sum, { weight }) => sum + weight, 0);
}
