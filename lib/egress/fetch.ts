import type { TLSSocket } from 'node:tls';
import { unescape } from 'node:querystring';
import type { buildConnector, Dispatcher, Pool as UndiciPool, Response } from 'undici';
import { renewCredentials, type Credentials } from '@/lib/credentials';
import { RedirectCookies } from './cookies';
import { EgressError } from './error';
import type { GuardOptions } from './guard';
import { isChallenge, refreshTarget, retryAfterSecs } from './headers';
import { authoritiesFor } from './intermediates';
import { HEAD_BYTES, mendHeads } from './lenient-heads';
import { isProxyStatus, startProxy, type EgressProxy } from './proxy';

export interface GuardedFetchOptions extends GuardOptions {
  userAgent?: string;
  language?: string;
  credentials?: Credentials;
  /** The limit on the body, after decompression. */
  maxBytes: number;
  /** The wait before each further attempt, unless the site names one. */
  retryAfterSecs?: number[];
  signal?: AbortSignal;
  timeoutSecs?: number;
}

export interface GetOptions extends Omit<GuardedFetchOptions, keyof GuardOptions | 'maxBytes' | 'retryAfterSecs'> {
  headers?: Record<string, string>;
  /** Makes it a POST, whose redirects are not followed. */
  body?: string;
  /** Runs before each step of a redirect, and may refuse it by throwing. */
  beforeHop?(url: URL): Promise<void>;
  /** Hears of each redirect that is followed. */
  onRedirect?(url: URL, status: number): void;
  /** Whether the site still knows the visitor, given where the redirects ended. By default, only if it answered at once. */
  staysSignedIn?(url: URL, status: number): boolean;
}

type Connector = buildConnector.connector;

const MOST_REDIRECTS = 10;
const ZSTD_SIGNATURE = '28b52ffd';
const TIMEOUT_SECS = 60;
const LONGEST_WAIT_SECS = 120;
const CERTIFICATE_BYTES = 65_536;
/** A server may close a connection that has served its share, just as a request is sent on it. */
const CLOSED_CONNECTION = /GOAWAY|REFUSED_STREAM|other side closed/;
const MOST_REPEATS = 2;
const UNKNOWN_AUTHORITY = 'Its authority is unknown. Name a file of those that you trust in NODE_EXTRA_CA_CERTS.';

/** Gets a URL through the guard, following redirects. Any failure is an `EgressError`. */
export async function guardedFetch(url: string, options: GuardedFetchOptions): Promise<Uint8Array> {
  const client = await GuardedClient.open(options);
  const read = async (response: Response, at: URL): Promise<Uint8Array> => {
    if (!response.ok) throw errorOfResponse(at, response);
    return readBody(response, at, options.maxBytes);
  };
  const attempt = (waits: number[]): Promise<Uint8Array> =>
    client.get(url, options, read).catch(async (error: unknown) => {
      if (!(error instanceof EgressError) || !error.retryable || waits.length === 0) throw error;
      const secs = error.retryAfterSecs ?? waits[0];
      if (secs > LONGEST_WAIT_SECS) throw error;
      await new Promise((wake) => setTimeout(wake, secs * 1000));
      return attempt(waits.slice(1));
    });
  return attempt(options.retryAfterSecs ?? []).finally(() => client.close());
}

/** Keeps its connections, and the addresses of names, from one request to the next. */
export class GuardedClient {
  /** By origin, for the sites that leave out an intermediate certificate. */
  private readonly mended = new Map<string, Promise<Dispatcher>>();

  private constructor(
    private readonly proxy: EgressProxy,
    private readonly dispatcher: Dispatcher,
  ) {}

  static async open(options: GuardOptions): Promise<GuardedClient> {
    const proxy = await startProxy(options);
    return new GuardedClient(proxy, await dispatcherFor(proxy));
  }

  /** Follows redirects, and gives the last answer to `read` whatever its status. */
  async get<T>(url: string, options: GetOptions, read: (response: Response, url: URL) => Promise<T>): Promise<T> {
    const { timeoutSecs = TIMEOUT_SECS, credentials } = options;
    let current = webUrl(url);
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, timeoutSecs * 1000);
    options.signal?.addEventListener('abort', abort);
    if (options.signal?.aborted) abort();
    const cookies = new RedirectCookies(credentials);
    try {
      // Redirects are followed here, so that a failure can name the address at which it happened.
      for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
        await options.beforeHop?.(current);
        const response = await this.send(current, options, cookies.headersFor(current), stop.signal);
        const { status, headers } = response;
        const location =
          status >= 300 && status < 400 ? headers.get('location') : refreshTarget(headers.get('refresh'), current.href);
        try {
          if (isProxyStatus(response.status)) throw this.proxy.faultAt(current);
          cookies.receive(current, headers.getSetCookie());
          if (!location || options.body !== undefined) {
            if (credentials && (options.staysSignedIn?.(current, status) ?? (hop === 0 && status !== 401)))
              await renewCredentials(credentials, { cookies: cookies.renewed, localStorage: [] });
            return await read(response, current);
          }
        } finally {
          if (!response.bodyUsed) await response.body?.cancel().catch(() => {});
        }
        options.onRedirect?.(current, status);
        // A header's bytes come as Latin-1.
        const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
        current = webUrl(escaped, current);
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
    const dispatchers = [this.dispatcher, ...(await Promise.all(this.mended.values()))];
    await Promise.all([...new Set(dispatchers)].map((one) => one.destroy()).concat(this.proxy.close()));
  }

  private async send(
    url: URL,
    options: GetOptions,
    headers: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Response> {
    for (let repeats = 0; ; repeats++) {
      const mended = await this.mended.get(url.origin);
      try {
        return await send(url, mended ?? this.dispatcher, options, headers, signal);
      } catch (error) {
        if (repeats >= MOST_REPEATS) throw error;
        if (!mended && codeOf(error) === 'UNABLE_TO_VERIFY_LEAF_SIGNATURE') this.mend(url, signal);
        else if (options.body !== undefined || !CLOSED_CONNECTION.test(String((error as Error).cause))) throw error;
      }
    }
  }

  private mend(url: URL, signal: AbortSignal): void {
    if (this.mended.has(url.origin)) return;
    const download = (address: string): Promise<Uint8Array> =>
      // Over https, the certificate's own address might need mending too.
      this.get(address.replace(/^https:/, 'http:'), { signal }, (response, at) =>
        readBody(response, at, CERTIFICATE_BYTES),
      );
    const dispatcher = authoritiesFor(url, this.proxy, download, signal).then(
      (authorities) => dispatcherFor(this.proxy, authorities),
      () => this.dispatcher,
    );
    this.mended.set(url.origin, dispatcher);
  }
}

async function dispatcherFor(proxy: EgressProxy, ca?: string[]): Promise<Dispatcher> {
  // Loaded on first use, because most commands fetch nothing.
  const { Pool, ProxyAgent } = await import('undici');
  const factory = (origin: string | URL, given: UndiciPool.Options): Dispatcher =>
    new Pool(origin, { ...given, maxHeaderSize: HEAD_BYTES, connect: lenient(given.connect as Connector) });
  const uri = `http://${proxy.host}:${proxy.port}`;
  // Plain HTTP is not tunnelled, because many upstream proxies allow tunnels only to port 443.
  return new ProxyAgent({ uri, proxyTunnel: false, requestTls: { allowH2: true, ca }, factory });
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

async function send(
  url: URL,
  dispatcher: Dispatcher,
  options: GetOptions,
  access: Record<string, string>,
  signal: AbortSignal,
): Promise<Response> {
  const { fetch } = await import('undici');
  const headers: Record<string, string> = {
    'user-agent': options.userAgent ?? 'Pagekin',
    'accept-language': options.language ?? 'en-US,en',
    ...options.headers,
    ...access,
  };
  // One that was pasted from a browser may ask for what fetch cannot decode.
  delete headers['accept-encoding'];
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

export async function readBody(response: Response, url: URL, maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunksOf(response, url)) {
    if ((bytes += chunk.length) > maxBytes) {
      throw new EgressError('too-large', `${shown(url)} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function* chunksOf({ body, headers }: Response, url: URL): AsyncGenerator<Uint8Array> {
  const isZstd = /zstd/i.test(headers.get('content-encoding') ?? '');
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    // fetch passes on what it cannot decode.
    if (isZstd && Buffer.from(chunk.subarray(0, 4)).toString('hex') === ZSTD_SIGNATURE)
      throw new EgressError(
        'not-a-page',
        `${shown(url)} is compressed with Zstandard, which needs Node 22.15 or later.`,
      );
    yield chunk;
  }
}

/** Of several types, the last valid one counts. Only a blob tells what fetch makes of them. */
export async function contentTypeOf({ headers }: Response): Promise<string> {
  const sent = headers.get('content-type') ?? '';
  if (!sent.includes(',')) return sent;
  const { Response } = await import('undici');
  return (await new Response(null, { headers: { 'content-type': sent } }).blob()).type;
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
