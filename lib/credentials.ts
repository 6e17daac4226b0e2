import { getDomain } from 'tldts';
import { domainMatch, pathMatch } from 'tough-cookie';
import { parseCookies, type Access, type Database } from '@/lib/access';
import { UserError } from '@/lib/errors';

/** Access as a request uses it. */
export interface Credentials {
  /** The origin that it was given for. It goes to all of `originsReached`. */
  origin: string;
  /** By their names in lower case. */
  headers: Record<string, string>;
  cookies: SiteCookie[];
  localStorage: Entry[];
  indexedDB?: Database[];
  /** The site has been seen to replace a token. The old one may then be void, so its pages load one at a time. */
  rotates?: boolean;
  /** Stores what the site has replaced. */
  onRenewal?(renewal: Renewal): Promise<void>;
}

export interface Entry {
  name: string;
  value: string;
}

export type Renewal = Record<'cookies' | 'localStorage', Entry[]>;

const TOKEN_NAME = /sess|sid\b|token|auth|jwt|log(in|ged)|remember|refresh|[cx]srf/i;
/** Analytics counts visits in these, and so changes them on every page. */
const COUNTER_NAME = /^(_[a-z]|__(utm|cf|hs)|ajs_|mp_|AMP_|ph_|AWSALB|Optanon)(?!.*_session$)/;
const SHORTEST_TOKEN = 16;

/** Only a storage state's cookies have the optional fields. */
interface SiteCookie {
  name: string;
  value: string;
  path: string;
  httpOnly: boolean;
  domain?: string;
  secure?: boolean;
  /** Seconds since 1970, or -1 for a session's cookie. */
  expires?: number;
}

export function credentialsOf(
  { headers = {}, cookies = {}, basicAuth, storageState }: Access,
  url: string,
): Credentials {
  const { origin } = new URL(url);
  const origins = originsReached(origin);
  const { cookie = '', ...others } = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const named = Object.entries({ ...parseCookies(cookie), ...cookies });
  const stored = (storageState?.cookies ?? []).filter((one) => origins.some((reached) => isSetFor(one, reached)));
  const storages = origins.flatMap((reached) => storageState?.origins.filter((one) => one.origin === reached) ?? []);
  const localStorage = storages[0]?.localStorage ?? [];
  const indexedDB = storages[0]?.indexedDB ?? [];
  if (storageState && stored.length + localStorage.length + indexedDB.length === 0)
    throw new UserError('invalid', `The storage state holds no cookie and no local storage for ${origin}.`);
  if (
    indexedDB.some(({ stores }) =>
      stores.some(({ records }) => records.some((one) => one.keyEncoded ?? one.valueEncoded)),
    )
  )
    throw new UserError(
      'invalid',
      'The storage state’s IndexedDB holds dates or binary data, which is not supported. Save it without `indexedDB`, or give a cookie.',
    );
  const credentials = {
    origin,
    headers: { ...others, ...(basicAuth && { authorization: `Basic ${Buffer.from(basicAuth).toString('base64')}` }) },
    cookies: [...stored, ...named.map(([name, value]) => ({ name, value, path: '/', httpOnly: false }))],
    localStorage,
    ...(indexedDB.length > 0 && { indexedDB }),
  };
  if (!storageState || !sendsNothing(credentials)) return credentials;
  const why = stored.every(hasExpired) ? 'have all expired. Sign in and save it again' : 'are sent only over https';
  throw new UserError('invalid', `The storage state’s cookies for ${origin} ${why}.`);
}

/** An origin, and then those that a site redirects it to: with or without `www.`, and up to https but never down. */
export function originsReached(origin: string): string[] {
  const { protocol, host, hostname, port } = new URL(origin);
  const twin = host.startsWith('www.') ? host.slice('www.'.length) : `www.${host}`;
  // www.github.io and github.io have different owners.
  const [own, other] = [hostname, twin].map((name) => getDomain(name, { allowPrivateDomains: true }));
  const hosts = own !== null && own === other ? [host, twin] : [host];
  const protocols = protocol === 'http:' && !port ? [protocol, 'https:'] : [protocol];
  return protocols.flatMap((scheme) => hosts.map((name) => `${scheme}//${name}`));
}

export function reaches(access: Pick<Credentials, 'origin'>, url: string | URL): boolean {
  return originsReached(access.origin).includes(new URL(url).origin);
}

/** Of two with one name and path, the one that was set for this host goes. */
export function cookiesFor({ cookies }: Credentials, origin: string): SiteCookie[] {
  const sent = cookies
    .filter((cookie) => !hasExpired(cookie) && (!cookie.secure || origin.startsWith('https:')))
    .sort((a, b) => Number(isSetFor(a, origin)) - Number(isSetFor(b, origin)));
  return [...new Map(sent.map((cookie) => [`${cookie.name};${cookie.path}`, cookie])).values()];
}

export function sendsNothing(credentials: Credentials): boolean {
  const { origin, headers, localStorage, indexedDB = [] } = credentials;
  const cookies = originsReached(origin).flatMap((reached) => cookiesFor(credentials, reached));
  return Object.keys(headers).length + cookies.length + localStorage.length + indexedDB.length === 0;
}

/** For a request that no browser makes. Empty for an origin that the access does not reach. */
export function headersFor(credentials: Credentials | undefined, url: URL): Record<string, string> {
  if (!credentials || !reaches(credentials, url)) return {};
  const cookies = cookiesFor(credentials, url.origin).filter(({ path }) => pathMatch(url.pathname, path));
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  return { ...credentials.headers, ...(cookie && { cookie }) };
}

/**
 * Takes over the new values of its tokens from what a page left behind, having been `sent` the old ones. A setting, such as
 * the language, stays as it was given, or each page would depend on those before it.
 */
export async function renewCredentials(
  credentials: Credentials,
  left: Renewal,
  sent: Renewal = credentials,
): Promise<void> {
  const changed = (kind: keyof Renewal, isToken: (entry: Entry) => boolean): Entry[] =>
    left[kind].flatMap(({ name, value }) => {
      const old = sent[kind].filter((entry) => entry.name === name);
      return value !== '' && old.some(isToken) && old.every((entry) => entry.value !== value) ? { name, value } : [];
    });
  const renewal = {
    cookies: changed(
      'cookies',
      ({ name, value }) => TOKEN_NAME.test(name) || (value.length >= SHORTEST_TOKEN && !COUNTER_NAME.test(name)),
    ),
    localStorage: changed('localStorage', ({ name, value }) => TOKEN_NAME.test(name) || /token/i.test(value)),
  };
  if (renewal.cookies.length + renewal.localStorage.length === 0) return;
  Object.assign(credentials, renewed(credentials, renewal));
  await credentials.onRenewal?.(renewal);
}

export function renewed(credentials: Credentials, renewal: Renewal): Credentials {
  const newValue = (kind: keyof Renewal, name: string): Entry | undefined =>
    renewal[kind].findLast((entry) => entry.name === name);
  return {
    ...credentials,
    rotates: true,
    // Its old expiry date was that of the old value.
    cookies: credentials.cookies.map((cookie) => {
      const entry = newValue('cookies', cookie.name);
      return entry ? { ...cookie, ...entry, expires: -1 } : cookie;
    }),
    localStorage: credentials.localStorage.map((entry) => newValue('localStorage', entry.name) ?? entry),
  };
}

function isSetFor({ domain }: SiteCookie, origin: string): boolean {
  const { hostname } = new URL(origin);
  return domain?.startsWith('.') ? domainMatch(hostname, domain) === true : (domain ?? hostname) === hostname;
}

function hasExpired({ expires = -1 }: SiteCookie): boolean {
  return expires >= 0 && expires * 1000 <= Date.now();
}

/** A password alone is no session: a site that it opens may have sign-in pages of its own. */
export function isSession({
  headers = {},
  cookies = [],
  localStorage = [],
  indexedDB = [],
}: Partial<Credentials> = {}): boolean {
  const hasToken = Object.values(headers).some((value) => !value.startsWith('Basic '));
  return hasToken || cookies.length + localStorage.length + indexedDB.length > 0;
}
