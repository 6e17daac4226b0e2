import { digest } from '@/lib/db';
import { variantOf, type RenderRequest } from '@/lib/render-request';

const LIVE = 'live';

/** Equal for two captures of one page that would hold the same thing. */
export function fingerprintOf(
  { source, date }: { source?: string | null; date?: Date | null },
  request: RenderRequest,
): string {
  const variant = variantOf(source ? { device: request.device } : request);
  return `${source ?? LIVE}:${date?.toISOString() ?? ''}${variant && `|${digest(variant)}`}`;
}

export function isLive({ fingerprint }: { fingerprint: string }): boolean {
  return fingerprint.startsWith(`${LIVE}:`);
}

/** Whether two captures asked the site for the same version of a page, whenever they did. */
export function isSameVariant(a: string, b: string): boolean {
  return a.split('|')[1] === b.split('|')[1];
}
