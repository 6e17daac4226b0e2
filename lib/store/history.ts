import { Prisma, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { counted } from '@/lib/quantities';
import type { LabelEvent, SeenPage } from '@/lib/schemas';

const LABELLING: LabelEvent['action'][] = ['label', 'confirm', 'accept'];

/** Newest first. */
export async function historyOf(tx: Tx, where: Prisma.LabelEventWhereInput, take: number): Promise<LabelEvent[]> {
  const include = { page: { select: { id: true, name: true } } };
  const events = await tx.labelEvent.findMany({ where, take, include, orderBy: { id: 'desc' } });
  return events.map(({ id, page, action, actor, fromName, toName, at }) => ({
    id,
    page,
    action,
    actor,
    from: fromName,
    to: toName,
    at: at.toISOString(),
  }));
}

/** Refuses a change if any of its pages is not as the caller saw it. The caller must have begun a revision. */
export async function refuseStalePages(tx: Tx, corpusId: string, seen: SeenPage[]): Promise<void> {
  if (seen.length === 0) return;
  const rows = await tx.$queryRaw<Required<SeenPage>[]>`
    SELECT id, "labelVersion" AS version, "deletedAt" IS NOT NULL AS deleted FROM "Page"
    WHERE id = ANY(${seen.map(({ id }) => id)}::text[]) AND "corpusId" = ${corpusId}`;
  const now = new Map(rows.map((row) => [row.id, row]));
  const unknown = seen.find(({ id }) => !now.has(id));
  if (unknown) throw new UserError('not-found', `This corpus has no page ${unknown.id}.`);

  const relabelled = ({ id, version }: SeenPage): boolean => now.get(id)!.version !== version;
  const [first, ...others] = seen.filter(
    (page) => relabelled(page) || (page.deleted !== undefined && page.deleted !== now.get(page.id)!.deleted),
  );
  if (!first) return;
  throw await conflictOver(tx, first.id, others.length, relabelled(first) ? LABELLING : ['delete', 'restore']);
}

/** SQL that changes when a page is added, labelled, deleted or restored, but not when it is captured. Groups' digests add up. */
export const PAGES_DIGEST = Prisma.sql`
  coalesce(sum(hashtextextended(id, 2 * "labelVersion" + num_nonnulls("deletedAt")) >> 32), 0)::float8`;

/** Refuses to delete a corpus, or one of its categories, whose pages are not those that the caller saw. The caller must have begun a revision. */
export async function refuseIfPagesChanged(
  tx: Tx,
  corpusId: string,
  category: Rows.Category | null,
  seenDigest: string | undefined,
): Promise<void> {
  if (seenDigest === undefined) return;
  const [{ digest, pages }] = await tx.$queryRaw<{ digest: number; pages: number }[]>`
    SELECT ${PAGES_DIGEST} AS digest, count(*)::int AS pages FROM "Page"
    WHERE ${category ? Prisma.sql`"categoryId" = ${category.id}` : Prisma.sql`"corpusId" = ${corpusId}`}`;
  if (String(digest) === seenDigest) return;
  const now = `${category ? `“${category.name}”` : 'The corpus'} now has ${counted(pages, 'page')}`;
  throw new UserError(
    'conflict',
    `${await lastChange(tx, corpusId, category)} meanwhile. ${now}. Your change was not made. Look at it again first.`,
  );
}

async function lastChange(tx: Tx, corpusId: string, category: Rows.Category | null): Promise<string> {
  const within = category && { OR: [{ page: { categoryId: category.id } }, { fromName: category.name }] };
  const [event] = await historyOf(tx, { page: { corpusId }, ...within }, 1);
  // A page that comes with no label leaves no event. Ids are in the order of time.
  const where = { corpusId, id: { gt: event?.id } };
  const added = category ? null : await tx.page.findFirst({ where, orderBy: { id: 'desc' } });
  if (!added) return event ? `${event.actor} ${deedOf(event)}` : 'Someone changed its pages';
  const [by] = await tx.$queryRaw<{ actor: string }[]>`
    SELECT actor FROM "Capture" AS capture JOIN "Import" ON "Import".id = "importId" WHERE "pageId" = ${added.id} ORDER BY capture.id LIMIT 1`;
  return `${by?.actor ?? 'Someone'} added ${added.name}`;
}

/** Says who changed a label that the caller had not seen. `others` counts further such pages. */
export function labelConflict(tx: Tx, pageId: string, others: number): Promise<UserError> {
  return conflictOver(tx, pageId, others, LABELLING);
}

async function conflictOver(
  tx: Tx,
  pageId: string,
  others: number,
  actions: LabelEvent['action'][],
): Promise<UserError> {
  const [last] = await historyOf(tx, { pageId, action: { in: actions } }, 1);
  const change = last ? `${last.actor} ${deedOf(last)}` : 'Someone changed a page';
  const more = others > 0 ? `, and ${others} more of these pages changed` : '';
  return new UserError('conflict', `${change} meanwhile${more}. Your change was not made. Look at it again first.`);
}

function deedOf({ action, page, to }: LabelEvent): string {
  if (action === 'delete' || action === 'restore') return `${action}d ${page.name}`;
  return to ? `labelled ${page.name} “${to}”` : `took the label off ${page.name}`;
}
