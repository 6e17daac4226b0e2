// Asks a site whether a link works, with one request whose body is not read unless it is a page.
import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { twinOrigins } from '@/lib/formats/urls';
import { RenderFailure } from '@/lib/render/failure';
import type { Fetched, Fetcher, RenderOptions } from '@/lib/render/types';
import type { Failed } from '@/lib/snapshot';
import type { Paused, SiteGate } from './site-gate';

/** The status is null where the site gave none. */
export interface LinkReply {
  outcome: 'answered';
  status: number | null;
  finalUrl: string;
  isHtml: boolean;
}

const RETRY_AFTER_MS = 2000;
/** The status that a server would give to the same fault. */
const LOOP_DETECTED = 508;

/** A redirect to another site, or to an address that may do harm, is not followed, and counts as an answer. */
export async function askForLink(
  url: string,
  request: RenderOptions,
  gate: SiteGate,
  fetch: Fetcher['fetch'],
): Promise<LinkReply | Paused> {
  const origins = twinOrigins(url);
  const ask = (): Promise<Fetched | Failed | Paused> =>
    gate.pass<Fetched>(
      url,
      { ...request, stayOn: undefined, oneLane: true, waits: true },
      ({ checkRobots, ...options }) =>
        fetch(url, {
          ...options,
          async checkRobots(hop) {
            if (hop === url) return;
            if (
              !origins.includes(new URL(hop).origin) ||
              signsOut(hop) ||
              changesSomething(hop, '', !!request.credentials)
            )
              throw new RenderFailure('not-followed', 'The link is not followed further.').at(hop, 302);
            await checkRobots?.(hop);
          },
        }),
    );
  let result = await ask();
  if (
    result.outcome !== 'paused' &&
    result.outcome !== 'rate-limited' &&
    ((result.httpStatus ?? 0) >= 500 || ('retryable' in result && result.retryable))
  ) {
    await new Promise((wake) => setTimeout(wake, RETRY_AFTER_MS));
    result = await ask();
  }
  if (result.outcome === 'paused') return result;
  if (result.outcome !== 'ok' && result.retryAfterSecs !== undefined)
    return { outcome: 'paused', secsLeft: result.retryAfterSecs, refusals: 0, message: result.message };
  const isWall = result.outcome === 'blocked' || (result.outcome === 'ok' && result.challenged);
  const status = result.outcome === 'redirect-loop' ? LOOP_DETECTED : isWall ? null : (result.httpStatus ?? null);
  return { outcome: 'answered', status, finalUrl: result.finalUrl ?? url, isHtml: result.outcome === 'ok' };
}
