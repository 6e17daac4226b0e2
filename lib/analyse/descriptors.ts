// Which descriptors each method reads, and how a page gets them.
import { anglogramOf, describeAnglogram, describeLook, DESCRIPTOR_VERSIONS } from '@/lib/describe';
import { itemsByRole, lookOf, ROLE_NAMES, ROLES } from '@/lib/describe';
import type { DescriptorKind, Look } from '@/lib/describe';
import { UserError } from '@/lib/errors';
import { sum } from '@/lib/learn';
import { area } from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { PAPER_DEFAULTS } from './types';
import type { DescriptorKey, Descriptors, Grid, Histograms, Recipe } from './types';

function keyOf(kind: DescriptorKind, parameters = ''): DescriptorKey {
  return { kind, version: DESCRIPTOR_VERSIONS[kind], parameters };
}

/** What the neighbour index reads. */
export const LAYOUT_KEY = keyOf('layout');

export function descriptorKeys({ method, paper }: Recipe): DescriptorKey[] {
  if (method === 'paper') return [keyOf('anglogram', `${paper.grid.columns}x${paper.grid.rows}`)];
  return [LAYOUT_KEY, keyOf('patterns'), ...(method === 'full' ? [keyOf('words')] : [])];
}

/** Enough for every method at its default options, and for grouping by template. */
export const DEFAULT_KEYS = [
  ...descriptorKeys({ method: 'paper', paper: PAPER_DEFAULTS }),
  ...descriptorKeys({ method: 'full', paper: PAPER_DEFAULTS }),
  keyOf('template'),
];

/** Whether this version of Pagekin still makes descriptors under the key. */
function isCurrentKey({ kind, version }: DescriptorKey): boolean {
  return DESCRIPTOR_VERSIONS[kind as DescriptorKind] === version;
}

export function describePage(snapshot: Snapshot, keys: DescriptorKey[]): Descriptors {
  let look: Look | undefined;
  const describe = (key: DescriptorKey): Uint8Array => {
    if (!isCurrentKey(key)) {
      throw new UserError('conflict', `Version ${key.version} of the ${key.kind} descriptor is out of date. Retrain.`);
    }
    const kind = key.kind as DescriptorKind;
    return kind === 'anglogram'
      ? describeAnglogram(snapshot, gridOf(key))
      : describeLook((look ??= lookOf(snapshot)), kind);
  };
  return Object.fromEntries(keys.map((key) => [key.kind, describe(key)]));
}

function gridOf({ parameters }: DescriptorKey): Grid {
  const [columns, rows] = parameters.split('x').map(Number);
  return { columns, rows };
}

export function histogramsOf(snapshot: Snapshot, grid: Grid): Histograms {
  const byRole = itemsByRole(lookOf(snapshot));
  const shares = ROLES.map((role): [string, number] => [
    ROLE_NAMES[role][1],
    Math.min(1, sum(byRole[role].map(({ box }) => area(box))) / (snapshot.width * snapshot.height)),
  ]);
  const histograms = Object.entries(anglogramOf(snapshot, grid));
  return {
    anglogram: Object.fromEntries(histograms.filter(([, counts]) => sum(counts) > 0)),
    roles: Object.fromEntries(shares.filter(([, share]) => share > 0)),
  };
}
