// Access as it is stored. A row with an origin holds `Credentials`, and one that waits for its origin holds `Access`.
import { kindsOf, type Access } from '@/lib/access';
import { credentialsOf, reaches, renewed, sendsNothing, type Credentials, type Renewal } from '@/lib/credentials';
import { now, newId, Prisma, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { twinOrigins } from '@/lib/formats/urls';
import type { RenderRequest } from '@/lib/render-request';
import { ACCESS_FAULTS, type AccessFault, type ById, type LapsedAccess } from '@/lib/schemas';
import { LAST_REQUEST_FIRST } from './capture-again';
import { seal, unseal } from './sealing';

/** The ids that are named by a waiting capture, a page's last request, or an import that can still go on. */
const IN_USE = Prisma.sql`
  SELECT id FROM (
    SELECT request FROM "Capture" WHERE outcome IS NULL
    UNION ALL (SELECT DISTINCT ON ("pageId") request FROM "Capture" WHERE "pageId" IS NOT NULL
               ORDER BY "pageId", ${LAST_REQUEST_FIRST})
    UNION ALL SELECT options FROM "Import" WHERE state IN ('reading', 'preview', 'adding', 'cancelling')
      OR EXISTS (SELECT FROM "ImportRow" WHERE "importId" = "Import".id AND status IN ('pending', 'conflict'))
      OR EXISTS (SELECT FROM "Crawl" WHERE id = "Import".id AND state <> 'done')
  ) AS asker, unnest(ARRAY[request->>'accessId', request->>'passwordId']) AS id
  UNION SELECT "passwordId" FROM "ImportRow"`;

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
  const data = { ...sealAccess(access, url ?? old?.origin), updatedAt: now() };
  await tx.access.upsert({ where: { id }, create: { id, ...data }, update: data });
}

/** Gives it the origin of `url`, unless it has one. Null once it has been pruned. */
export async function bindAccess(tx: Tx, id: string, url: string): Promise<Rows.Access | null> {
  const row = await tx.access.findUnique({ where: { id } });
  if (!row || row.origin) return row;
  await tx.access.updateMany({ where: { id, origin: null }, data: sealAccess(opened(row, url) as Access, url) });
  return tx.access.findUnique({ where: { id } });
}

/**
 * The newer of the request's own access and what is saved for the site, together with any password that the URL had.
 * Rather than let the page load signed out, it throws `unauthenticated` where that access no longer serves.
 */
export async function credentialsFor(
  tx: Tx,
  { accessId, passwordId, savedAccess }: RenderRequest,
  url: string,
): Promise<Credentials | undefined> {
  // The URL may redirect to a twin, so a twin's access counts too. It is still sent only where it reaches.
  const twins = twinOrigins(url);
  const saved = savedAccess ? await tx.access.findMany({ where: { savedFor: { in: twins } } }) : [];
  const [nearest] = twins.flatMap((twin) => saved.filter(({ origin }) => origin === twin));
  const [own, password] = [
    accessId ? await bindAccess(tx, accessId, url) : undefined,
    passwordId ? await bindAccess(tx, passwordId, url) : undefined,
  ];
  if (!nearest && (own === null || (password === null && !own))) throw lapsed(url, 'has been deleted');

  const isNear = (row?: Rows.Access | null): row is Rows.Access => twins.includes(row?.origin ?? '');
  const direct = ({ origin }: Rows.Access): number => Number(reaches({ origin: origin! }, url));
  const [chosen] = [own, nearest].filter(isNear).sort((a, b) => direct(b) - direct(a) || +b.updatedAt - +a.updatedAt);
  const onRenewal = (renewal: Renewal): Promise<void> => storeRenewal(tx, chosen, renewal);
  if (!isNear(password)) return chosen && { ...unsealCredentials(chosen, url), onRenewal };
  if (!chosen || !direct(chosen)) return unsealCredentials(password, url);

  // Where both have an Authorization header, the newer one goes. One that cannot be used gives way to a newer one.
  const [older, newer] = chosen.updatedAt > password.updatedAt ? [password, chosen] : [chosen, password];
  const layers = [older, newer]
    .filter((row) => row === newer || !faultOf(row))
    .map((row) => unsealCredentials(row, url));
  return {
    origin: new URL(url).origin,
    headers: Object.fromEntries(layers.flatMap(({ headers }) => Object.entries(headers))),
    cookies: layers.flatMap(({ cookies }) => cookies),
    localStorage: layers.flatMap(({ localStorage }) => localStorage),
    indexedDB: layers.flatMap(({ indexedDB = [] }) => indexedDB),
    rotates: layers.some(({ rotates }) => rotates),
    onRenewal,
  };
}

/** It changes nothing once a person has entered newer access. Of two pages that write at once, the loser tries again. */
async function storeRenewal(tx: Tx, { id, updatedAt }: Rows.Access, renewal: Renewal): Promise<void> {
  for (;;) {
    const row = await tx.access.findFirst({ where: { id, updatedAt } });
    if (!row) return;
    const sealed = seal(renewed(opened(row, row.origin!) as Credentials, renewal), row.origin!);
    if ((await tx.access.updateMany({ where: { id, sealed: row.sealed }, data: { sealed } })).count > 0) return;
  }
}

/** The sites whose pages would fail until their access is entered again. */
export async function lapsedAccess(tx: Tx): Promise<LapsedAccess[]> {
  const rows = await tx.access.findMany({ where: { origin: { not: null } }, orderBy: { origin: 'asc' } });
  const saved = rows.filter(({ savedFor }) => savedFor);
  const faulty = rows
    .filter(
      (row) =>
        !saved.some(
          ({ savedFor, updatedAt }) => updatedAt > row.updatedAt && reaches({ origin: savedFor! }, row.origin!),
        ),
    )
    .flatMap((row) => {
      const fault = faultOf(row);
      return fault ? { ...row, fault } : [];
    });
  const used = faulty.some(({ savedFor }) => !savedFor) ? await tx.$queryRaw<ById[]>(IN_USE) : [];
  const inUse = new Set(used.map(({ id }) => id));
  const faults = new Map(
    faulty.filter(({ id, savedFor }) => savedFor || inUse.has(id)).map(({ origin, fault }) => [origin!, fault]),
  );
  return [...faults].map(([origin, fault]) => ({ origin, fault }));
}

/** Why it has to be entered again, if it does. */
function faultOf({ sealed, origin }: Rows.Access): AccessFault | null {
  const value = unseal(sealed, origin ?? '');
  if (!value) return 'other-key';
  return origin && sendsNothing(value as Credentials) ? 'expired' : null;
}

/** Access that was not saved for its site is deleted after a while, once nothing can ask for it again. */
export async function pruneAccess(tx: Tx): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM "Access" WHERE "savedFor" IS NULL AND "updatedAt" < now() - interval '30 days'
      AND NOT EXISTS (SELECT FROM (${IN_USE}) AS used WHERE used.id = "Access".id)`;
}

function unsealCredentials(row: Rows.Access, url: string): Credentials {
  const credentials = opened(row, url) as Credentials;
  if (sendsNothing(credentials)) throw lapsed(url, ACCESS_FAULTS.expired);
  return credentials;
}

function opened({ sealed, origin }: Rows.Access, url: string): unknown {
  const value = unseal(sealed, origin ?? '');
  if (value) return value;
  const advice = ' If you have that key, you can instead give every Pagekin process the same PAGEKIN_SECRET_KEY.';
  throw lapsed(url, ACCESS_FAULTS['other-key'], advice);
}

function lapsed(url: string, why: string, advice = ''): UserError {
  return new UserError(
    'unauthenticated',
    `The access for ${new URL(url).origin} ${why}. Enter its cookie, header or password again, under Sites or with \`pagekin access save\`.${advice}`,
  );
}
