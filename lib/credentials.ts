import { domainMatch, pathMatch } from 'tough-cookie';
import { parseCookies, type Access } from '@/lib/access';
import { UserError } from '@/lib/errors';

/** Access as a request uses it. */
export interface Credentials {
  origin: string;
  /** By their names in lower case. */
  headers: Record<string, string>;
  cookies: { name: string; value: string; path: string; httpOnly: boolean }[];
  localStorage: { name: string; value: string }[];
}

export function credentialsOf(
  { headers = {}, cookies = {}, basicAuth, storageState }: Access,
  url: string,
): Credentials {
  const { origin, hostname } = new URL(url);
  const { cookie = '', ...others } = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const named = Object.entries({ ...parseCookies(cookie), ...cookies });
  const stored = (storageState?.cookies ?? []).filter(({ domain }) =>
    domain.startsWith('.') ? domainMatch(hostname, domain) : domain === hostname,
  );
  const localStorage = storageState?.origins.find((entry) => entry.origin === origin)?.localStorage ?? [];
  if (storageState && stored.length + localStorage.length === 0)
    throw new UserError('invalid', `The storage state holds no cookie and no local storage for ${origin}.`);
  return {
    origin,
    headers: { ...others, ...(basicAuth && { authorization: `Basic ${Buffer.from(basicAuth).toString('base64')}` }) },
    cookies: [
      ...stored.filter(({ expires }) => expires < 0 || expires * 1000 > Date.now()),
      ...named.map(([name, value]) => ({ name, value, path: '/', httpOnly: false })),
    ],
    localStorage,
  };
}

/** For a request that no browser makes. Empty for any other origin. */
export function headersFor(credentials: Credentials | undefined, url: URL): Record<string, string> {
  if (credentials?.origin !== url.origin) return {};
  const cookies = credentials.cookies.filter(({ path }) => pathMatch(url.pathname, path));
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  return { ...credentials.headers, ...(cookie && { cookie }) };
}
