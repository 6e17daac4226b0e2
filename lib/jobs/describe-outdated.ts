// Gives a corpus's captures the descriptors that they lack, as after an upgrade, or for a first search by colour.
import { keyOf, type DescriptorKey, type Likeness } from '@/lib/analyse';
import { FARM, type Db, type Prisma } from '@/lib/db';
import { ById } from '@/lib/schemas';
import { describeAgain } from '@/lib/store/descriptors';
import { beginRevision } from '@/lib/store/revision';
import { defineJob, defineTask, type Postponement } from './define';

const CAPTURES_PER_STEP = 100;
const LOOK_AGAIN_SECS = 30;

function lacking(keys: DescriptorKey[]): Prisma.CaptureWhereInput {
  return {
    outcome: 'ok',
    rendered: true,
    snapshot: { isNot: null },
    OR: keys.map(({ kind, version, parameters }) => ({ descriptors: { none: { kind, version, parameters } } })),
  };
}

/** Pages are stamped as they are done, so that neighbour indexes pick them up while the rest wait. */
export async function describeOutdated(db: Db, corpusId: string, keys: DescriptorKey[]): Promise<void> {
  for (let after = ''; ;) {
    const captures = await db.capture.findMany({
      where: { ...lacking(keys), id: { gt: after }, page: { corpusId, corpus: { deletedAt: null } } },
      select: { id: true, pageId: true },
      orderBy: { id: 'asc' },
      take: CAPTURES_PER_STEP,
    });
    if (captures.length === 0) return;
    for (const { id } of captures) await describeAgain(db, id, keys);
    await db.$transaction(async (tx) => {
      const revision = await beginRevision(tx, corpusId);
      await tx.page.updateMany({ where: { id: { in: captures.map(({ pageId }) => pageId!) } }, data: { revision } });
    });
    after = captures.at(-1)!.id;
  }
}

const describing = defineTask({
  name: 'describe-outdated',
  thread: 'background',
  run: (db, id: string) => describeOutdated(db, id, [keyOf('colour')]),
});

export const describeOutdatedJob = defineJob({
  name: 'describe-outdated',
  payload: ById,
  pool: 'slow',
  run: ({ call }, { id }) => call(describing, id),
  // Whoever waits for it looks again, and queues it anew.
  fail: async () => {},
  unfinished: async () => [],
});

/**
 * Puts off a search by colour, in one corpus or in all, which would otherwise pass over pages without a word.
 * The work gets the search's `owner`, so that a command's own worker takes it.
 */
export async function awaitDescriptors(
  db: Db,
  corpusId: string | null,
  by: Likeness | undefined,
  owner: string = FARM,
): Promise<Postponement | void> {
  if (by !== 'colour') return;
  const page = await db.page.findFirst({
    where: { corpusId: corpusId ?? undefined, corpus: { deletedAt: null }, captures: { some: lacking([keyOf(by)]) } },
    select: { corpusId: true },
  });
  if (!page) return;
  const job = { payload: { id: page.corpusId }, owner, key: `describe:${page.corpusId}:${owner}` };
  return { delaySecs: LOOK_AGAIN_SECS, after: { kind: describeOutdatedJob, job } };
}
