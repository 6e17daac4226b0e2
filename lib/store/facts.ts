// A capture's facts are stored beside its descriptors, under the selectors that were ignored.
import { digest, toBytes, type Db } from '@/lib/db';
import { decodeFacts, encodeFacts, FACTS_VERSION, factsOf, type PageFacts } from '@/lib/site/facts';
import { decodeSnapshot } from '@/lib/snapshot';
import { typesAndNotesOf } from './page-types';
import { decodeGreys } from './pixels';

const KIND = 'facts';
const CAPTURES_PER_READ = 20;
const UNKNOWN_TYPE = { name: 'other', probabilities: {} };

/** Works out and stores those that are missing. A capture that has been deleted meanwhile is left out. */
export async function loadFacts(db: Db, captureIds: string[], ignore: string[]): Promise<Map<string, PageFacts>> {
  if (captureIds.length === 0) return new Map();
  const key = {
    kind: KIND,
    version: FACTS_VERSION,
    parameters: ignore.length > 0 ? digest(ignore.toSorted().join('\n')) : '',
  };
  const rows = await db.descriptor.findMany({
    where: { captureId: { in: captureIds }, ...key },
    select: { captureId: true, bytes: true },
  });
  const facts = new Map(rows.map(({ captureId, bytes }) => [captureId, decodeFacts(bytes)]));

  const lacking = [...new Set(captureIds)].filter((id) => !facts.has(id));
  for (let start = 0; start < lacking.length; start += CAPTURES_PER_READ) {
    const ids = lacking.slice(start, start + CAPTURES_PER_READ);
    const where = { captureId: { in: ids } };
    const [snapshots, types] = await Promise.all([db.snapshot.findMany({ where }), typesAndNotesOf(db, ids)]);
    for (const { captureId, bytes } of snapshots) {
      const screenshot = () =>
        db.screenshot
          .findUnique({ where: { captureId }, omit: { thumbnail: true } })
          .then((row) => row && decodeGreys(row));
      facts.set(
        captureId,
        await factsOf(decodeSnapshot(bytes), types.get(captureId)?.pageType ?? UNKNOWN_TYPE, ignore, screenshot),
      );
    }
    await db.descriptor.deleteMany({ where: { ...where, kind: KIND, NOT: key } });
    const data = snapshots.map(({ captureId }) => ({
      captureId,
      ...key,
      bytes: toBytes(encodeFacts(facts.get(captureId)!)),
    }));
    await db.descriptor.createMany({ data, skipDuplicates: true });
  }
  return facts;
}
