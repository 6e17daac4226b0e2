import { parse } from 'tldts';
import { UserError } from '@/lib/errors';

const MAX_URL_LENGTH = 2048;
/** In `host:8080/path`, what looks like a scheme is a host. */
const HOST_AND_PORT = /^[^/?#@]*:(\d+)(?:[/?#]|$)/;
const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const IP_LITERAL = /^(\d{1,3}(\.\d{1,3}){3}|\[[^\]]+\])(?:[:/?#]|$)/;
const LOCALHOST = /(^|\.)localhost$/;
const UNLISTED_ENDING = /\.(test|example|invalid|local|internal|intranet|lan|home|corp)$/;
const TRACKING_PARAMETER =
  /^(utm_\w+|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|srsltid|fbclid|igshid|msclkid|twclid|ttclid|yclid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)(=|$)/i;
const ROUTE_FRAGMENT = /^#[/!]./;

/** The address that a person typed or pasted, with a scheme and otherwise as given. */
export function parsePageUrl(text: string): string {
  const reading = readPageUrl(text);
  if ('problem' in reading) throw new UserError('invalid', reading.problem);
  return reading.url;
}

/** `parsePageUrl` without the cost of an exception, for callers that try many cells. */
export function readPageUrl(text: string): { url: string } | { problem: string } {
  const given = text.replace(/^[\s\u200b]+/, '').trimEnd();
  if (given === '') return { problem: 'The URL is empty.' };
  if (given.length > MAX_URL_LENGTH) return { problem: 'The URL is longer than 2,048 characters.' };
  if (/\p{Cc}/u.test(given)) return { problem: 'The URL holds a tab, a line break or another control character.' };
  if (/\shttps?:\/\//i.test(given)) return { problem: 'There is other text before a URL. Give one URL at a time.' };

  const scheme = HOST_AND_PORT.test(given) ? undefined : SCHEME.exec(given)?.[1].toLowerCase();
  if (scheme === undefined) return supplyScheme(given.replace(/^\/\//, ''));
  if (scheme === 'http' || scheme === 'https') {
    const wellFormed = /^https?:\/\/[^/\\]/i.test(given) && URL.canParse(given);
    return wellFormed ? { url: given } : { problem: 'The URL has no valid host and port after http:// or https://.' };
  }
  if (scheme.includes('.') || /^[^:]*:\s/.test(given)) return NOT_A_URL;
  return { problem: `Only http and https pages can be read, not “${scheme.slice(0, 20)}:”.` };
}

const NOT_A_URL = { problem: 'This is not a URL. Write one like https://example.com/page.' };

/** Any word parses as a host, so without a scheme it takes a port, an IP address or a real ending to count as one. */
function supplyScheme(given: string): { url: string } | { problem: string } {
  if (/^[/\\]|^[^/?#]*[@\\]/.test(given) || !URL.canParse(`http://${given}`)) return NOT_A_URL;
  const host = hostOf(new URL(`http://${given}`));
  const { isIp, isIcann, domain } = parse(host);
  if (isIp && !IP_LITERAL.test(given)) return NOT_A_URL;

  const port = HOST_AND_PORT.exec(given)?.[1];
  if (port === '443') return { url: `https://${given}` };
  if (port !== undefined || isIp || LOCALHOST.test(host)) return { url: `http://${given}` };
  const named = (isIcann && host.includes('.')) || (domain !== null && UNLISTED_ENDING.test(host));
  return named ? { url: `https://${given}` } : NOT_A_URL;
}

/** Two URLs with one key are one page. */
export function urlKey(url: string): string {
  const { origin, pathname, search, hash } = new URL(url);
  const query = search
    .slice(1)
    .split('&')
    .filter((parameter) => parameter !== '' && !TRACKING_PARAMETER.test(parameter))
    .join('&');
  const key = origin + pathname + (query && `?${query}`) + (ROUTE_FRAGMENT.test(hash) ? hash : '');
  return key.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase());
}

/** The registrable domain, so `a.github.io` and `b.github.io` differ. Without one, the host and port. */
export function siteOf(url: string): string {
  const parsed = new URL(url);
  return parse(hostOf(parsed), { allowPrivateDomains: true }).domain ?? parsed.host;
}

export function withoutCredentials(url: string): string {
  return url.replace(/^(https?:\/\/)[^/?#\\]*@/i, '$1');
}

function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}
