import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { allows, canonicalHost, parseAllowList } from './allow-list';
import { EgressError } from './error';
import { ruleOn } from './rules';

export interface GuardOptions {
  /** Private hosts, `host:port` pairs or CIDR ranges that may be reached. */
  allowHosts: string[];
  /** Pagekin's own ports, which the allow-list cannot open. The array is read again at each check. */
  ownPorts?: number[];
  /** The command line that would allow `host:port`, quoted in a refusal. */
  allowCommand: (hostAndPort: string) => string;
  upstreamProxy?: string;
  /** Added to the message for a host that cannot be found or reached. */
  adviceOnFault?: string;
  /** Finds a name's addresses, in place of the system's resolver. */
  resolve?: (name: string) => Promise<string[]>;
}

/** The check on every connection. It gives the addresses at which a host may be dialled, or throws an `EgressError`. */
export type Guard = (host: string, port: number) => Promise<string[]>;

const LOOKUP_MS = 12_000;
const LOCALHOST = /(^|\.)localhost$/;
const LOCAL_NAME = /^[^.]*$|\.(local|internal|intranet|lan|home|corp|arpa)$/;

/** Resolves each name once, so that it cannot point elsewhere between the check and the connection. */
export function createGuard(options: GuardOptions): Guard {
  const exceptions = parseAllowList(options.allowHosts);
  const resolved = new Map<string, Promise<string[]>>();

  return async (given, port) => {
    const host = canonicalHost(given);
    const place = hostAndPort(host, port);
    const privateAddress = (): EgressError =>
      new EgressError(
        'refused',
        `${place} is a private address. To let Pagekin reach it, run: ${options.allowCommand(place)}`,
      );

    if (!resolved.has(host)) resolved.set(host, addressesOf(host, options.resolve ?? systemResolve));
    const addresses = await resolved.get(host)!.catch((error) => {
      if (!options.upstreamProxy) throw error;
      // Behind a proxy, often only the proxy can resolve outside names.
      if (LOCAL_NAME.test(host) && !allows(exceptions, host, null, port)) throw privateAddress();
      return [];
    });
    const rulings = addresses.map((ip) => ruleOn(host, ip, port, { exceptions, ownPorts: options.ownPorts ?? [] }));
    const allowed = addresses.filter((_, at) => rulings[at] === 'allowed');
    // An upstream proxy picks the address itself, so with one, every address must be allowed.
    if (options.upstreamProxy ? allowed.length === addresses.length : allowed.length > 0) return allowed;
    if (!rulings.includes('own-port')) throw privateAddress();
    throw new EgressError('refused', `${place} is Pagekin's own address, which it never opens as a page.`);
  };
}

/** The `host:port` that a URL leads to. */
export function placeOf(url: string | URL): string {
  const { hostname, port, protocol } = new URL(url);
  return hostAndPort(canonicalHost(hostname), Number(port) || (protocol === 'https:' ? 443 : 80));
}

export function hostAndPort(host: string, port: number): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}

async function addressesOf(host: string, resolve: (name: string) => Promise<string[]>): Promise<string[]> {
  if (isIP(host)) return [host];
  if (LOCALHOST.test(host)) return ['127.0.0.1', '::1'];
  const addresses = await inTime(resolve(host)).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === 'ENOTFOUND' || cause.code === 'ENODATA') return [];
    const message = `The name ${host} could not be looked up. Check this machine's network and DNS.`;
    throw new EgressError('unknown-host', message, { retryable: true, cause });
  });
  if (addresses.length > 0) return addresses;
  throw new EgressError('unknown-host', `There is no host called ${host}. Check the spelling.`);
}

/** A lookup cannot be called off, but nobody need wait for it. */
function inTime(lookup: Promise<string[]>): Promise<string[]> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The lookup timed out.')), LOOKUP_MS).unref();
    lookup.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function systemResolve(name: string): Promise<string[]> {
  return (await lookup(name, { all: true })).map(({ address }) => address);
}
