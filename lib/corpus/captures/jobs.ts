import { digest, enqueue, FARM, type Job, type Tx } from '@/lib/db';
import { siteOf } from '@/lib/formats/urls';
import { settings } from '@/lib/settings';

/** The queue reads every lane to find a job, so sites share this many. */
const SITE_BUCKETS = 256;

export interface Renderable {
  id: string;
  url: string | null;
  source: string | null;
  importId: string | null;
}

/** For pages that someone is waiting to see. They have a slot of their own, and are tried once. */
export function renderNow(tx: Tx, captures: Pick<Renderable, 'id' | 'importId'>[]): Promise<void> {
  return enqueue(
    tx,
    'paste',
    captures.map(({ id, importId }) => ({ payload: { id }, owner: importId ?? FARM })),
  );
}

export function renderInBulk(tx: Tx, captures: Renderable[]): Promise<void> {
  const { siteLanes } = settings();
  return enqueue(
    tx,
    'render',
    captures.map((capture) => bulkJob(capture, siteLanes)),
  );
}

/** After a fault that may pass, or when a site asks us to wait. */
export function renderLater(
  tx: Tx,
  capture: Renderable,
  delaySecs: number,
  counts: { tries: number; waits: number },
): Promise<void> {
  const job = bulkJob(capture, settings().siteLanes);
  return enqueue(tx, 'render', [{ ...job, payload: { ...job.payload, ...counts }, delaySecs }]);
}

/** A site has a few lanes, which limits how many of its pages load at once. Saved pages trouble no site. */
function bulkJob({ id, url, source, importId }: Renderable, siteLanes: number): Job<'render'> {
  const job = { payload: { id }, owner: importId ?? FARM, key: id };
  if (source || !url) return job;
  const bucket = parseInt(digest(siteOf(url)).slice(0, 8), 16) % SITE_BUCKETS;
  return { ...job, lane: `site:${bucket}:${parseInt(id.slice(-4), 16) % siteLanes}` };
}
