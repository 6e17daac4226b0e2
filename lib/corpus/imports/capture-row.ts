import type { Prisma, Rows } from '@/lib/db';
import type { Renderable } from '../captures/jobs';
import { fingerprintOf } from '../captures/view';

/** The capture that an import's row asks for. */
export function captureOf(row: Rows.ImportRow, id: string): Prisma.CaptureCreateManyInput & Renderable {
  const { importId, url, input, source, replay, date } = row;
  return {
    id,
    importId,
    url,
    name: input,
    source,
    replay: replay ?? undefined,
    date,
    fingerprint: fingerprintOf(source, date),
  };
}
