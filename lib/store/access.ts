// Access as it is stored. A row with an origin holds `Credentials`, and one that waits for its origin holds `Access`.
import { kindsOf, type Access } from '@/lib/access';
import { credentialsOf, type Credentials } from '@/lib/credentials';
import { newId, type Rows, type Tx } from '@/lib/db';
import { twinOrigins } from '@/lib/formats/urls';
import type { RenderRequest } from '@/lib/render-request';
import { seal, unseal } from './sealing';

type Sealed = Pick<Rows.Access, 'origin' | 'kinds'> & { sealed: Uint8Array<ArrayBuffer> };

/** It is for `access.origin`, or else for the origin of `url`. Sealing binds it, so a changed row cannot send it elsewhere. */
export function sealAccess(access: Access, url?: string | null): Sealed {
  const target = access.origin ?? url;
  const credentials = target ? credentialsOf(access, target) : null;
  const origin = credentials?.origin ?? null;
  return { origin, kinds: kindsOf(access), sealed: seal(credentials ?? access, origin ?? '') };
}

/** Stores access for one request, and returns its id. */
export async function storeAccess(tx: Tx, access: Access, url?: string): Promise<string> {
  const id = newId();
  await tx.access.createMany({ data: { id, ...sealAccess(access, url) } });
  return id;
}

/** Replaces its secrets, as when a session has run out. */
export async function renewAccess(tx: Tx, id: string, access: Access, url?: string): Promise<void> {
  const old = await tx.access.findUnique({ where: { id } });
  const data = { ...sealAccess(access, url ?? old?.origin), updatedAt: new Date() };
  await tx.access.upsert({ where: { id }, create: { id, ...data }, update: data });
}

/** Gives it the origin of `url`, unless it has one. Null once it has been pruned. */
export async function bindAccess(tx: Tx, id: string, url: string): Promise<Rows.Access | null> {
  const row = await tx.access.findUnique({ where: { id } });
  if (!row || row.origin) return row;
  await tx.access.updateMany({ where: { id, origin: null }, data: sealAccess(unseal(row.sealed, '') as Access, url) });
  return tx.access.findUnique({ where: { id } });
}

/**
 * The request's own access, or else what is saved for the site. That of a twin origin counts too, since the URL may
 * redirect there. It is still sent to its own origin alone.
 */
export async function credentialsFor(
  tx: Tx,
  { accessId, savedAccess }: RenderRequest,
  url: string,
): Promise<Credentials | undefined> {
  const origins = twinOrigins(url);
  const own = accessId ? await bindAccess(tx, accessId, url) : null;
  const saved = savedAccess ? await tx.access.findMany({ where: { savedFor: { in: origins } } }) : [];
  const row = origins.flatMap((origin) => [own, ...saved].filter((one) => one?.origin === origin))[0];
  return row ? (unseal(row.sealed, row.origin!) as Credentials) : undefined;
}
