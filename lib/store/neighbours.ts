import { keyOf, NeighbourIndex, type Descriptors, type Likeness, type IndexHit } from '@/lib/analyse';
import type { Db, Rows } from '@/lib/db';
import { pageKeyOf } from './page-status';

const PAGES_PER_READ = 1000;

interface ChangedRow {
  page: string;
  revision: number;
  labelled: boolean;
  id: string | null;
  bytes: Uint8Array | null;
}

/** One corpus's index, which reads only the pages that changed since it last looked. */
class Follower {
  readonly index = new NeighbourIndex();
  private seen = -1;
  private reading: Promise<void> = Promise.resolve();

  constructor(
    private readonly db: Db,
    private readonly corpusId: string,
    private readonly by: Likeness,
  ) {}

  catchUp(revision: number): Promise<void> {
    const read = (): Promise<void> => this.read(revision);
    return (this.reading = this.reading.then(read, read));
  }

  private async read(revision: number): Promise<void> {
    if (revision <= this.seen) return;
    let after = { revision: this.seen + 1, page: '' };
    for (let rows; (rows = await this.changedAfter(after)).length > 0; after = rows.at(-1)!) {
      for (const { page } of rows) this.index.removePage(page);
      for (const { id, page, labelled, bytes } of rows) if (id && bytes) this.index.set(id, page, labelled, bytes);
    }
    this.seen = revision;
  }

  private changedAfter(after: { revision: number; page: string }): Promise<ChangedRow[]> {
    const { kind, version, parameters } = keyOf(this.by);
    return this.db.$queryRaw`
      SELECT page.id AS page, page.revision, page."categoryId" IS NOT NULL AND NOT page."byModel" AS labelled, capture.id, descriptor.bytes
      FROM (
        SELECT * FROM "Page" WHERE "corpusId" = ${this.corpusId} AND (revision, id) > (${after.revision}, ${after.page})
          AND ("coverId" IS NOT NULL OR status = 'failed')
        ORDER BY revision, id LIMIT ${PAGES_PER_READ}
      ) AS page
      LEFT JOIN "Capture" AS capture ON capture."pageId" = page.id AND page."deletedAt" IS NULL
      LEFT JOIN "Descriptor" AS descriptor ON descriptor."captureId" = capture.id
        AND (kind, version, parameters) = (${kind}, ${version}, ${parameters})
      ORDER BY page.revision, page.id`;
  }
}

const followers = new WeakMap<Db, Map<string, Partial<Record<Likeness, Follower>>>>();

/** The current indexes of one corpus, or of all. Each is built when it is first asked for. */
export async function indexesOf(db: Db, corpusId: string | null, by: Likeness = 'layout'): Promise<NeighbourIndex[]> {
  const known = followers.get(db) ?? new Map<string, Partial<Record<Likeness, Follower>>>();
  followers.set(db, known);
  const corpora = await db.corpus.findMany({ where: { deletedAt: null }, select: { id: true, revision: true } });
  for (const id of known.keys()) if (!corpora.some((corpus) => corpus.id === id)) known.delete(id);

  const indexes: NeighbourIndex[] = [];
  for (const { id, revision } of corpora.filter(({ id }) => corpusId === null || id === corpusId)) {
    const follower = known.get(id)?.[by] ?? new Follower(db, id, by);
    known.set(id, { ...known.get(id), [by]: follower });
    await follower.catchUp(revision);
    indexes.push(follower.index);
  }
  return indexes;
}

export async function findNeighbours(
  db: Db,
  corpusId: string | null,
  descriptors: Descriptors,
  { by = 'layout', ...options }: { by?: Likeness; limit: number; labelledOnly: boolean; skipPages: string[] },
): Promise<IndexHit[]> {
  const hits = (await indexesOf(db, corpusId, by)).flatMap((index) => index.search(descriptors[by], options));
  return hits.sort((a, b) => b.similarity - a.similarity).slice(0, options.limit);
}

/** The stored pages that have this URL or these bytes, which must not vouch for themselves. */
export async function pagesThatAre(
  db: Db,
  capture: Pick<Rows.Capture, 'url' | 'source'>,
  corpusId: string | null,
): Promise<{ id: string; captures: { id: string }[] }[]> {
  const { source } = capture;
  const corpusIds = corpusId ? [corpusId] : (await db.corpus.findMany({ select: { id: true } })).map(({ id }) => id);
  const twins = source
    ? await db.capture.findMany({ where: { source, pageId: { not: null } }, select: { pageId: true } })
    : [];
  return db.page.findMany({
    where: {
      OR: [
        { corpusId: { in: corpusIds }, key: pageKeyOf(capture) },
        { id: { in: twins.map(({ pageId }) => pageId!) } },
      ],
    },
    select: { id: true, captures: { select: { id: true } } },
  });
}
