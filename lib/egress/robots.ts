import { unescape } from 'node:querystring';
import robotsParser from 'robots-parser';
import type { Response } from 'undici';
import { EgressError } from './error';
import { chunksOf, GuardedClient, errorOfResponse, type GuardedFetchOptions } from './fetch';

const AGENT = 'Pagekin';
const MAX_BYTES = 5 * 2 ** 20;
const LONGEST_DELAY_SECS = 60;
const TIMEOUT_SECS = 15;
const GROUP_LINE = /^\s*(user-agent|allow|disallow|crawl-delay)\s*:/i;

export type RobotsOptions = Omit<GuardedFetchOptions, 'maxBytes'>;

export interface Robots {
  forbids(url: string): boolean;
  sitemaps: string[];
  /** Its Crawl-delay up to a minute, or 0. */
  delaySecs: number;
}

/**
 * As RFC 9309 has it: a file that the site withholds, or endlessly redirects, forbids nothing. One that cannot be
 * fetched may forbid everything, and so is an error. Of a very long one, the start counts.
 */
export async function fetchRobotsTxt(origin: string, options: RobotsOptions): Promise<string> {
  const client = await GuardedClient.open(options);
  try {
    return await client.get(`${origin}/robots.txt`, { ...options, timeoutSecs: TIMEOUT_SECS }, readStart);
  } catch (error) {
    const isWithheld = error instanceof EgressError && /^(http-error|redirect-loop|bad-url)$/.test(error.fault);
    if (isWithheld && !error.retryable) return '';
    throw error;
  } finally {
    await client.close();
  }
}

async function readStart(response: Response, url: URL): Promise<string> {
  if (!response.ok) throw errorOfResponse(url, response);
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of chunksOf(response, url)) {
    text += decoder.decode(chunk, { stream: true });
    // Half a rule would match more than the whole.
    if (text.length > MAX_BYTES) return text.slice(0, text.lastIndexOf('\n', MAX_BYTES) + 1);
  }
  return text;
}

/** Rules and URLs are compared with `%7E` and its like unescaped (RFC 9309, 2.2.2). */
function unescapeUnreserved(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, (escape) => (/[\w.~-]/.test(unescape(escape)) ? unescape(escape) : escape));
}

/** The parser escapes rules with `encodeURI`, so a path must be escaped alike. In a rule, `*` and `$` as letters are escaped. */
function comparable(path: string): string {
  return encodeURI(unescapeUnreserved(path)).replaceAll('%25', '%').replaceAll('*', '%2A').replaceAll('$', '%24');
}

export function parseRobots(origin: string, text: string, agent: string = AGENT): Robots {
  const lines = unescapeUnreserved(text).split(/[\r\n]+/);
  const parsed = (some: string[]): ReturnType<typeof robotsParser> =>
    robotsParser(`${origin}/robots.txt`, some.join('\n'));
  // The parser would end a group at any other line. A `$` is a letter unless it ends its rule.
  const robots = parsed(lines.flatMap((line) => (GROUP_LINE.test(line) ? line.replace(/\$(?!\s*(#|$))/g, '%24') : [])));
  return {
    forbids(url) {
      const { pathname, search } = new URL(url);
      return robots.isDisallowed(origin + comparable(pathname + search), agent) === true;
    },
    sitemaps: parsed(lines.filter((line) => !GROUP_LINE.test(line))).getSitemaps(),
    delaySecs: Math.min(robots.getCrawlDelay(agent) ?? 0, LONGEST_DELAY_SECS),
  };
}
