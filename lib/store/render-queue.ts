import { z } from 'zod';
import {
  chunks,
  digest,
  enqueue,
  FARM,
  insertRows,
  jsonText,
  storable,
  type JobKind,
  type NewJob,
  type Rows,
  type Tx,
} from '@/lib/db';
import { siteOf } from '@/lib/formats/urls';
import { RenderRequest, triesMarkup } from '@/lib/render-request';
import type { Tries } from '@/lib/load/page';
import { ById, Count, Id, type StoredReplay } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { fingerprintOf } from './fingerprint';

/** The queue reads every lane to find a job, so sites share this many. */
const SITE_BUCKETS = 256;
/** A list of up to this many pages goes ahead of longer ones, since a person is likely to be watching it. */
const FEW_PAGES = 8;
const PAGES_PER_BATCH = 50;

const TRIES = { tries: Count.optional(), waits: Count.optional(), oneLane: z.boolean().optional() };
const Attempts = ById.extend(TRIES);
type Attempts = z.infer<typeof Attempts>;
const Batch = z.object({ ids: z.array(Id), ...TRIES });
type Batch = z.infer<typeof Batch>;

/** Queued jobs fix the name. */
export const INTERACTIVE: JobKind<ById> = { name: 'paste', payload: ById, pool: 'interactive' };
export const BULK_RENDER: JobKind<Attempts> = { name: 'render', payload: Attempts, pool: 'bulk' };
export const MARKUP_BATCH: JobKind<Batch> = { name: 'markup', payload: Batch, pool: 'markup' };

/**
 * A `pasted` page has a slot of its own, ignores a pause, and is tried once, so that its user hears at once.
 * Listed pages keep to their site's limits, and are retried. Those of a `short-list` go first.
 */
export type Urgency = 'pasted' | 'short-list' | 'list';

export function urgencyOfList(pages: number): Urgency {
  return pages <= FEW_PAGES ? 'short-list' : 'list';
}

export type Renderable = Pick<Rows.Capture, 'id' | 'url' | 'source' | 'importId'>;

type Requested = Renderable & { request: unknown };

export interface NewCapture extends Renderable {
  name: string;
  request: RenderRequest;
  pageId?: string;
  date?: Date | null;
  replay?: StoredReplay | null;
}

/** The one way that captures come to be rendered: it stores each with its request, and queues its job. */
export async function queueCaptures(tx: Tx, captures: NewCapture[], urgency: Urgency): Promise<void> {
  await insertRows(
    tx,
    'Capture',
    captures.map((capture) => ({
      ...capture,
      replay: capture.replay ?? undefined,
      fingerprint: fingerprintOf(capture, capture.request),
    })),
  );
  await queueRenders(tx, captures, urgency);
}

/** What changes when a capture is queued again. The rest stays as it was. */
export type Reopening = Pick<NewCapture, 'id'> & Partial<Pick<NewCapture, 'importId' | 'request'>>;

/** Queues captures that are not good once more. The caller has locked their corpus or list, and refreshes their pages. */
export async function reopenCaptures(
  tx: Tx,
  given: Reopening[],
  urgency: Urgency,
): Promise<Pick<Rows.Capture, 'id' | 'pageId' | 'importId'>[]> {
  if (given.length === 0) return [];
  const captures = await tx.$queryRaw<(Requested & { pageId: string | null })[]>`
    WITH reopened AS (
      UPDATE "Capture" AS capture
      SET stage = 'queued', outcome = NULL, message = NULL, "finishedAt" = NULL,
          "importId" = coalesce(given."importId", capture."importId"), request = coalesce(given.request, capture.request)
      FROM json_to_recordset(${jsonText(given)}::json) AS given (id text, "importId" text, request jsonb)
      WHERE capture.id = given.id AND capture.outcome IS DISTINCT FROM 'ok'
      RETURNING capture.id, capture.url, capture.source, capture."importId", capture."pageId", capture.request
    ), unanswered AS (UPDATE "Prediction" SET arrival = NULL, early = NULL WHERE id = ANY(ARRAY(SELECT id FROM reopened))),
    -- A capture that failed after it was stored still has these.
    snapshots AS (DELETE FROM "Snapshot" WHERE "captureId" = ANY(ARRAY(SELECT id FROM reopened))),
    screenshots AS (DELETE FROM "Screenshot" WHERE "captureId" = ANY(ARRAY(SELECT id FROM reopened)))
    SELECT * FROM reopened ORDER BY id`;
  await queueRenders(tx, captures, urgency);
  return captures;
}

async function queueRenders(tx: Tx, captures: Requested[], urgency: Urgency): Promise<void> {
  if (urgency === 'pasted') return enqueue(tx, INTERACTIVE, captures.map(interactiveJobOf));
  const { siteLanes } = settings();
  const urgent = urgency === 'short-list';
  const renders = captures
    .filter((capture) => !triesMarkupFirst(capture))
    .map((capture) => bulkJobOf(capture, siteLanes));
  await enqueue(
    tx,
    BULK_RENDER,
    renders.map((job) => ({ ...job, urgent })),
  );
  await enqueue(
    tx,
    MARKUP_BATCH,
    markupJobsOf(captures.filter(triesMarkupFirst)).map((job) => ({ ...job, urgent })),
  );
}

export function triesMarkupFirst({ request }: Pick<Requested, 'request'>): boolean {
  return triesMarkup(RenderRequest.parse(request));
}

/** From now on these captures are the browser's, also when they are tried again. Returns those that still wait. */
export function forgetMarkup(tx: Tx, ids: string[]): Promise<Requested[]> {
  return tx.$queryRaw`
    UPDATE "Capture" SET request = request - 'render' WHERE id = ANY(${ids}::text[]) AND stage <> 'ended'
    RETURNING id, url, source, "importId", request`;
}

export async function handToBrowser(tx: Tx, ids: string[], urgency: Urgency): Promise<void> {
  await queueRenders(tx, await forgetMarkup(tx, ids), urgency);
}

/** Batches of pages that share a list and a lane, so that a site gets no more requests at once than when they render. */
export function markupJobsOf(
  captures: Renderable[],
  { delaySecs, tries, waits, oneLane }: Tries & { delaySecs?: number } = {},
): NewJob<Batch>[] {
  if (captures.length === 0) return [];
  const siteLanes = oneLane ? 1 : settings().siteLanes;
  const groups = new Map<string, NewJob<Attempts>[]>();
  for (const job of captures.map((capture) => bulkJobOf(capture, siteLanes))) {
    const group = `${job.owner} ${job.lane}`;
    if (!groups.get(group)?.push(job)) groups.set(group, [job]);
  }
  return [...groups.values()]
    .flatMap((group) => [...chunks(group, PAGES_PER_BATCH)])
    .map((jobs) => {
      const [{ owner, lane, marks, payload }] = jobs;
      // One site's delay must not hold up the others in a batch.
      const isOneSite = jobs.every((job) => job.marks?.[0] === marks?.[0]);
      const ids = jobs.map((job) => job.payload.id);
      return {
        payload: { ids, tries, waits, oneLane },
        owner,
        lane,
        marks: isOneSite ? marks : [],
        key: batchKey(payload.id),
        delaySecs,
      };
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** A batch goes by its first capture. */
export function batchKey(captureId: string): string {
  return `markup:${captureId}`;
}

export function interactiveJobOf({ id, importId }: Renderable): NewJob<ById> {
  return { payload: { id }, owner: importId ?? FARM };
}

/** A site has a few lanes, which limits how many of its pages load at once. */
export function bulkJobOf(capture: Renderable, siteLanes: number): NewJob<Attempts> {
  const job = { ...interactiveJobOf(capture), key: capture.id };
  const site = siteAskedBy(capture);
  if (!site) return job;
  const bucket = parseInt(digest(site).slice(0, 8), 16) % SITE_BUCKETS;
  return { ...job, marks: [siteMark(site)], lane: `site:${bucket}:${parseInt(capture.id.slice(-4), 16) % siteLanes}` };
}

/** Null for a saved page, which sends no request. */
export function siteAskedBy({ url, source }: Pick<Renderable, 'url' | 'source'>): string | null {
  return url && !source ? siteOf(url) : null;
}

export function siteMark(site: string): string {
  return `site:${site}`;
}

/** Shows how far captures have come, or why they wait. */
export async function setStage(
  tx: Tx,
  ids: string[],
  stage: Exclude<Rows.CaptureStage, 'ended'>,
  message: string | null = null,
): Promise<void> {
  await tx.capture.updateMany({
    where: { id: { in: ids }, stage: { not: 'ended' } },
    data: { stage, message: message && storable(message) },
  });
}
