import type { IncomingHttpHeaders } from 'node:http';
import net from 'node:net';

const FORWARDED = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip', 'via'];
const SAFE_METHODS = ['GET', 'HEAD'];

export interface Arrival {
  method: string;
  /** As they came, before Next adds forwarding headers of its own. */
  headers: IncomingHttpHeaders;
  address: string;
}

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, '').replace(/^::ffff:/i, '');
  return bare.toLowerCase() === 'localhost' || bare === '::1' || (net.isIPv4(bare) && bare.startsWith('127.'));
}

/**
 * Why a request must be turned away before any route sees it, or null.
 *
 * With no accounts there is no sign-in, so only this machine is served, under its own name: a
 * foreign Host would be another site whose name was pointed here. With accounts, a session's cookie
 * is tied to the name, which leaves only other sites' forms and scripts to refuse.
 */
export function refusal(
  { method, headers, address }: Arrival,
  hasAccounts: boolean,
  publicUrl?: string,
): string | null {
  const host = URL.parse(`http://${headers.host ?? ''}`);
  if (!hasAccounts) {
    const create = 'until an owner exists. Create one in Settings, or with `pagekin user add`.';
    if (FORWARDED.some((name) => name in headers)) return `Pagekin refuses forwarded requests ${create}`;
    if (!isLoopback(address) || !host || !isLoopback(host.hostname))
      return `Pagekin answers only as localhost ${create}`;
  }
  if (SAFE_METHODS.includes(method) || headers.origin === undefined) return null;
  const own = [headers.host, host?.host, publicUrl && new URL(publicUrl).host];
  const origin = URL.parse(headers.origin)?.host;
  return origin && own.includes(origin)
    ? null
    : 'This request came from another site. Behind a proxy, set PAGEKIN_PUBLIC_URL.';
}
