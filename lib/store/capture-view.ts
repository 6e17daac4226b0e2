import type { Prisma } from '@/lib/db';
import { deviceOf } from '@/lib/render-request';
import { Timings, type Capture } from '@/lib/schemas';
import { isLive } from './fingerprint';
import { outcomeOf } from './outcomes';
import { toTypeAndNotes } from './page-types';

export const CAPTURE_VIEW = { screenshot: { select: { width: true, height: true } } } as const;

export function toCapture(capture: Prisma.CaptureGetPayload<{ include: typeof CAPTURE_VIEW }>): Capture {
  return {
    id: capture.id,
    status: capture.stage === 'ended' ? outcomeOf(capture.outcome!) : capture.stage,
    message: capture.message,
    name: capture.name,
    finalUrl: capture.finalUrl,
    title: capture.title,
    saved: !isLive(capture),
    date: capture.date?.toISOString() ?? null,
    ...toTypeAndNotes(capture),
    renderMs: Timings.nullable().parse(capture.timings)?.total ?? null,
    picture: capture.screenshot,
    rendered: capture.rendered,
    triedAt: (capture.finishedAt ?? capture.createdAt).toISOString(),
    device: deviceOf(capture.request),
    httpStatus: capture.httpStatus,
  };
}
