import type { z } from 'zod';
import type { Grid } from '@/lib/analyse/types';
import { need, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { blocks } from '@/lib/jobs/analyses/blocks';
import { comparison } from '@/lib/jobs/analyses/comparison';
import { content } from '@/lib/jobs/analyses/content';
import { earlier } from '@/lib/jobs/analyses/earlier';
import { histograms } from '@/lib/jobs/analyses/histograms';
import { similar } from '@/lib/jobs/analyses/similar';
import { triangles } from '@/lib/jobs/analyses/triangles';
import { typical } from '@/lib/jobs/analyses/typical';
import { deviceOf } from '@/lib/render-request';
import {
  SegmentOptions,
  type Analysed,
  type Block,
  type Comparison,
  type Content,
  type EarlierResult,
  type Histograms,
  type PageTypeName,
  type SimilarPage,
  type Triangulations,
} from '@/lib/schemas';
import { found, OF_LIVE_CORPUS } from '@/lib/store/lookup';
import { toFindings } from '@/lib/store/page-types';
import { pagesById } from '@/lib/store/page-view';
import { ask } from './ask';

type Asked<Answer> = Promise<Analysed<Answer>>;

const asItIs = <T>(answer: T): T => answer;

export async function getHistograms(
  db: Db,
  actor: Actor,
  captureId: string,
  grid: Grid,
  waitSecs: number,
): Asked<Histograms> {
  await checkCapture(db, actor, captureId);
  return ask(db, histograms, { captureId, grid }, { waitSecs }, asItIs);
}

/** The mean histograms of a page type, on the default grid. */
export async function getTypicalHistograms(
  db: Db,
  actor: Actor,
  name: PageTypeName,
  waitSecs: number,
): Asked<Histograms> {
  need(actor, 'viewer');
  return ask(db, typical, { name }, { waitSecs }, asItIs);
}

export async function getTriangles(
  db: Db,
  actor: Actor,
  captureId: string,
  grid: Grid,
  waitSecs: number,
): Asked<Triangulations> {
  await checkCapture(db, actor, captureId);
  return ask(db, triangles, { captureId, grid }, { waitSecs }, asItIs);
}

export async function getBlocks(
  db: Db,
  actor: Actor,
  captureId: string,
  options: z.input<typeof SegmentOptions>,
  waitSecs: number,
): Asked<Block[]> {
  const { method, granularity } = SegmentOptions.parse(options);
  const revision = await checkCapture(db, actor, captureId);
  return ask(db, blocks, { captureId, method, granularity }, { revision, waitSecs }, asItIs);
}

export async function getContent(
  db: Db,
  actor: Actor,
  captureId: string,
  waitSecs: number,
  pictures: boolean = false,
): Asked<Content> {
  const revision = await checkCapture(db, actor, captureId);
  return ask(db, content, { captureId, pictures }, { revision, waitSecs }, asItIs);
}

export async function getComparison(
  db: Db,
  actor: Actor,
  captureId: string,
  beforeId: string,
  waitSecs: number,
): Asked<Comparison> {
  await checkCapture(db, actor, captureId);
  await checkCapture(db, actor, beforeId);
  const both = await db.capture.findMany({ where: { id: { in: [captureId, beforeId] } }, select: { request: true } });
  if (new Set(both.map(({ request }) => deviceOf(request))).size > 1)
    throw new UserError(
      'invalid',
      'One of these captures is for the desktop and one for a phone, so they cannot be compared.',
    );
  return ask(db, comparison, { captureId, beforeId }, { waitSecs }, asItIs);
}

/** The pages of its corpus, labelled or not, that a page most resembles. */
export async function getSimilar(
  db: Db,
  actor: Actor,
  pageId: string,
  limit: number,
  waitSecs: number,
): Promise<Analysed<SimilarPage[]>> {
  need(actor, 'viewer');
  const { coverId, corpus } = found(
    await db.page.findUnique({ where: { id: pageId }, include: { corpus: true } }),
    'page',
  );
  if (!coverId) throw new UserError('conflict', 'This page has no good capture to compare.');
  const question = { captureId: coverId, corpusId: corpus.id, limit };
  return ask(db, similar, question, { revision: corpus.revision, waitSecs }, async (hits) => {
    const pages = await pagesById(
      db,
      hits.map(({ page }) => page),
    );
    return hits.flatMap(({ id, page, similarity }) =>
      pages.has(page) ? { page: pages.get(page)!, captureId: id, similarity } : [],
    );
  });
}

/** The earlier results of single pages that a result most resembles. */
export async function getEarlierResults(db: Db, actor: Actor, id: string, waitSecs: number): Asked<EarlierResult[]> {
  await checkCapture(db, actor, id);
  return ask(db, earlier, { captureId: id }, { waitSecs }, async (hits) => {
    const where = { id: { in: hits.map((hit) => hit.id) }, prediction: { is: OF_LIVE_CORPUS } };
    const captures = new Map((await db.capture.findMany({ where })).map((capture) => [capture.id, capture]));
    return hits.flatMap((hit) => {
      const capture = captures.get(hit.id);
      return capture
        ? { ...hit, name: capture.name, title: capture.title ?? '', pageType: toFindings(capture).pageType }
        : [];
    });
  });
}

/** Returns the revision of the capture's corpus, on which its site's other pages depend. */
async function checkCapture(db: Db, actor: Actor, id: string): Promise<number> {
  need(actor, 'viewer');
  const select = {
    snapshot: { select: { captureId: true } },
    page: { select: { corpus: { select: { revision: true } } } },
  };
  const { snapshot, page } = found(await db.capture.findUnique({ where: { id }, select }), 'capture');
  if (!snapshot)
    throw new UserError('conflict', 'This capture has no snapshot: it failed, is still waiting, or was not kept.');
  return page?.corpus.revision ?? 0;
}
