import { z } from 'zod';
import { ChangedPage, Id } from '@/lib/schemas';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import { defineAnalysis, OfCorpus } from './define';
import { siteComparison } from './site-comparison';
import { compareBlocks, selectorsOf } from './sites';

/** Cutting pages into blocks is slow. Past this many, the comparison's own scores rank them. */
const MOST_SEGMENTED = 2000;
const LEAST_SCORE = 0.01;

/** The pages of the site's comparison that it had before. One that failed has changed most of all, and comes first. */
export const changes = defineAnalysis({
  kind: 'changes',
  version: `4.${SEGMENT_VERSION}.${siteComparison.version}`,
  scope: 'corpus',
  question: OfCorpus,
  answer: z.array(ChangedPage.extend({ page: Id })),
  async compute(db, { corpusId }) {
    const [{ pages }, ignore] = [await siteComparison.compute(db, { corpusId }), await selectorsOf(db, [corpusId])];
    const owners = await db.$queryRaw<{ id: string; pageId: string }[]>`
      SELECT id, "pageId" FROM "Capture" WHERE id IN (SELECT unnest(${pages.map(({ before }) => before?.captureId ?? '')}::text[]))`;
    const pageIds = new Map(owners.map(({ id, pageId }) => [id, pageId]));
    const ranked = [];
    let segmented = 0;
    for (const { before, after, change, contentScore, designScore } of pages) {
      if (!before || !after) continue;
      const counts = { added: 0, removed: 0, moved: 0, edited: 0 };
      let score =
        change === 'same' ? 0 : change === 'gone' ? 1 : Math.max(contentScore ?? 1, designScore ?? 1, LEAST_SCORE);
      if (score > 0 && change !== 'gone' && contentScore !== null && segmented++ < MOST_SEGMENTED) {
        const blocks = await compareBlocks(db, before.captureId, after.captureId, ignore);
        for (const { kind } of blocks.changes) counts[kind]++;
        score = Math.max(blocks.score, LEAST_SCORE);
      }
      ranked.push({
        page: pageIds.get(before.captureId)!,
        score,
        before: before.captureId,
        after: after.captureId,
        ...counts,
      });
    }
    return ranked.sort((a, b) => b.score - a.score);
  },
});
