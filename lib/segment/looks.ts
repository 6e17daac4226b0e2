import type { PageNode } from './node';
import { TEXT } from './tags';

/** Whether the node paints a background that sets it off from what is behind it. */
export function hasOwnBackground(node: PageNode): boolean {
  if (node.tag === TEXT) return false;
  return node.background !== node.parent?.background || (node.style?.backgroundImage ?? 'none') !== 'none';
}

export function borderCount({ style, tag }: PageNode): number {
  return tag === TEXT || !style ? 0 : style.borderWidths.filter((width) => width > 0).length;
}
