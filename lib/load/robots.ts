import { LRUCache } from 'lru-cache';
import { EgressError, fetchRobotsTxt, parseRobots, type Robots, type RobotsOptions } from '@/lib/egress';
import { choicesIn } from '@/lib/render-request';
import { RenderFailure } from '@/lib/render/failure';
import { asksForPause, rateLimited } from '@/lib/render/live/answers';
import type { RenderOptions } from '@/lib/render/types';

const KEEP_MS = 60 * 60 * 1000;
const KEEP_SITES = 500;

/** Throws where robots.txt forbids the URL. The file is asked for as the page would be. */
export type RobotsChecker = (url: string, options: RenderOptions) => Promise<void>;

/** Each site's file is fetched once an hour, and anew for each import, since it may be what a site's check is about. */
export function robotsChecker(egress: RobotsOptions): RobotsChecker {
  const known = new LRUCache<string, Promise<Robots>>({ max: KEEP_SITES, ttl: KEEP_MS });

  function rulesOf(origin: string, settings: RobotsOptions, scope?: string): Promise<Robots> {
    // A site may show another file, or none, to a visitor who has not signed in.
    const { headers, cookies } = settings.credentials ?? {};
    const key = JSON.stringify([origin, headers, cookies?.map(({ name }) => name), scope]);
    const kept = known.get(key);
    if (kept) return kept;
    const rules = fetchRules(origin, settings);
    known.set(key, rules);
    rules.catch((error: unknown) => {
      // A request for a pause also holds for the pages that have already begun.
      const pauseSecs = error instanceof RenderFailure ? error.result.retryAfterSecs : undefined;
      if (pauseSecs) known.set(key, rules, { ttl: pauseSecs * 1000 });
      else known.delete(key);
    });
    return rules;
  }

  return async (url, options) => {
    const settings = { ...egress, ...choicesIn(options), credentials: options.credentials };
    const { origin, host } = new URL(url);
    if ((await rulesOf(origin, settings, options.cacheScope)).forbids(url)) {
      throw new RenderFailure(
        'robots',
        `The robots.txt of ${host} forbids this page. If the site is yours, ask again with robots.txt ignored.`,
      );
    }
  };
}

async function fetchRules(origin: string, settings: RobotsOptions): Promise<Robots> {
  try {
    return parseRobots(origin, await fetchRobotsTxt(origin, settings));
  } catch (error) {
    if (!(error instanceof EgressError)) throw error;
    if (error.status && asksForPause(error.status, error.retryAfterSecs))
      throw rateLimited(error.status, error.retryAfterSecs);
    // Where the host cannot be reached at all, robots.txt is beside the point.
    const isOwnFault = /^(certificate|http-error|timeout)$/.test(error.fault);
    const message = isOwnFault
      ? `Its robots.txt could not be read, so it was left alone. ${error.message}`
      : error.message;
    throw new RenderFailure(error.fault, message, { retryable: error.retryable });
  }
}
