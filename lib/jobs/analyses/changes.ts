import { z } from 'zod';
import type { Db } from '@/lib/db';
import { ChangedPage, Id } from '@/lib/schemas';
import { compareCaptures } from '@/lib/segment';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import { deviceIn } from '@/lib/store/site-pages';
import { loadSnapshot } from '@/lib/store/snapshots';
import { defineAnalysis, OfCorpus } from './define';

const MAX_COMPARED_PAGES = 2000;
const NO_BLOCKS = { added: 0, removed: 0, moved: 0, edited: 0 };

/** A page that failed when it was last captured has changed most of all, and comes first. */
export const changes = defineAnalysis({
  kind: 'changes',
  version: `3.${SEGMENT_VERSION}`,
  scope: 'corpus',
  question: OfCorpus,
  answer: z.array(ChangedPage.extend({ page: Id })),
  async compute(db, { corpusId }) {
    const failed = await db.page.findMany({
      where: { corpusId, deletedAt: null, status: 'failed', coverId: { not: null } },
      orderBy: { failureId: 'desc' },
      take: MAX_COMPARED_PAGES,
    });
    const ranked = failed.map(({ id, coverId, failureId }) => ({
      page: id,
      score: 1,
      before: coverId!,
      after: failureId!,
      ...NO_BLOCKS,
    }));
    for (const { page, ids } of await lastTwoCaptures(db, corpusId)) {
      const [after, before] = ids;
      const comparison = compareCaptures(await loadSnapshot(db, before), await loadSnapshot(db, after));
      const counts = { ...NO_BLOCKS };
      for (const { kind } of comparison.changes) counts[kind]++;
      ranked.push({ page, score: comparison.score, before, after, ...counts });
    }
    return ranked.sort((a, b) => b.score - a.score);
  },
});

/** Of those on the same device as the page's newest. */
function lastTwoCaptures(db: Db, corpusId: string): Promise<{ page: string; ids: string[] }[]> {
  return db.$queryRaw`
    SELECT page.id AS page, (array_agg(capture.id ORDER BY capture.date DESC, capture.id DESC))[1:2] AS ids
    FROM "Page" AS page JOIN "Capture" AS capture ON capture."pageId" = page.id AND capture.outcome = 'ok'
      AND ${deviceIn('capture')} = (SELECT ${deviceIn('cover')} FROM "Capture" AS cover WHERE id = page."coverId")
    WHERE page."corpusId" = ${corpusId} AND page."deletedAt" IS NULL AND page.status = 'ok'
    GROUP BY page.id HAVING count(*) > 1 ORDER BY max(capture.id) DESC LIMIT ${MAX_COMPARED_PAGES}`;
}
