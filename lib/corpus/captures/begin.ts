import { fromJson, storable, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { Replay, SavedPage, SavedProblem } from '@/lib/formats/saved/types';
import type { ImportSettings } from '../shapes';
import { replayOf, storeArchive, storedReplay } from './archives';
import { withUploads } from './unpack';
import { fingerprintOf } from './view';

export interface BegunCapture extends Rows.Capture {
  honourRobots: boolean;
  keepsPictures: boolean;
}

/** Null when the capture has ended or is gone, as when its job runs a second time. */
export async function beginCapture(db: Db, id: string): Promise<BegunCapture | null> {
  const [capture] = await db.$queryRaw<
    (Rows.Capture & { imported: Rows.Import['options']; asked: Rows.Import['options'] })[]
  >`
    UPDATE "Capture" AS capture SET status = 'rendering' WHERE id = ${id} AND "finishedAt" IS NULL
    RETURNING *, (SELECT options FROM "Import" WHERE id = capture."importId") AS imported,
                 (SELECT options FROM "Prediction" WHERE id = capture.id) AS asked`;
  if (!capture) return null;
  const [imported, asked] = [capture.imported, capture.asked].map((options) =>
    fromJson<ImportSettings | null>(options),
  );
  return {
    ...capture,
    honourRobots: imported !== null && !imported.ignoreRobots,
    keepsPictures: asked?.keep !== 'none',
  };
}

export async function setStage(
  tx: Tx,
  id: string,
  status: 'queued' | 'comparing',
  message: string | null = null,
): Promise<void> {
  await tx.capture.updateMany({
    where: { id, finishedAt: null },
    data: { status, message: message && storable(message) },
  });
}

/** What to hand to the browser. Throws a UserError for a file that holds no page. */
export async function targetOf(
  db: Db,
  capture: Rows.Capture,
): Promise<{ kind: 'live'; url: string } | ({ kind: 'saved' } & Replay)> {
  if (!capture.source) return { kind: 'live', url: capture.url! };
  const split = capture.replay ? capture : await splitUpload(db, capture, capture.source);
  return { kind: 'saved', ...(await replayOf(db, split, split.source!)) };
}

/** A dropped file arrives whole. Its first page is what the capture shows. */
async function splitUpload(db: Db, { id, name, url }: Rows.Capture, source: string): Promise<Rows.Capture> {
  let page: SavedPage | undefined;
  let problem: SavedProblem | undefined;
  await withUploads(db, [{ source, name }], async (inputs) => {
    for await (const entry of storeArchive(db, id, inputs)) {
      if (entry.kind === 'page') page ??= entry;
      else problem ??= entry;
    }
  });
  if (!page) throw new UserError('invalid', problem?.reason ?? 'This file holds no web page.');
  const data = { source: page.source, url: url ?? page.url, date: page.date, replay: toJson(storedReplay(page, id)) };
  return db.capture.update({ where: { id }, data: { ...data, fingerprint: fingerprintOf(page.source, page.date) } });
}
