import type { lookup } from 'node:dns';
import type { IncomingMessage } from 'node:http';
import { isIP, setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import type { LookupFunction, Socket } from 'node:net';
import { RequestError, Server } from 'proxy-chain';
import { canonicalHost } from './allow-list';
import { EgressError } from './error';
import { createGuard, hostAndPort, placeOf } from './guard';
import type { GuardOptions } from './guard';
import { isThisMachine } from './rules';
import { SiteAgent } from './site-agent';

/** The only way out to the network. Each open page or fetch has its own proxy, which keeps its faults and bytes apart. */
export interface EgressProxy {
  host: string;
  port: number;
  /** Why a connection for this URL failed. */
  faultAt(url: string | URL): EgressError;
  bytesReceived(): number;
  /** Ends the connections to a URL's host and port, and refuses new ones. */
  drop(url: string): void;
  /** Forgets its faults, bytes, addresses and what it dropped, for another page. Connections stay open. */
  startOver(): void;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
/** proxy-chain reports its own failures with statuses from here up. */
const FIRST_PROXY_STATUS = 590;
/**
 * The system may give a proxy any free port, even one that the allow-list opens. A page must not reach a proxy there,
 * since that proxy may have other rules. So no proxy dials these ports, which are those of this thread's proxies.
 * The proxies of other threads and processes are covered by `hangUpOnPages`.
 */
const proxyPorts = new Set<number>();

// Node gives up each address but the last after 250 ms, which a distant site cannot meet (nodejs/node#54359).
setDefaultAutoSelectFamilyAttemptTimeout(5000);

/** Whether the answer to a plain HTTP request came from the proxy and not from the site. */
export function isProxyStatus(status: number): boolean {
  return status >= FIRST_PROXY_STATUS && status < 600;
}

export async function startProxy(options: GuardOptions): Promise<EgressProxy> {
  let guard = createGuard(options);
  const faults = new Map<string, EgressError>();
  const dropped = new Set<string>();
  const places = new Map<number, string>();
  // A shared agent would hand out sockets that were dialled under other rules.
  const httpAgent = new SiteAgent();
  let closedBytes = 0;

  const server = new Server({
    host: HOST,
    port: 0,
    async prepareRequestFunction({ hostname, port, connectionId, isHttp, request: { socket } }) {
      const place = hostAndPort(canonicalHost(hostname), port);
      places.set(connectionId, place);
      const addresses = await guard(hostname, port).catch((fault: EgressError) => void faults.set(place, fault));
      if (!addresses || dropped.has(place) || socket.destroyed) throw new RequestError('', FIRST_PROXY_STATUS);
      if (proxyPorts.has(port) && addresses.some(isThisMachine)) throw new RequestError('', FIRST_PROXY_STATUS);
      // proxy-chain only half closes the site's end of a tunnel, and would go on reading whatever the site sends.
      if (!isHttp) socket.once('pipe', (farEnd) => socket.once('close', () => farEnd.destroy()));
      if (options.upstreamProxy) return { upstreamProxyUrl: options.upstreamProxy, httpAgent };
      return { dnsLookup: answerWith(addresses) as typeof lookup, httpAgent };
    },
  });
  server.on('connectionClosed', ({ connectionId, stats }) => {
    places.delete(connectionId);
    closedBytes += stats?.srcTxBytes ?? 0;
  });
  hangUpOnPages(server);
  await server.listen();
  proxyPorts.add(server.port);

  const bytesReceived = (): number =>
    [...server.connections.values()].reduce((sum, socket) => sum + socket.bytesWritten, closedBytes);

  return {
    host: HOST,
    port: server.port,
    faultAt(url) {
      const error = faults.get(placeOf(url)) ?? unreachable(placeOf(url), options.upstreamProxy);
      const { fault, message, retryable } = error;
      const advice = fault !== 'refused' && options.adviceOnFault;
      return advice ? new EgressError(fault, `${message} ${advice}`, { retryable }) : error;
    },
    bytesReceived,
    startOver() {
      guard = createGuard(options);
      faults.clear();
      dropped.clear();
      closedBytes -= bytesReceived();
    },
    drop(url) {
      dropped.add(placeOf(url));
      for (const [id, place] of places) if (dropped.has(place)) server.closeConnection(id);
    },
    async close() {
      httpAgent.destroy();
      // The port is free again as soon as closing starts.
      proxyPorts.delete(server.port);
      await server.close(true);
    },
  };
}

/** A page that takes a proxy for a site sends it a bare path or a TLS greeting. It gets no answer to either. */
function hangUpOnPages({ server }: Server): void {
  server.prependListener('request', ({ url, socket }: IncomingMessage) => {
    if (url?.startsWith('/')) socket.destroy();
  });
  server.prependListener('clientError', ({ code }: NodeJS.ErrnoException, socket: Socket) => {
    if (code === 'HPE_INVALID_METHOD') socket.destroy();
  });
}

function answerWith(addresses: string[]): LookupFunction {
  // IPv4 first, since a network that lacks IPv6 often says nothing of it, and every connection would wait.
  const answers = addresses.map((address) => ({ address, family: isIP(address) })).sort((a, b) => a.family - b.family);
  return (_name, { all }, done) =>
    process.nextTick(() => (all ? done(null, answers) : done(null, answers[0].address, answers[0].family)));
}

function unreachable(place: string, upstreamProxy: string | undefined): EgressError {
  const message = upstreamProxy
    ? `Could not reach ${place} through the proxy ${new URL(upstreamProxy).host}. Check the proxy and its password.`
    : `${place} refused or dropped the connection. The site may be down.`;
  return new EgressError('unreachable', message, { retryable: true });
}
