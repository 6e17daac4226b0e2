import { once } from 'node:events';
import { request } from 'node:http';
import type { IncomingMessage, RequestOptions } from 'node:http';
import { isIP } from 'node:net';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { connect } from 'node:tls';
import { createUnzip } from 'node:zlib';
import { canonicalHost } from './allow-list';
import { EgressError } from './error';
import { placeOf } from './guard';
import type { GuardOptions } from './guard';
import { isProxyStatus, startProxy } from './proxy';
import type { EgressProxy } from './proxy';

export interface FetchOptions extends GuardOptions {
  userAgent?: string;
  /** After decompression. */
  maxBytes: number;
  signal?: AbortSignal;
  timeoutSecs?: number;
}

const REDIRECTS = 10;
const TIMEOUT_SECS = 60;

/** Gets a URL through the guard, following redirects. Any failure is an `EgressError`. */
export async function guardedFetch(url: string, options: FetchOptions): Promise<Uint8Array> {
  const { timeoutSecs = TIMEOUT_SECS, userAgent = 'Pagekin' } = options;
  let at = webUrl(url);
  const proxy = await startProxy(options);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeoutSecs * 1000);
  const signal = AbortSignal.any([late.signal, options.signal ?? []].flat());
  try {
    for (let hop = 0; hop <= REDIRECTS; hop++) {
      const response = await get(at, proxy, userAgent, signal);
      const { statusCode: status = 0, headers } = response;
      if (status < 300) return await readBody(response, at, options.maxBytes);
      response.destroy();
      if (status >= 400 || !headers.location) throw isProxyStatus(status) ? proxy.faultAt(at) : httpError(at, status);
      at = webUrl(headers.location, at);
    }
    throw new EgressError('redirect-loop', `${shown(at)} redirects more than ${REDIRECTS} times.`);
  } catch (cause) {
    if (cause instanceof EgressError) throw cause;
    if (signal.aborted) throw new EgressError('timeout', `${shown(at)} did not arrive in time.`, { passing: true });
    if (!/CERT|SSL|TLS|SIGNATURE/.test((cause as NodeJS.ErrnoException).code ?? '')) throw proxy.faultAt(at);
    throw new EgressError('certificate', `${at.host} has no valid security certificate.`, { cause });
  } finally {
    clearTimeout(timer);
    await proxy.close();
  }
}

function webUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : null;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new EgressError(
    'bad-url',
    `${base ? `${shown(base)} redirects to what` : 'This'} is not an http or https address.`,
  );
}

async function get(url: URL, proxy: EgressProxy, userAgent: string, signal: AbortSignal): Promise<IncomingMessage> {
  const path = url.pathname + url.search;
  const toProxy: RequestOptions = { host: proxy.host, port: proxy.port, agent: false, signal };
  let route: RequestOptions = { ...toProxy, path: url.origin + path };
  if (url.protocol === 'https:') {
    const tunnel = request({ ...toProxy, method: 'CONNECT', path: placeOf(url) }).end();
    const [{ statusCode }, socket] = (await once(tunnel, 'connect')) as [IncomingMessage, Socket];
    socket.on('error', () => undefined); // The request below reports it.
    if (statusCode !== 200) throw proxy.faultAt(url);
    const host = canonicalHost(url.hostname);
    route = { path, signal, createConnection: () => connect({ socket, host, servername: isIP(host) ? '' : host }) };
  }
  const auth = url.username ? decodeURIComponent(`${url.username}:${url.password}`) : undefined;
  const headers = { host: url.host, 'user-agent': userAgent, accept: '*/*', 'accept-encoding': 'gzip' };
  return new Promise((resolve, reject) =>
    request({ ...route, auth, headers }, resolve)
      .on('error', reject)
      .end(),
  );
}

async function readBody(response: IncomingMessage, url: URL, maxBytes: number): Promise<Uint8Array> {
  const packed = /gzip|deflate/i.test(response.headers['content-encoding'] ?? '');
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The loop meets the pipeline's error.
  for await (const chunk of packed ? pipeline(response, createUnzip(), () => {}) : response) {
    if ((bytes += chunk.length) > maxBytes) {
      throw new EgressError('too-large', `${shown(url)} is over the limit of ${maxBytes.toLocaleString('en')} bytes.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function httpError(url: URL, status: number): EgressError {
  return new EgressError('http-error', `${shown(url)} answered with HTTP status ${status}.`, {
    passing: status >= 500 || status === 429,
  });
}

/** Without credentials, which may also stand in the query. */
function shown(url: URL): string {
  return url.origin + url.pathname;
}
