import { need, type Actor } from '@/lib/auth/actor';
import { chunks, needRoom, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { queueImport } from '@/lib/jobs/imports/import';
import { ROWS_PER_CHUNK } from '@/lib/jobs/chunks';
import type { FetchOptions, Import } from '@/lib/schemas';
import { storeAccess } from '@/lib/store/access';
import { queueAgain } from '@/lib/store/capture-again';
import { latestCrawl } from '@/lib/store/crawls';
import { findCorpus } from '@/lib/store/lookup';
import { urgencyOfList } from '@/lib/store/render-queue';
import { beginRevision } from '@/lib/store/revision';
import { insertRecapture } from '@/lib/store/runs';
import { getImport } from './imports/view';

/** Renders pages afresh, beside the captures that they have. Rendered pages with no URL are passed over. */
export async function capturePagesAgain(
  db: Db,
  actor: Actor,
  corpus: string,
  ids: string[],
): Promise<{ pages: number }> {
  need(actor, 'curator');
  const { id: corpusId } = await findCorpus(db, corpus);
  const unique = [...new Set(ids)];
  const urgency = unique.length === 1 ? 'pasted' : urgencyOfList(unique.length);
  let pages = 0;
  for (const some of chunks(unique, ROWS_PER_CHUNK)) {
    pages += await db.$transaction(async (tx) => {
      const revision = await beginRevision(tx, corpusId);
      return queueAgain(tx, { corpusId, revision }, some, { urgency });
    });
  }
  if (pages === 0) throw new UserError('invalid', 'Only a page of this corpus that has a URL can be captured again.');
  return { pages };
}

/** Captures every page of a corpus that has a URL again, as an import. */
export async function captureCorpusAgain(
  db: Db,
  actor: Actor,
  corpus: string,
  { access, ...options }: FetchOptions,
): Promise<Import> {
  need(actor, 'curator');
  needRoom();
  const { id: corpusId } = await findCorpus(db, corpus);
  const first = await db.page.findFirst({
    where: { corpusId, deletedAt: null, url: { not: null } },
    orderBy: { id: 'asc' },
  });
  const origin = (await latestCrawl(db, corpusId))?.origin ?? first?.url ?? undefined;
  const id = await db.$transaction(async (tx) => {
    const accessId = access && (await storeAccess(tx, access, origin));
    const made = await insertRecapture(tx, actor.name, corpusId, { ...options, accessId });
    await queueImport(tx, made);
    return made;
  });
  return getImport(db, actor, id);
}
