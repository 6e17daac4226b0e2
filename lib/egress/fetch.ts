import { unescape } from 'node:querystring';
import type { Dispatcher, Response } from 'undici';
import { headersFor, type Credentials } from '@/lib/credentials';
import { EgressError } from './error';
import type { GuardOptions } from './guard';
import { isProxyStatus, startProxy } from './proxy';
import { retryAfterSecs } from './retry-after';

export interface FetchOptions extends GuardOptions {
  userAgent?: string;
  credentials?: Credentials;
  /** The limit on the body, after decompression. */
  maxBytes: number;
  signal?: AbortSignal;
  timeoutSecs?: number;
}

const MOST_REDIRECTS = 10;
const TIMEOUT_SECS = 60;

/** Gets a URL through the guard, following redirects. Any failure is an `EgressError`. */
export async function guardedFetch(url: string, options: FetchOptions): Promise<Uint8Array> {
  const { timeoutSecs = TIMEOUT_SECS } = options;
  let current = webUrl(url);
  // Loaded on first use, because most commands fetch nothing.
  const { ProxyAgent } = await import('undici');
  const proxy = await startProxy(options);
  // Plain HTTP is not tunnelled, because many upstream proxies allow tunnels only to port 443.
  const dispatcher = new ProxyAgent({ uri: `http://${proxy.host}:${proxy.port}`, proxyTunnel: false });
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutSecs * 1000);
  const signal = AbortSignal.any([deadline.signal, options.signal ?? []].flat());
  try {
    // Redirects are followed here, so that a failure can name the address at which it happened.
    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const response = await get(current, dispatcher, options, signal);
      if (response.ok) return await readBody(response, current, options.maxBytes);
      await response.body?.cancel();
      if (isProxyStatus(response.status)) throw proxy.faultAt(current);
      const location = response.headers.get('location');
      if (response.status >= 400 || !location) throw httpError(current, response);
      current = webUrl(location, current);
    }
    throw new EgressError('redirect-loop', `${shown(current)} redirects more than ${MOST_REDIRECTS} times.`);
  } catch (cause) {
    if (cause instanceof EgressError) throw cause;
    if (signal.aborted)
      throw new EgressError('timeout', `${shown(current)} took too long to answer.`, { retryable: true });
    if (!isCertificateError(cause)) throw proxy.faultAt(current);
    throw new EgressError('certificate', `${current.host} has no valid security certificate.`, { cause });
  } finally {
    clearTimeout(timer);
    await Promise.all([dispatcher.destroy(), proxy.close()]);
  }
}

function webUrl(text: string, redirectedFrom?: URL): URL {
  const url = URL.canParse(text, redirectedFrom) ? new URL(text, redirectedFrom) : null;
  if (url && /^https?:$/.test(url.protocol)) return url;
  const subject = redirectedFrom ? `${shown(redirectedFrom)} redirects to something that` : 'This';
  throw new EgressError('bad-url', `${subject} is not an http or https address.`);
}

async function get(url: URL, dispatcher: Dispatcher, options: FetchOptions, signal: AbortSignal): Promise<Response> {
  const { fetch } = await import('undici');
  const headers: Record<string, string> = {
    'user-agent': options.userAgent ?? 'Pagekin',
    ...headersFor(options.credentials, url),
  };
  // fetch refuses a URL that holds credentials.
  if (url.username)
    headers.authorization = `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')}`;
  return fetch(url.origin + url.pathname + url.search, { dispatcher, headers, signal, redirect: 'manual' });
}

async function readBody({ body }: Response, url: URL, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > maxBytes) {
      throw new EgressError('too-large', `${shown(url)} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function httpError(url: URL, { status, headers }: Response): EgressError {
  return new EgressError('http-error', `${shown(url)} answered with HTTP status ${status}.`, {
    retryable: status >= 500 || status === 429,
    status,
    retryAfterSecs: retryAfterSecs(headers.get('retry-after')),
  });
}

/** fetch wraps the socket's error, sometimes twice. */
function isCertificateError(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return /CERT|SSL|TLS|SIGNATURE/.test((error as NodeJS.ErrnoException).code ?? '') || isCertificateError(error.cause);
}

/** The URL for a message: without its credentials, and without its query, which may hold a key. */
function shown(url: URL): string {
  return url.origin + url.pathname;
}
