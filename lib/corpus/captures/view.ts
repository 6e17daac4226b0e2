import { need, type Actor } from '@/lib/auth/actor';
import { fromJson, type Db, type Prisma } from '@/lib/db';
import { found } from '../curation/lookup';
import type { Capture } from '../shapes';

export const CAPTURE_VIEW = { screenshot: { select: { width: true, height: true } } } as const;

export function toCapture(capture: Prisma.CaptureGetPayload<{ include: typeof CAPTURE_VIEW }>): Capture {
  return {
    id: capture.id,
    status: capture.status as Capture['status'],
    message: capture.message,
    name: capture.name,
    finalUrl: capture.finalUrl,
    title: capture.title,
    saved: !isLive(capture),
    date: capture.date?.toISOString() ?? null,
    notes: capture.notes as Capture['notes'],
    renderMs: fromJson<Record<string, number> | null>(capture.timings)?.total ?? null,
    picture: capture.screenshot,
  };
}

/** Equal for two captures of one page that would hold the same thing. */
export function fingerprintOf(source: string | null, date: Date | null): string {
  return `${source ?? 'live'}:${date?.toISOString() ?? ''}`;
}

export function isLive({ fingerprint }: { fingerprint: string }): boolean {
  return fingerprint.startsWith('live:');
}

export async function getCapture(db: Db, actor: Actor, id: string): Promise<Capture> {
  need(actor, 'viewer');
  return toCapture(found(await db.capture.findUnique({ where: { id }, include: CAPTURE_VIEW }), 'capture'));
}

/** A JPEG. */
export async function getPicture(
  db: Db,
  actor: Actor,
  captureId: string,
  which: 'image' | 'thumbnail',
): Promise<Uint8Array> {
  need(actor, 'viewer');
  const select = { image: which === 'image', thumbnail: which === 'thumbnail' };
  return found(await db.screenshot.findUnique({ where: { captureId }, select }), 'screenshot')[which];
}
