import { need, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { textThumbnail } from '@/lib/report/text-thumbnail';
import type { Capture, Upload } from '@/lib/schemas';
import { CAPTURE_VIEW, toCapture } from '@/lib/store/capture-view';
import { found } from '@/lib/store/lookup';
import { storeStream } from '@/lib/store/sources';
import { capturesSeenBy } from './visibility';

export async function getCapture(db: Db, actor: Actor, id: string): Promise<Capture> {
  need(actor, 'viewer');
  return toCapture(
    found(await db.capture.findFirst({ where: { id, ...capturesSeenBy(actor) }, include: CAPTURE_VIEW }), 'capture'),
  );
}

/** A JPEG, or the text of an SVG for the thumbnail of a page that was read only as markup. */
export async function getPicture(
  db: Db,
  actor: Actor,
  captureId: string,
  which: 'image' | 'thumbnail',
): Promise<Uint8Array | string> {
  need(actor, 'viewer');
  const select = { image: which === 'image', thumbnail: which === 'thumbnail' };
  const where = { captureId, capture: capturesSeenBy(actor) };
  const screenshot = await db.screenshot.findFirst({ where, select });
  if (screenshot || which === 'image') return found(screenshot, 'screenshot')[which];
  const withText = { id: captureId, excerpt: { not: null }, ...capturesSeenBy(actor) };
  const { title, excerpt } = found(await db.capture.findFirst({ where: withText }), 'screenshot');
  return textThumbnail(title ?? '', excerpt!);
}

export async function storeUpload(
  db: Db,
  actor: Actor,
  name: string,
  body: AsyncIterable<Uint8Array>,
): Promise<Upload> {
  need(actor, 'viewer');
  return { name, source: await storeStream(db, body) };
}
