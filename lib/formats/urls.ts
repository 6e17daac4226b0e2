import { parse } from 'tldts';
import { UserError } from '@/lib/errors';

export const MAX_URL_LENGTH = 2048;
/** In `host:8080/path`, what looks like a scheme is a host. */
const HOST_AND_PORT = /^[^/?#@]*:(\d+)(?:[/?#]|$)/;
const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const IP_LITERAL = /^(\d{1,3}(\.\d{1,3}){3}|\[[^\]]+\])(?:[:/?#]|$)/;
const LOCALHOST = /(^|\.)localhost$/;
const UNLISTED_ENDING = /\.(test|example|invalid|local|internal|intranet|lan|home|corp)$/;
const TRACKING_PARAMETER =
  /^(utm_\w+|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|srsltid|fbclid|igshid|msclkid|twclid|ttclid|yclid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)(=|$)/i;
/** `#/inbox` and `#!inbox`, the usual marks of a route. */
const MARKED_ROUTE = /^#[/!]./;
/** What sharing buttons, sign-ins and media players leave in a fragment. None of it chooses the page. */
const FRAGMENT_NOISE = /^(_|xtor|xtref|ref|t|(access|id)_token|token_type|expires_in|(at|pk|mtm)_\w+)=/i;
/** What looks like `user:password`, and is a host with its port, a mail link or a Windows path. */
const NO_LOGIN = String.raw`(?!(?:[\w-]+\.[\w.-]+|localhost|\[[\da-f:]+\]):\d+(?:[/?#\s]|$)|mailto:|[a-z]:\\)`;
const LOGIN_AFTER_SCHEME = new RegExp(String.raw`//(?:${NO_LOGIN}[^\s/?#:]*:(?:(?!://).){0,2048}|[^\s/?#\\]*)@`, 'gi');
const LOGIN_WITHOUT_SCHEME = new RegExp(
  String.raw`(?<![^\s,;"'(<])${NO_LOGIN}[^\s,;"'(</?#:]+:(?!//)\S{0,2048}@`,
  'gi',
);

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
  if (given.includes('@') && maskPasswords(given).startsWith('…@'))
    return { problem: 'A URL with a password must start with http:// or https://.' };

  const scheme = HOST_AND_PORT.test(given) ? undefined : SCHEME.exec(given)?.[1].toLowerCase();
  if (scheme === undefined) return supplyScheme(given.replace(/^\/\//, ''));
  if (scheme === 'http' || scheme === 'https') {
    const wellFormed = /^https?:\/\/[^/\\]/i.test(given) && URL.canParse(given);
    const advice = given.includes('@') ? ' In a password, write / as %2F, ? as %3F and # as %23.' : '';
    return wellFormed
      ? { url: given }
      : { problem: `The URL has no valid host and port after http:// or https://.${advice}` };
  }
  if (scheme.includes('.') || /^[^:]*:\s/.test(given)) return NOT_A_URL;
  return { problem: `Only http and https pages can be read, not “${scheme.slice(0, 20)}:”.` };
}

const NOT_A_URL = { problem: 'This is not a URL. Write one like https://example.com/page.' };

/** Any word parses as a host, so text without a scheme counts as a URL only if it has a port, an IP address or a real ending. */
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

/** Two URLs with one key are one page. Pages are stored under their keys, so a change here needs a migration. */
export function urlKey(url: string): string {
  const parsed = new URL(url);
  return parsed.origin + pathOf(parsed);
}

/**
 * The fragment if it chooses what an app shows, and otherwise nothing. A route without a mark is told from an anchor
 * by its path (`#inbox/12`) or its parameters (`#?report=a`, `#view=map`).
 */
function routeOf(hash: string): string {
  if (MARKED_ROUTE.test(hash)) return hash;
  // Browsers put the text to highlight after `:~:`.
  const [, path, query] = /^#?([^?=]*(?:\?|$))?(.*)$/.exec(hash.split(':~:')[0])!;
  const parameters = withoutTracking(query).filter((parameter) => !FRAGMENT_NOISE.test(parameter));
  if (parameters.length > 0) return `#${path ?? ''}${parameters.join('&')}`;
  return /[^/]\//.test(path ?? '') ? `#${path.replace(/\?$/, '')}` : '';
}

function withoutTracking(query: string): string[] {
  return query.split('&').filter((parameter) => parameter !== '' && !TRACKING_PARAMETER.test(parameter));
}

/** The registrable domain, so `a.github.io` and `b.github.io` differ. Where there is none, the host and port. */
export function siteOf(url: string): string {
  const parsed = new URL(url);
  return parse(hostOf(parsed), { allowPrivateDomains: true }).domain ?? parsed.host;
}

/** A URL's origin, and then those that differ from it only by the scheme or by `www.`. */
export function twinOrigins(url: string): string[] {
  const { origin, host } = new URL(url);
  const bare = host.replace(/^www\./, '');
  return [
    ...new Set([origin, ...['https', 'http'].flatMap((scheme) => [`${scheme}://${bare}`, `${scheme}://www.${bare}`])]),
  ];
}

/** What a URL's key has after its origin: its path, its query and any route. */
export function pathOf(url: string | URL): string {
  const { pathname, search, hash } = typeof url === 'string' ? new URL(url) : url;
  const query = search && withoutTracking(search.slice(1)).join('&');
  const path = pathname + (query && `?${query}`) + (hash && routeOf(hash));
  return path.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase());
}

/** For a URL, or for what someone gave as one. */
export function withoutCredentials(url: string): string {
  if (!url.includes('@')) return url;
  return /^https?:\/\//i.test(url) && URL.canParse(url)
    ? url.replace(/^(https?:\/\/)[^/?#\\]*@/i, '$1')
    : maskPasswords(url);
}

/** For text that may hold URLs, even broken ones. Where a password's end is in doubt, it hides too much. */
export function maskPasswords(text: string): string {
  return text.replace(LOGIN_AFTER_SCHEME, '//').replace(LOGIN_WITHOUT_SCHEME, '…@');
}

function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

/** With its escaped letters written out, as a browser's address bar shows it. */
export function readablePath(path: string): string {
  return path.replace(/(%[89a-f][\da-f])+|%20/gi, (escaped) => {
    const text = new TextDecoder().decode(Uint8Array.from(escaped.slice(1).split('%'), (hex) => parseInt(hex, 16)));
    return /[\p{C}\ufffd]/u.test(text) ? escaped : text;
  });
}
