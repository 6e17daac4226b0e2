import type { Snapshot } from '@/lib/snapshot';
import { segmentWith } from './blocks';
import { compareWith } from './changes';
import type { Block, Comparison, SegmentOptions } from './types';
import blockModel from './weights/blocks.json';

export { sliceIntoZones } from './small-screen';
export { markTemplate } from './template';
export * from './extract';
export * from './types';

export function segment(snapshot: Snapshot, options: SegmentOptions = {}): Block[] {
  return segmentWith(blockModel, snapshot, options).blocks;
}

export function compareCaptures(before: Snapshot, after: Snapshot): Comparison {
  return compareWith(blockModel, before, after);
}
