import { DEFAULT_KEYS, describePage } from '@/lib/analyse';
import { fromJson, storable, toBytes, toJson, type Db } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import { encodeSnapshot, type Note, type Snapshot } from '@/lib/snapshot';
import { descriptorRows } from '../models/descriptors';
import { answerFor } from '../predictions/answer';
import type { Question } from '../predictions/question';
import { finish, waiting } from './finish';

const MAX_TITLE_LENGTH = 300;

export interface GoodRender {
  snapshot: Snapshot;
  pictures: { screenshot: Uint8Array; thumbnail: Uint8Array; shownWidth: number; shownHeight: number } | null;
  notes: Note[];
  timings: Record<string, number>;
}

/** Describes a render, answers the prediction that waits for it, and stores it all at once. */
export async function storeRender(
  db: Db,
  id: string,
  { snapshot, pictures, notes, timings }: GoodRender,
): Promise<void> {
  const capture = await waiting(db, id);
  if (!capture) return;
  const descriptors = describePage(snapshot, DEFAULT_KEYS);
  const answer = capture.prediction && (await answerFor(db, capture, capture.prediction, snapshot, descriptors));
  const keep = !capture.prediction || fromJson<Question>(capture.prediction.options).keep !== 'none';
  const bytes = keep && toBytes(encodeSnapshot(snapshot));
  const result = {
    status: 'ok',
    message: null,
    finalUrl: storable(withoutCredentials(snapshot.url)),
    title: storable(snapshot.title.slice(0, MAX_TITLE_LENGTH)),
    date: capture.date ?? new Date(),
    source: keep ? capture.source : null,
    notes,
    timings,
  };
  await finish(db, capture, result, async (tx) => {
    if (answer) await tx.prediction.updateMany({ where: { id }, data: { answer: toJson(answer) } });
    if (!bytes) return;
    await tx.snapshot.createMany({ data: { captureId: id, bytes } });
    await tx.descriptor.createMany({ data: descriptorRows(id, DEFAULT_KEYS, descriptors) });
    if (!pictures) return;
    const { screenshot, thumbnail, shownWidth, shownHeight } = pictures;
    const size = { width: Math.round(shownWidth), height: Math.round(shownHeight) };
    await tx.screenshot.createMany({
      data: { captureId: id, ...size, image: toBytes(screenshot), thumbnail: toBytes(thumbnail) },
    });
  });
}
