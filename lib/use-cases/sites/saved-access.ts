import { need, type Actor } from '@/lib/auth/actor';
import { newId, refuseIfStale, type Db, type Rows } from '@/lib/db';
import { noteRemoval, refuseIfRemoved } from '@/lib/db/removals';
import { UserError } from '@/lib/errors';
import { parsePageUrl } from '@/lib/formats/urls';
import { SavedAccess, type NewSavedAccess } from '@/lib/schemas';
import { sealAccess } from '@/lib/store/access';
import { found } from '@/lib/store/lookup';

export async function listSavedAccess(db: Db, actor: Actor): Promise<SavedAccess[]> {
  need(actor, 'curator');
  return (await db.access.findMany({ where: { savedFor: { not: null } }, orderBy: { origin: 'asc' } })).map(
    toSavedAccess,
  );
}

/** From now on, every page of the origin that a curator asks for is fetched with it. */
export async function saveAccess(db: Db, actor: Actor, { url, access, version }: NewSavedAccess): Promise<SavedAccess> {
  need(actor, 'curator');
  const sealed = sealAccess(access, parsePageUrl(url));
  const savedFor = sealed.origin!;
  const data = { ...sealed, savedFor, changedBy: actor.name, updatedAt: new Date() };
  return db.$transaction(async (tx) => {
    // One statement makes or locks the row. A refusal rolls it back.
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
  });
}

export async function deleteSavedAccess(db: Db, actor: Actor, id: string, version?: number): Promise<void> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Access" WHERE id = ${id} FOR UPDATE`;
    const row = await tx.access.findFirst({ where: { id, savedFor: { not: null } } });
    if (!row) await refuseIfRemoved(tx, id, 'deleted this access');
    refuseIfStale(found(row, 'saved access'), version, 'this site’s access');
    await tx.access.delete({ where: { id } });
    await noteRemoval(tx, actor.name, id);
  });
}

function toSavedAccess({ id, origin, kinds, changedBy, updatedAt, version }: Rows.Access): SavedAccess {
  return SavedAccess.parse({ id, origin, kinds, savedBy: changedBy, savedAt: updatedAt.toISOString(), version });
}
