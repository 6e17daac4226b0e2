import { need, type Actor } from '@/lib/auth/actor';
import { originsReached } from '@/lib/credentials';
import { now, newId, refuseIfStale, type Db, type Rows, type Tx } from '@/lib/db';
import { leaveTombstone, refuseIfDeleted } from '@/lib/db/tombstones';
import { UserError } from '@/lib/errors';
import { parsePageUrl } from '@/lib/formats/urls';
import { SavedAccess, type LapsedAccess, type NewSavedAccess } from '@/lib/schemas';
import { lapsedAccess, sealAccess } from '@/lib/store/access';
import { found } from '@/lib/store/lookup';

export async function listSavedAccess(db: Db, actor: Actor): Promise<{ items: SavedAccess[]; lapsed: LapsedAccess[] }> {
  need(actor, 'curator');
  const rows = await db.access.findMany({ where: { savedFor: { not: null } }, orderBy: { origin: 'asc' } });
  return { items: rows.map(toSavedAccess), lapsed: await lapsedAccess(db) };
}

/** From now on, every page of the origin that a curator asks for is fetched with it. */
export async function saveAccess(db: Db, actor: Actor, input: NewSavedAccess): Promise<SavedAccess> {
  need(actor, 'curator');
  return db.$transaction((tx) => writeSavedAccess(tx, actor, input));
}

/** Needs a transaction, which a refusal rolls back. */
export async function writeSavedAccess(
  tx: Tx,
  actor: Actor,
  { url, access, version }: NewSavedAccess,
): Promise<SavedAccess> {
  const sealed = sealAccess(access, parsePageUrl(url));
  const savedFor = sealed.origin!;
  const data = { ...sealed, savedFor, changedBy: actor.name, updatedAt: now() };
  // One statement makes or locks the row.
  const row = await tx.access.upsert({
    where: { savedFor },
    create: { id: newId(), ...data },
    update: { version: { increment: 1 } },
  });
  if (row.version === 0) return toSavedAccess(row);
  if (version === null)
    throw new UserError(
      'conflict',
      `${row.changedBy} has already saved access for ${savedFor}. Replace that under Sites.`,
    );
  refuseIfStale({ ...row, version: row.version - 1 }, version, 'this site’s access');
  return toSavedAccess(await tx.access.update({ where: { savedFor }, data }));
}

export async function deleteSavedAccess(db: Db, actor: Actor, id: string, version?: number): Promise<void> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Access" WHERE id = ${id} FOR UPDATE`;
    const row = await tx.access.findFirst({ where: { id, savedFor: { not: null } } });
    if (!row) await refuseIfDeleted(tx, id, 'deleted this access');
    refuseIfStale(found(row, 'saved access'), version, 'this site’s access');
    await tx.access.delete({ where: { id } });
    await leaveTombstone(tx, actor.name, id);
    await nameInWaitingWork(tx, id, originsReached(row!.origin!));
  });
}

/** Work that counted on deleted access now names it, and so fails rather than go on signed out. */
async function nameInWaitingWork(tx: Tx, id: string, origins: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Import" SET options = jsonb_build_object('accessId', ${id}::text) || options
    WHERE id IN (SELECT id FROM "Crawl" WHERE state NOT IN ('done', 'stopped') AND origin = ANY(${origins}::text[]))`;
  await tx.$executeRaw`
    UPDATE "Capture" SET request = jsonb_build_object('accessId', ${id}::text) || request
    WHERE outcome IS NULL AND source IS NULL AND request->>'savedAccess' = 'true'
      AND substring(lower(url) FROM '^https?://[^/?#]*') = ANY(${origins}::text[])`;
}

function toSavedAccess({ id, origin, kinds, changedBy, updatedAt, version }: Rows.Access): SavedAccess {
  return SavedAccess.parse({ id, origin, kinds, savedBy: changedBy, savedAt: updatedAt.toISOString(), version });
}
