import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { measurer, PATCH_FEATURES, patchOf, share } from './features';
import type { Patch } from './features';
import type { PageNode } from './node';
import type { Region } from './region';
import type { PageTree } from './tree';
import { BLOCK_ROLES } from './types';
import type { BlockRole } from './types';

/** One forest for each role, in the order of `BLOCK_ROLES`. */
export type RoleModel = Forest[];

const LANDMARKS: Record<string, BlockRole> = {
  HEADER: 'header',
  banner: 'header',
  NAV: 'navigation',
  navigation: 'navigation',
  MAIN: 'main',
  main: 'main',
  ASIDE: 'sidebar',
  complementary: 'sidebar',
  FOOTER: 'footer',
  contentinfo: 'footer',
  search: 'form',
};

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

export const roleRow = measurer(PATCH_FEATURES);

/** The node, with the elements that wrap only it and those that are all it holds. */
export function wrappersOf(node: PageNode): PageNode[] {
  const same = (other: PageNode): boolean =>
    other.chars === node.chars && other.images === node.images && other.fields === node.fields && other.tag !== 'BODY';
  const chain = [node];
  for (let outer = node.parent; outer && same(outer); outer = outer.parent) chain.push(outer);
  chain.reverse();
  for (let inner = node.children.find(same); inner; inner = inner.children.find(same)) chain.push(inner);
  return chain;
}

export function regionPatch({ nodes, box }: Region, page: PageTree): Patch {
  const chain = nodes.length === 1 ? wrappersOf(nodes[0]) : [];
  const hints = chain.reduce((all, node) => all | node.hints, 0);
  return patchOf(chain.length > 0 ? [chain[0]] : nodes, box, hints, page);
}

/** What the markup declares, where the element's place bears it out: cards have headers and footers too. */
export function landmarkOf(node: PageNode, page: PageTree): BlockRole | undefined {
  const { role = '' } = node.attributes;
  const landmark = Object.hasOwn(LANDMARKS, role) ? LANDMARKS[role] : LANDMARKS[node.tag];
  const { y, width, height } = node.box;
  const wide = width > page.width / 2;
  if (landmark === 'header' && !(wide && y < 150)) return undefined;
  if (landmark === 'footer' && !(wide && node.charsBefore + node.chars > page.root.chars * 0.85)) return undefined;
  if (landmark === 'sidebar' && wide) return undefined;
  return landmark !== 'main' && wide && height > page.height * 0.7 ? undefined : landmark;
}

export function roleOf(region: Region, patch: Patch, model: RoleModel): BlockRole {
  const chain = region.nodes.length === 1 ? wrappersOf(region.nodes[0]) : [];
  const declared = region.role ?? chain.map((node) => landmarkOf(node, patch.page)).find(Boolean);
  if (declared) return declared;
  const row = roleRow(patch);
  const chances = model.map((forest) => predictForest(forest, row));
  return BLOCK_ROLES[chances.indexOf(Math.max(...chances))];
}

/** Rises with the block's share of the page's text and area, and falls with its distance from the top. */
export function importanceOf({ box, chars, page }: Patch, role: BlockRole, around: BlockRole[]): number {
  const size = (share(chars, page.root.chars) + (box.width * box.height) / (page.width * page.height)) / 2;
  const position = 1 - (0.3 * box.y) / page.height;
  const interest = Math.min(INTEREST[role], ...around.map((outer) => INTEREST[outer]));
  return Math.round(100 * interest * position * (0.35 + 0.65 * Math.min(Math.sqrt(2 * size), 1))) / 100;
}
