import { UserError } from '@/lib/errors';
import type { Forest } from '@/lib/learn/trees';
import type { Snapshot } from '@/lib/snapshot';
import { importanceOf } from './importance';
import { blockFusion } from './methods/block-fusion';
import { blockOMatic } from './methods/block-o-matic';
import { learned } from './methods/learned';
import { pagelets } from './methods/pagelets';
import { regions } from './methods/regions';
import { repetition } from './methods/repetition';
import { tagBlocks } from './methods/tag-blocks';
import { vips } from './methods/vips';
import type { PageNode } from './node';
import { findListings } from './records';
import type { Region } from './region';
import { recordRoles, regionPatch, roleOf, settingOf } from './roles';
import type { RoleModel } from './roles';
import { visibleTree } from './tree';
import type { PageTree } from './tree';
import { SEGMENTERS } from './types';
import type { Block, BlockRole, Segmenter, SegmentOptions } from './types';

export interface BlockModel {
  blocks: Forest;
  roles: RoleModel;
}

export interface Segmented {
  tree: PageTree;
  /** `blocks[i]` describes `regions[i]`. */
  regions: Region[];
  blocks: Block[];
}

const EXCERPT_CHARS = 120;

export function segmentWith(model: BlockModel, snapshot: Snapshot, options: SegmentOptions = {}): Segmented {
  const { method = 'learned', granularity } = checked(options);
  const tree = visibleTree(snapshot);
  const listings = findListings(tree);
  const methods: Record<Segmenter, () => Region[]> = {
    learned: () => learned(tree, model.blocks, listings, granularity),
    pagelets: () => pagelets(tree, granularity),
    'tag-blocks': () => tagBlocks(tree, granularity),
    repetition: () => repetition(tree),
    regions: () => regions(tree),
    vips: () => vips(tree, granularity),
    'block-fusion': () => blockFusion(tree, 'plain', granularity),
    'block-fusion-smoothed': () => blockFusion(tree, 'smoothed', granularity),
    'block-fusion-rules': () => blockFusion(tree, 'rules', granularity),
    'block-o-matic': () => blockOMatic(tree, granularity),
  };
  const found = methods[method]();
  return { tree, regions: found, blocks: describeRegions(found, tree, listings, model.roles) };
}

function checked(options: SegmentOptions): SegmentOptions {
  const { method, granularity } = options;
  if (method !== undefined && !SEGMENTERS.includes(method)) {
    throw new UserError('invalid', `There is no such method. Choose one of ${SEGMENTERS.join(', ')}.`);
  }
  if (granularity !== undefined && !(Number.isInteger(granularity) && granularity >= 1 && granularity <= 10)) {
    throw new UserError('invalid', 'The granularity must be a whole number from 1 to 10.');
  }
  return options;
}

export function describeRegions(found: Region[], tree: PageTree, listings: PageNode[][], model: RoleModel): Block[] {
  const records = recordRoles(listings, tree);
  const indexes = new Map(found.map((region, index) => [region, index]));
  const blocks: Block[] = [];
  const settings: (BlockRole | undefined)[] = [];
  for (const region of found) {
    const parent = region.parent && indexes.get(region.parent)!;
    const within = parent === null ? undefined : settings[parent];
    const patch = regionPatch(region, tree);
    const recordRole = region.nodes.length === 1 ? records.get(region.nodes[0]) : undefined;
    const role = recordRole ?? roleOf(region, patch, within, model);
    settings.push(settingOf(role, within));
    blocks.push({
      ...region.box,
      role,
      parent,
      importance: importanceOf(patch, role, within),
      record: recordRole !== undefined,
      text: excerpt(region.nodes, tree),
    });
  }
  return blocks;
}

export function excerpt(tops: PageNode[], { nodes }: PageTree): string {
  let text = '';
  for (const top of tops) {
    for (let at = top.order; at < top.end && text.length <= 2 * EXCERPT_CHARS; at++) {
      const words = (nodes[at].text || (top.chars === 0 ? (nodes[at].attributes.alt ?? '') : '')).trim();
      if (words) text += /^[,.;:!?)]/.test(words) ? words : ` ${words}`;
    }
  }
  const tidy = text.replace(/\s+/g, ' ').trim();
  const letters = [...tidy.slice(0, 4 * EXCERPT_CHARS)];
  return letters.length > EXCERPT_CHARS ? `${letters.slice(0, EXCERPT_CHARS - 1).join('')}…` : letters.join('');
}
