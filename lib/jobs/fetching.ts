import type { Db } from '@/lib/db';
import { guardedFetch, type RobotsOptions } from '@/lib/egress';
import { TABLE_LIMITS } from '@/lib/formats/tables/limits';
import { RETRY_AFTER_SECS } from '@/lib/load/page';
import { choicesIn, type RenderRequest } from '@/lib/render-request';
import { credentialsFor } from '@/lib/store/access';
import { egressSettings, type Network } from './network';

/** Robots.txt and sitemaps pass the same guard as pages, and are asked for in the same way. */
export async function fetchOptions(
  db: Db,
  network: Network,
  request: RenderRequest,
  url: string,
): Promise<RobotsOptions> {
  return { ...egressSettings(network), ...choicesIn(request), credentials: await credentialsFor(db, request, url) };
}

export function sitemapFetch(db: Db, network: Network, request: RenderRequest): (url: string) => Promise<Uint8Array> {
  return async (url) =>
    guardedFetch(url, {
      ...(await fetchOptions(db, network, request, url)),
      maxBytes: TABLE_LIMITS.bytes,
      retryAfterSecs: RETRY_AFTER_SECS,
    });
}
