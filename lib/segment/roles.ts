import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { measurer, PATCH_FEATURES, patchOf, share } from './features';
import type { Patch } from './features';
import { landmarkOf } from './landmarks';
import type { PageNode } from './node';
import type { Region } from './region';
import type { PageTree } from './tree';
import { BLOCK_ROLES } from './types';
import type { BlockRole } from './types';

/** One forest for each role, in the order of `BLOCK_ROLES`. */
export type RoleModel = Forest[];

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

/** `around` is the furniture that the region lies in, if any. */
export function roleOf(region: Region, patch: Patch, around: BlockRole | undefined, model: RoleModel): BlockRole {
  const chain = region.nodes.length === 1 ? wrappersOf(region.nodes[0]) : [];
  const declared = region.role ?? chain.map((node) => landmarkOf(node, patch.page)).find(Boolean);
  if (declared) return declared;
  if (patch.fields >= 2 && patch.chars < 120 * patch.fields && patch.links < patch.fields) return 'form';
  const row = roleRow(patch);
  const chances = BLOCK_ROLES.map((role, at) => (isPossible(role, patch, around) ? predictForest(model[at], row) : 0));
  return BLOCK_ROLES[chances.indexOf(Math.max(...chances))];
}

/** The labelled pages are short and old. These rules keep the model within reason on long, modern ones. */
function isPossible(role: BlockRole, patch: Patch, around: BlockRole | undefined): boolean {
  const { box, page, fields, links } = patch;
  if (role === 'header') return box.y < 300 && (!around || around === role);
  if (role === 'footer') return box.y > page.height * 0.25 && (!around || around === role);
  if (role === 'main') return !around || around === 'sidebar';
  if (role === 'form') return fields > 0;
  if (role === 'list') return links > 1;
  return true;
}

/** Rises with the block's share of the page's text and area, and falls with its distance from the top. */
export function importanceOf({ box, chars, page }: Patch, role: BlockRole, around: BlockRole | undefined): number {
  const size = (share(chars, page.root.chars) + (box.width * box.height) / (page.width * page.height)) / 2;
  const position = 1 - (0.3 * box.y) / page.height;
  const interest = Math.min(INTEREST[role], INTEREST[around ?? role]);
  return Math.round(100 * interest * position * (0.35 + 0.65 * Math.min(Math.sqrt(2 * size), 1))) / 100;
}
