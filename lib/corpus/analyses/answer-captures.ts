import { histogramsOf, LAYOUT_KEY, triangulationsOf } from '@/lib/analyse';
import { extractContent } from '@/lib/analyse/content';
import type { Db } from '@/lib/db';
import { compareCaptures, markTemplate, segment } from '@/lib/segment';
import type { Snapshot } from '@/lib/snapshot';
import { found } from '../curation/lookup';
import { loadSnapshot, withDescriptors } from '../models/descriptors';
import { findNeighbours } from '../models/neighbours';
import type { Answerer } from './kinds';

/** How many other pages of a site are enough to tell its template. */
const SITE_PAGES = 6;

export const histograms: Answerer<'histograms'> = async (db, { captureId, grid }) =>
  histogramsOf(await loadSnapshot(db, captureId), grid);

export const triangles: Answerer<'triangles'> = async (db, { captureId, grid }) =>
  triangulationsOf(await loadSnapshot(db, captureId), grid);

export const blocks: Answerer<'blocks'> = async (db, { captureId, ...options }) => {
  const snapshot = await loadSnapshot(db, captureId);
  const cut = segment(snapshot, options);
  const shared = markTemplate(snapshot, cut, await sameSite(db, captureId));
  return cut.map((block, index) => ({ ...block, template: shared[index] }));
};

export const content: Answerer<'content'> = async (db, { captureId }) =>
  extractContent(await loadSnapshot(db, captureId), { others: await sameSite(db, captureId) });

export const comparison: Answerer<'comparison'> = async (db, { captureId, beforeId }) =>
  compareCaptures(await loadSnapshot(db, beforeId), await loadSnapshot(db, captureId));

export const similar: Answerer<'similar'> = async (db, { captureId, corpusId, limit }) => {
  const [capture] = await withDescriptors(db, await db.capture.findMany({ where: { id: captureId } }), [LAYOUT_KEY]);
  const { descriptors, pageId } = found(capture, 'capture');
  return findNeighbours(db, corpusId, descriptors[LAYOUT_KEY.kind], {
    limit,
    labelledOnly: false,
    skipPages: [pageId!],
  });
};

async function sameSite(db: Db, captureId: string): Promise<Snapshot[]> {
  const page = await db.capture.findUnique({ where: { id: captureId } }).page();
  if (!page) return [];
  const others = await db.page.findMany({
    where: { corpusId: page.corpusId, site: page.site, id: { not: page.id }, status: 'ok', deletedAt: null },
    orderBy: { id: 'asc' },
    take: SITE_PAGES,
  });
  return Promise.all(others.map(({ coverId }) => loadSnapshot(db, coverId!)));
}
