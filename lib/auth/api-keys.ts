import { newId, storable, type Db, type Prisma, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { actorOf } from './accounts';
import { may, type Actor } from './actor';
import { hashSecret, newSecret } from './secrets';
import type { ApiKey } from './shapes';

const NOTE_USE_EVERY_MS = 60_000;

/** The key itself is shown once. Only its hash is kept. */
export async function createApiKey(db: Db, actor: Actor, name: string): Promise<ApiKey & { key: string }> {
  if (!actor.userId) throw new UserError('conflict', 'A key belongs to an account. Create the owner first.');
  const key = `pk_${newSecret()}`;
  const data = {
    id: newId(),
    userId: actor.userId,
    name: storable(name),
    hash: hashSecret(key),
    prefix: key.slice(0, 9),
  };
  return { ...toApiKey(await db.apiKey.create({ data, include: { user: true } })), key };
}

export async function listApiKeys(db: Db, actor: Actor): Promise<ApiKey[]> {
  const keys = await db.apiKey.findMany({ where: visibleTo(actor), include: { user: true }, orderBy: { id: 'asc' } });
  return keys.map(toApiKey);
}

export async function revokeApiKey(db: Db, actor: Actor, id: string): Promise<void> {
  const { count } = await db.apiKey.deleteMany({ where: { id, ...visibleTo(actor) } });
  if (count === 0) throw new UserError('not-found', 'You have no such key.');
}

export async function actorOfKey(db: Db, key: string): Promise<Actor | null> {
  const found = await db.apiKey.findUnique({ where: { hash: hashSecret(key) }, include: { user: true } });
  if (!found) return null;
  if (Date.now() - (found.usedAt?.getTime() ?? 0) > NOTE_USE_EVERY_MS) {
    await db.apiKey.updateMany({ where: { id: found.id }, data: { usedAt: new Date() } });
  }
  return actorOf(found.user);
}

function visibleTo(actor: Actor): Prisma.ApiKeyWhereInput {
  return may(actor, 'owner') ? {} : { userId: actor.userId ?? '' };
}

function toApiKey({ id, name, prefix, usedAt, user }: Rows.ApiKey & { user: Rows.User }): ApiKey {
  return { id, name, prefix, user: user.name, usedAt: usedAt?.toISOString() ?? null };
}
