// People's corrections to templates. A correction pins pages together, and the pages that come later follow their like.
import { need, type Actor } from '@/lib/auth/actor';
import { newId, refuseIfStale, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { Regrouping } from '@/lib/schemas';
import { findCorpus } from '@/lib/store/lookup';
import { beginRevision } from '@/lib/store/revision';

export async function regroupPages(
  db: Db,
  actor: Actor,
  corpus: string,
  { groups, version }: Regrouping,
): Promise<{ pages: number }> {
  need(actor, 'curator');
  const ids = groups.flat();
  if (new Set(ids).size < ids.length) throw new UserError('invalid', 'A page can be in only one template.');
  return db.$transaction(async (tx) => {
    const corpusId = await beginRegrouping(tx, actor, corpus, version);
    let pages = 0;
    for (const group of groups)
      pages +=
        await tx.$executeRaw`UPDATE "Page" SET "groupPin" = ${newId()} WHERE id = ANY(${group}::text[]) AND "corpusId" = ${corpusId}`;
    if (pages < ids.length) throw new UserError('not-found', 'Some of these pages are not in this corpus.');
    return { pages };
  });
}

/** Undoes every merge and split. */
export async function resetGroups(db: Db, actor: Actor, corpus: string, version?: number): Promise<void> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const corpusId = await beginRegrouping(tx, actor, corpus, version);
    await tx.page.updateMany({ where: { corpusId, groupPin: { not: null } }, data: { groupPin: null } });
  });
}

async function beginRegrouping(tx: Tx, actor: Actor, corpus: string, seenVersion: number | undefined): Promise<string> {
  const { id } = await findCorpus(tx, corpus);
  await beginRevision(tx, id);
  const { groupsVersion, groupsChangedBy } = await findCorpus(tx, id);
  refuseIfStale({ version: groupsVersion, changedBy: groupsChangedBy }, seenVersion, 'the templates');
  await tx.corpus.updateMany({ where: { id }, data: { groupsVersion: { increment: 1 }, groupsChangedBy: actor.name } });
  return id;
}
