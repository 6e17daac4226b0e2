import { share } from './features';
import type { Patch } from './features';
import type { BlockRole } from './types';

/** How much a reader cares for each role, all else being equal. */
const INTEREST: Record<BlockRole, number> = {
  main: 1,
  list: 0.7,
  other: 0.6,
  form: 0.4,
  header: 0.3,
  navigation: 0.3,
  sidebar: 0.3,
  footer: 0.15,
  advert: 0.05,
};

/** Rises with the block's share of the page's text and area, and falls with its distance from the top. */
export function importanceOf({ box, chars, page }: Patch, role: BlockRole, within: BlockRole | undefined): number {
  const size = (share(chars, page.root.chars) + (box.width * box.height) / (page.width * page.height)) / 2;
  const position = 1 - (0.3 * box.y) / page.height;
  const interest = Math.min(INTEREST[role], INTEREST[within ?? role]);
  return Math.round(100 * interest * position * (0.35 + 0.65 * Math.min(Math.sqrt(2 * size), 1))) / 100;
}
