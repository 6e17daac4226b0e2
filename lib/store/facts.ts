// A capture's facts are stored beside its descriptors, under the selectors that were ignored.
import { chunks, digest, explainFault, toBytes, type Db } from '@/lib/db';
import { isUserError, messageOf, UserError } from '@/lib/errors';
import { decodeFacts, encodeFacts, FACTS_VERSION, factsOf, type PageFacts } from '@/lib/site/facts';
import { decodeSnapshot, type Snapshot } from '@/lib/snapshot';
import { typesAndNotesOf } from './page-types';
import { decodeGreys } from './pixels';

const KIND = 'facts';
const CAPTURES_PER_READ = 20;
const UNKNOWN_TYPE = { name: 'other', probabilities: {} };

/** Works out and stores those that are missing. A capture that has been deleted meanwhile is left out. */
export async function loadFacts(db: Db, captureIds: string[], ignore: string[]): Promise<Map<string, PageFacts>> {
  if (captureIds.length === 0) return new Map();
  const rows = await db.descriptor.findMany({
    where: { captureId: { in: captureIds }, ...keyFor(ignore) },
    select: { captureId: true, bytes: true },
  });
  const facts = new Map(rows.map(({ captureId, bytes }) => [captureId, decodeFacts(bytes)]));
  const lacking = [...new Set(captureIds)].filter((id) => !facts.has(id));
  for (const ids of chunks(lacking, CAPTURES_PER_READ)) {
    const where = { captureId: { in: ids } };
    await db.descriptor.deleteMany({ where: { ...where, kind: KIND, NOT: keyFor(ignore) } });
    const stored = await db.snapshot.findMany({ where });
    const snapshots = new Map(stored.map(({ captureId, bytes }) => [captureId, decodeSnapshot(bytes)]));
    for (const [id, own] of await storeFacts(db, snapshots, ignore)) facts.set(id, own);
  }
  return facts;
}

/** Both maps are by capture id. */
export async function storeFacts(
  db: Db,
  snapshots: Map<string, Snapshot>,
  ignore: string[],
): Promise<Map<string, PageFacts>> {
  const types = await typesAndNotesOf(db, [...snapshots.keys()]);
  const facts = new Map<string, PageFacts>();
  for (const [captureId, snapshot] of snapshots) {
    const screenshot = () =>
      db.screenshot
        .findUnique({ where: { captureId }, omit: { thumbnail: true } })
        .then((row) => row && decodeGreys(row));
    const pageType = types.get(captureId)?.pageType ?? UNKNOWN_TYPE;
    const own = await factsOf(snapshot, pageType, ignore, screenshot).catch((cause: unknown) => {
      if (isUserError(explainFault(cause))) throw cause;
      const message = `${snapshot.url} could not be checked (${messageOf(cause)}). Delete that page to check the others.`;
      throw new UserError('invalid', message, { cause });
    });
    facts.set(captureId, own);
  }
  const data = [...facts].map(([captureId, own]) => ({
    captureId,
    ...keyFor(ignore),
    bytes: toBytes(encodeFacts(own)),
  }));
  await db.descriptor.createMany({ data, skipDuplicates: true });
  return facts;
}

function keyFor(ignore: string[]): { kind: string; version: number; parameters: string } {
  const parameters = ignore.length > 0 ? digest(ignore.toSorted().join('\n')) : '';
  return { kind: KIND, version: FACTS_VERSION, parameters };
}
