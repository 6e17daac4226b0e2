import { need, type Actor } from '@/lib/auth/actor';
import { now, enqueue, refuseIfStale, storable, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { leaveTombstone } from '@/lib/db/tombstones';
import { UserError } from '@/lib/errors';
import { nameKey } from '@/lib/formats/names';
import { countRows, deleteCorpusJob, removeSome } from '@/lib/jobs/delete-corpus';
import { chunkedJobFor } from '@/lib/jobs/chunks';
import type { Corpus, CorpusChange, CorpusSummary, NewCorpus, PagesAsSeen } from '@/lib/schemas';
import { checkSelector } from '@/lib/site/facts/passing';
import { categoriesOf, toTag } from '@/lib/store/categories';
import { insertCorpus } from '@/lib/store/corpora';
import { PAGES_DIGEST, refuseIfPagesChanged } from '@/lib/store/history';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { modelStatus } from '@/lib/store/models';
import { beginRevision } from '@/lib/store/revision';
import { scheduleTraining } from '@/lib/store/training';
import { corporaSeenBy, corpusSeenBy } from './visibility';

interface Counts {
  categoryId: string | null;
  pages: number;
  sites: number;
  accepted: number;
  waiting: number;
  failed: number;
  deleted: number;
  digest: number;
}

export async function listCorpora(db: Db, actor: Actor): Promise<CorpusSummary[]> {
  need(actor, 'viewer');
  const corpora = await db.corpus.findMany({
    where: { deletedAt: null, ...corporaSeenBy(actor) },
    orderBy: { key: 'asc' },
    include: { categories: { where: { removedBy: null }, orderBy: { id: 'asc' } } },
  });
  const counts = await db.page.groupBy({ by: ['corpusId'], where: { deletedAt: null }, _count: true });
  return corpora.map((corpus) => ({
    ...summaryOf(corpus),
    pages: counts.find(({ corpusId }) => corpusId === corpus.id)?._count ?? 0,
    categories: corpus.categories.map(toTag),
  }));
}

export async function getCorpus(db: Tx, actor: Actor, ref: string): Promise<Corpus> {
  const corpus = await corpusSeenBy(db, actor, ref);
  const [categories, counts, model, run] = await Promise.all([
    categoriesOf(db, corpus.id),
    countPages(db, corpus.id),
    modelStatus(db, corpus),
    db.import.findFirst({ where: { corpusId: corpus.id, kind: { in: ['crawl', 'recapture'] } }, select: { id: true } }),
  ]);
  const sum = (field: 'pages' | 'accepted' | 'waiting' | 'failed' | 'deleted' | 'digest'): number =>
    counts.reduce((total, row) => total + row[field], 0);
  const byCategory = new Map(counts.map((row) => [row.categoryId, row]));
  const countsOf = (id: string): Pick<Counts, 'pages' | 'sites' | 'deleted' | 'digest'> =>
    byCategory.get(id) ?? { pages: 0, sites: 0, deleted: 0, digest: 0 };
  return {
    ...summaryOf(corpus),
    paper: recipeOf(corpus).paper,
    categories: categories
      .filter(({ removedBy }) => removedBy === null)
      .map((category) => {
        const { pages, sites, deleted, digest } = countsOf(category.id);
        const { description, version } = category;
        return {
          ...toTag(category),
          description,
          pages,
          sites,
          deletedPages: deleted,
          version,
          pagesDigest: String(digest),
        };
      }),
    pages: sum('pages'),
    unlabelled: byCategory.get(null)?.pages ?? 0,
    accepted: sum('accepted'),
    hasRuns: corpus.recaptured || run !== null,
    waiting: sum('waiting'),
    failed: sum('failed'),
    deleted: sum('deleted'),
    model,
    curatorsOnly: corpus.curatorsOnly,
    ignore: corpus.ignore,
    version: corpus.version,
    pagesDigest: String(sum('digest')),
    categoryRemovals: categories
      .filter(({ removedBy }) => removedBy !== null)
      .map((category) => {
        const { pages, deleted } = countsOf(category.id);
        const into = categories.find(({ id }) => id === category.mergeIntoId);
        const total = category.pagesToMove;
        return {
          category: toTag(category),
          into: into ? toTag(into) : null,
          done: Math.max(0, total - pages - deleted),
          total,
        };
      }),
  };
}

export async function createCorpus(db: Db, actor: Actor, input: NewCorpus): Promise<Corpus> {
  need(actor, 'curator');
  if (!(await insertCorpus(db, input))) throw nameTaken(input.name);
  return getCorpus(db, actor, input.name);
}

export async function updateCorpus(db: Db, actor: Actor, ref: string, input: CorpusChange): Promise<Corpus> {
  need(actor, 'curator');
  const { id } = await findCorpus(db, ref);
  const { name, method, paper, curatorsOnly, ignore } = input;
  ignore?.forEach(checkSelector);
  const key = name && nameKey(name);
  await db.$transaction(async (tx) => {
    await lockCorpus(tx, id, input.version);
    if (name && (await tx.corpus.findFirst({ where: { key, id: { not: id } } }))) throw nameTaken(name);
    await tx.corpus.update({
      where: { id },
      data: {
        name,
        key,
        method,
        curatorsOnly,
        ignore: ignore && [...new Set(ignore.map(storable))],
        paperOptions: paper && toJson(paper),
        version: { increment: 1 },
        changedBy: actor.name,
      },
    });
    await scheduleTraining(tx, id, 0);
  });
  return getCorpus(db, actor, id);
}

/** Unlike deleting pages, this cannot be undone. The corpus is hidden at once, and a job removes a large one in chunks. */
export async function deleteCorpus(
  db: Db,
  actor: Actor,
  ref: string,
  { version, pagesDigest }: PagesAsSeen = {},
): Promise<void> {
  need(actor, 'owner');
  const { id } = await findCorpus(db, ref);
  const rowsToRemove = await countRows(db, id);
  await db.$transaction(async (tx) => {
    await lockCorpus(tx, id, version);
    await refuseIfPagesChanged(tx, id, null, pagesDigest);
    await leaveTombstone(tx, actor.name, id);
    await tx.import.updateMany({ where: { corpusId: id }, data: { state: 'cancelling', resumeKey: null } });
    // A new key frees the name. Changing a key takes a stronger lock, so the imports above are locked before it.
    await tx.corpus.updateMany({
      where: { id },
      data: { deletedAt: now(), key: `\ndeleted ${id}`, rowsToRemove },
    });
    if (!(await removeSome(tx, id))) await enqueue(tx, deleteCorpusJob, [chunkedJobFor({ id })]);
  });
}

async function lockCorpus(tx: Tx, id: string, seenVersion: number | undefined): Promise<void> {
  await beginRevision(tx, id);
  refuseIfStale(await findCorpus(tx, id), seenVersion, 'this corpus');
}

/** Grouping by site first is several times faster than counting distinct sites. */
function countPages(tx: Tx, corpusId: string): Promise<Counts[]> {
  return tx.$queryRaw`
    SELECT "categoryId", sum(pages)::int AS pages, count(*) FILTER (WHERE pages > 0)::int AS sites,
           sum(accepted)::int AS accepted, sum(waiting)::int AS waiting, sum(failed)::int AS failed, sum(deleted)::int AS deleted, sum(digest) AS digest
    FROM (
      SELECT "categoryId", count(*) FILTER (WHERE "deletedAt" IS NULL) AS pages, count("deletedAt") AS deleted,
             count(*) FILTER (WHERE "deletedAt" IS NULL AND "byModel") AS accepted,
             count(*) FILTER (WHERE "deletedAt" IS NULL AND status = 'waiting') AS waiting,
             count(*) FILTER (WHERE "deletedAt" IS NULL AND status = 'failed') AS failed, ${PAGES_DIGEST} AS digest
      FROM "Page" WHERE "corpusId" = ${corpusId} GROUP BY "categoryId", site
    ) AS sites GROUP BY "categoryId"`;
}

function summaryOf(corpus: Rows.Corpus): Omit<CorpusSummary, 'pages' | 'categories'> {
  return { id: corpus.id, name: corpus.name, method: recipeOf(corpus).method, sample: corpus.sample };
}

function nameTaken(name: string): UserError {
  return new UserError('conflict', `There is already a corpus named “${name}”.`);
}
