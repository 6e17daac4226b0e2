import { describePage } from '@/lib/analyse';
import type { DescriptorKey, Descriptors } from '@/lib/analyse/types';
import { chunks, toBytes, type Db, type Prisma, type Tx } from '@/lib/db';
import { decodeSnapshot, type Snapshot } from '@/lib/snapshot';
import { found } from '../curation/lookup';

const CAPTURES_PER_READ = 200;

export function descriptorRows(
  captureId: string,
  keys: DescriptorKey[],
  descriptors: Descriptors,
): Prisma.DescriptorCreateManyInput[] {
  return keys.map(({ kind, version, parameters }) => ({
    captureId,
    kind,
    version,
    parameters,
    bytes: toBytes(descriptors[kind]),
  }));
}

export async function loadSnapshot(tx: Tx, captureId: string): Promise<Snapshot> {
  return decodeSnapshot(found(await tx.snapshot.findUnique({ where: { captureId } }), 'snapshot').bytes);
}

/**
 * Adds their descriptors to items whose id is a capture's. Those not stored yet are computed from
 * snapshots and stored, for up to `describeAtMost` items; the rest are left out.
 */
export async function withDescriptors<T extends { id: string }>(
  db: Db,
  items: T[],
  keys: DescriptorKey[],
  describeAtMost: number = Infinity,
): Promise<(T & { descriptors: Descriptors })[]> {
  const stored = new Map<string, Descriptors>(items.map(({ id }) => [id, {}]));
  const anyKey = keys.map(({ kind, version, parameters }) => ({ kind, version, parameters }));
  for (const ids of chunks([...stored.keys()], CAPTURES_PER_READ)) {
    const rows = await db.descriptor.findMany({ where: { captureId: { in: ids }, OR: anyKey } });
    for (const { captureId, kind, bytes } of rows) stored.get(captureId)![kind] = bytes;
  }

  const isWhole = ({ id }: T): boolean => keys.every(({ kind }) => kind in stored.get(id)!);
  const lacking = items.filter((item) => !isWhole(item));
  // Items come in runs of one category, so a share of them is taken from all along the list.
  const step = Math.max(1, Math.ceil(lacking.length / describeAtMost));
  for (const { id } of lacking.filter((_, index) => index % step === 0)) {
    stored.set(id, (await describeAgain(db, id, keys)) ?? {});
  }
  return items.filter(isWhole).map((item) => ({ ...item, descriptors: stored.get(item.id)! }));
}

/** Null when the capture has been deleted meanwhile. */
export async function describeAgain(db: Db, captureId: string, keys: DescriptorKey[]): Promise<Descriptors | null> {
  const row = await db.snapshot.findUnique({ where: { captureId } });
  if (!row) return null;
  const descriptors = describePage(decodeSnapshot(row.bytes), keys);
  await db.descriptor.createMany({ data: descriptorRows(captureId, keys, descriptors), skipDuplicates: true });
  return descriptors;
}
