import robotsParser from 'robots-parser';
import { EgressError } from './error';
import { guardedFetch, type FetchOptions } from './fetch';

const AGENT = 'Pagekin';
const MAX_BYTES = 5 * 2 ** 20;
const TIMEOUT_SECS = 15;

export type RobotsOptions = Omit<FetchOptions, 'maxBytes'>;

export interface Robots {
  forbids(url: string): boolean;
  sitemaps: string[];
  /** Its Crawl-delay, or 0. */
  delaySecs: number;
}

/** As RFC 9309 has it: a missing file forbids nothing, and one that cannot be fetched just now is an error. */
export async function fetchRobotsTxt(origin: string, options: RobotsOptions): Promise<string> {
  try {
    const limits = { maxBytes: MAX_BYTES, timeoutSecs: TIMEOUT_SECS };
    return new TextDecoder().decode(await guardedFetch(`${origin}/robots.txt`, { ...options, ...limits }));
  } catch (error) {
    if (error instanceof EgressError && !error.retryable) return '';
    throw error;
  }
}

export function parseRobots(origin: string, text: string): Robots {
  const robots = robotsParser(`${origin}/robots.txt`, text);
  return {
    forbids(url) {
      const { pathname, search } = new URL(url);
      return robots.isDisallowed(origin + pathname + search, AGENT) === true;
    },
    sitemaps: robots.getSitemaps(),
    delaySecs: robots.getCrawlDelay(AGENT) ?? 0,
  };
}
