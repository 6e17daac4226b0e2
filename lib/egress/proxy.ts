import type { lookup } from 'node:dns';
import { Agent } from 'node:http';
import { isIP } from 'node:net';
import type { LookupFunction } from 'node:net';
import { RequestError, Server } from 'proxy-chain';
import { canonicalHost } from './allow-list';
import { EgressError } from './error';
import { createGuard, hostAndPort, placeOf } from './guard';
import type { GuardOptions } from './guard';

/** The one way out. Each page or fetch has its own, so its faults and bytes are its own too. */
export interface EgressProxy {
  host: string;
  port: number;
  /** Why a connection for this URL failed. */
  faultAt(url: string | URL): EgressError;
  bytesReceived(): number;
  /** Ends the connections to a URL's host and port, and refuses new ones. */
  drop(url: string): void;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
/** proxy-chain reports its own failures with statuses from here up. */
const FIRST_PROXY_STATUS = 590;

/** Whether the answer to a plain HTTP request came from the proxy and not from the site. */
export function isProxyStatus(status: number): boolean {
  return status >= FIRST_PROXY_STATUS && status < 600;
}

export async function startProxy(options: GuardOptions): Promise<EgressProxy> {
  const guard = createGuard(options);
  const faults = new Map<string, EgressError>();
  const dropped = new Set<string>();
  const places = new Map<number, string>();
  // A shared agent would hand out sockets that were dialled under other rules.
  const httpAgent = new Agent({ keepAlive: true });
  let closedBytes = 0;

  const server = new Server({
    host: HOST,
    port: 0,
    async prepareRequestFunction({ hostname, port, connectionId, isHttp, request: { socket } }) {
      const place = hostAndPort(canonicalHost(hostname), port);
      places.set(connectionId, place);
      const addresses = await guard(hostname, port).catch((fault: EgressError) => void faults.set(place, fault));
      if (!addresses || dropped.has(place) || socket.destroyed) throw new RequestError('', FIRST_PROXY_STATUS);
      // proxy-chain only half closes a tunnel's far end, and would go on reading whatever that sends.
      if (!isHttp) socket.once('pipe', (farEnd) => socket.once('close', () => farEnd.destroy()));
      if (options.upstreamProxy) return { upstreamProxyUrl: options.upstreamProxy, httpAgent };
      return { dnsLookup: answerWith(addresses) as typeof lookup, httpAgent };
    },
  });
  server.on('connectionClosed', ({ connectionId, stats }) => {
    places.delete(connectionId);
    closedBytes += stats?.srcTxBytes ?? 0;
  });
  await server.listen();

  return {
    host: HOST,
    port: server.port,
    faultAt: (url) => faults.get(placeOf(url)) ?? unreachable(placeOf(url), options.upstreamProxy),
    bytesReceived: () =>
      [...server.connections.values()].reduce((sum, socket) => sum + socket.bytesWritten, closedBytes),
    drop(url) {
      dropped.add(placeOf(url));
      for (const [id, place] of places) if (dropped.has(place)) server.closeConnection(id);
    },
    async close() {
      httpAgent.destroy();
      await server.close(true);
    },
  };
}

function answerWith(addresses: string[]): LookupFunction {
  const answers = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, { all }, done) =>
    process.nextTick(() => (all ? done(null, answers) : done(null, answers[0].address, answers[0].family)));
}

function unreachable(place: string, upstreamProxy: string | undefined): EgressError {
  const message = upstreamProxy
    ? `Could not reach ${place} through the proxy ${new URL(upstreamProxy).host}. Check the proxy and its password.`
    : `${place} refused or dropped the connection. The site may be down.`;
  return new EgressError('unreachable', message, { passing: true });
}
