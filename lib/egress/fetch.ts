import type { TLSSocket } from 'node:tls';
import { unescape } from 'node:querystring';
import type { buildConnector, Dispatcher, Pool as UndiciPool, Response } from 'undici';
import { headersFor, type Credentials } from '@/lib/credentials';
import { EgressError } from './error';
import type { GuardOptions } from './guard';
import { isChallenge, refreshTarget, retryAfterSecs } from './headers';
import { HEAD_BYTES, mendHeads } from './lenient-heads';
import { isProxyStatus, startProxy, type EgressProxy } from './proxy';

export interface GuardedFetchOptions extends GuardOptions {
  userAgent?: string;
  credentials?: Credentials;
  /** The limit on the body, after decompression. */
  maxBytes: number;
  signal?: AbortSignal;
  timeoutSecs?: number;
}

export interface GetOptions extends Omit<GuardedFetchOptions, keyof GuardOptions | 'maxBytes'> {
  headers?: Record<string, string>;
  /** Makes it a POST, whose redirects are not followed. */
  body?: string;
  /** Runs before each step of a redirect, and may refuse it by throwing. */
  beforeHop?(url: URL): Promise<void>;
}

type Connector = buildConnector.connector;

const MOST_REDIRECTS = 10;
const ZSTD_SIGNATURE = '28b52ffd';
const TIMEOUT_SECS = 60;
const UNKNOWN_AUTHORITY =
  'Its authority is unknown, or it sends no intermediate certificate. Name a file of those that you trust in NODE_EXTRA_CA_CERTS.';

/** Gets a URL through the guard, following redirects. Any failure is an `EgressError`. */
export async function guardedFetch(url: string, options: GuardedFetchOptions): Promise<Uint8Array> {
  const client = await GuardedClient.open(options);
  const read = async (response: Response, at: URL): Promise<Uint8Array> => {
    if (!response.ok) throw errorOfResponse(at, response);
    return readBody(response, at, options.maxBytes);
  };
  return client.get(url, options, read).finally(() => client.close());
}

/** Keeps its connections, and the addresses of names, from one request to the next. */
export class GuardedClient {
  private constructor(
    private readonly proxy: EgressProxy,
    private readonly dispatcher: Dispatcher,
  ) {}

  static async open(options: GuardOptions): Promise<GuardedClient> {
    // Loaded on first use, because most commands fetch nothing.
    const { Pool, ProxyAgent } = await import('undici');
    const proxy = await startProxy(options);
    const factory = (origin: string | URL, given: UndiciPool.Options): Dispatcher =>
      new Pool(origin, { ...given, maxHeaderSize: HEAD_BYTES, connect: lenient(given.connect as Connector) });
    const uri = `http://${proxy.host}:${proxy.port}`;
    // Plain HTTP is not tunnelled, because many upstream proxies allow tunnels only to port 443.
    return new GuardedClient(
      proxy,
      new ProxyAgent({ uri, proxyTunnel: false, requestTls: { allowH2: true }, factory }),
    );
  }

  /** Follows redirects, and gives the last answer to `read` whatever its status. */
  async get<T>(url: string, options: GetOptions, read: (response: Response, url: URL) => Promise<T>): Promise<T> {
    const { timeoutSecs = TIMEOUT_SECS } = options;
    let current = webUrl(url);
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, timeoutSecs * 1000);
    options.signal?.addEventListener('abort', abort);
    if (options.signal?.aborted) abort();
    /** By origin. Some sites redirect until a cookie comes back. */
    const cookies = new Map<string, string[]>();
    try {
      // Redirects are followed here, so that a failure can name the address at which it happened.
      for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
        await options.beforeHop?.(current);
        const sent = cookies.get(current.origin) ?? [];
        const response = await get(current, this.dispatcher, options, sent, stop.signal);
        const { status, headers } = response;
        const location =
          status >= 300 && status < 400 ? headers.get('location') : refreshTarget(headers.get('refresh'), current.href);
        try {
          if (isProxyStatus(response.status)) throw this.proxy.faultAt(current);
          if (!location || options.body !== undefined) return await read(response, current);
        } finally {
          if (!response.bodyUsed) await response.body?.cancel().catch(() => {});
        }
        cookies.set(current.origin, [...response.headers.getSetCookie().map((line) => line.split(';')[0]), ...sent]);
        current = webUrl(location, current);
      }
      throw new EgressError('redirect-loop', `${shown(current)} redirects more than ${MOST_REDIRECTS} times.`);
    } catch (cause) {
      if (cause instanceof EgressError) throw cause;
      if (stop.signal.aborted)
        throw new EgressError('timeout', `${shown(current)} took too long to answer.`, { retryable: true });
      // fetch reports every fault of the network as a TypeError.
      if (!(cause instanceof TypeError)) throw cause;
      const code = codeOf(cause);
      if (/^(Z_|ERR__ERROR_|HPE_)/.test(code))
        throw new EgressError('unreachable', `The answer from ${shown(current)} is damaged.`, {
          retryable: true,
          cause,
        });
      if (!/CERT|SSL|TLS|SIGNATURE/.test(code)) throw this.proxy.faultAt(current);
      const advice = /UNABLE_TO|SELF_SIGNED/.test(code) ? ` ${UNKNOWN_AUTHORITY}` : '';
      throw new EgressError('certificate', `${current.host} has no valid security certificate.${advice}`, { cause });
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.dispatcher.destroy(), this.proxy.close()]);
  }
}

function lenient(connect: Connector): Connector {
  return (options, done) =>
    connect(options, (...[error, socket]) => {
      if (error) return done(error, null);
      done(null, (socket as TLSSocket).alpnProtocol === 'h2' ? socket : mendHeads(socket));
    });
}

function webUrl(text: string, redirectedFrom?: URL): URL {
  const url = URL.parse(text, redirectedFrom);
  if (url && /^https?:$/.test(url.protocol)) return url;
  const subject = redirectedFrom ? `${shown(redirectedFrom)} redirects to something that` : 'This';
  throw new EgressError('bad-url', `${subject} is not an http or https address.`);
}

async function get(
  url: URL,
  dispatcher: Dispatcher,
  options: GetOptions,
  cookies: string[],
  signal: AbortSignal,
): Promise<Response> {
  const { fetch } = await import('undici');
  const headers: Record<string, string> = {
    'user-agent': options.userAgent ?? 'Pagekin',
    ...options.headers,
    ...headersFor(options.credentials, url),
  };
  if (cookies.length > 0) headers.cookie = cookies.concat(headers.cookie ?? []).join('; ');
  // fetch refuses a URL that holds credentials.
  if (url.username)
    headers.authorization = `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')}`;
  const { body } = options;
  const method = body === undefined ? 'GET' : 'POST';
  return fetch(url.origin + url.pathname + url.search, {
    dispatcher,
    method,
    headers,
    body,
    signal,
    redirect: 'manual',
  });
}

export async function readBody({ body, headers }: Response, url: URL, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > maxBytes) {
      throw new EgressError('too-large', `${shown(url)} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
    }
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  // fetch passes on what it cannot decode.
  if (/zstd/i.test(headers.get('content-encoding') ?? '') && whole.toString('hex', 0, 4) === ZSTD_SIGNATURE)
    throw new EgressError('not-a-page', `${shown(url)} is compressed with Zstandard, which needs Node 22.15 or later.`);
  return whole;
}

export function errorOfResponse(url: URL, { status, headers }: Response): EgressError {
  if (isChallenge((name) => headers.get(name)))
    return new EgressError('http-error', `${shown(url)} answered with a bot check.`, { status });
  return new EgressError('http-error', `${shown(url)} answered with HTTP status ${status}.`, {
    retryable: status >= 500 || status === 429,
    status,
    retryAfterSecs: retryAfterSecs(headers.get('retry-after')),
  });
}

/** fetch wraps the socket's error, sometimes twice. */
function codeOf(error: unknown): string {
  return error instanceof Error ? codeOf(error.cause) || String((error as NodeJS.ErrnoException).code ?? '') : '';
}

/** The URL for a message: without its credentials, and without its query, which may hold a key. */
function shown(url: URL): string {
  return url.origin + url.pathname;
}
