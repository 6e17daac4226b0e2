// A page in a new browser context would fetch its site's style sheets, scripts and fonts anew.
import CachePolicy from 'http-cache-semantics';
import { LRUCache } from 'lru-cache';
import type { Protocol } from 'puppeteer';

type Paused = Protocol.Fetch.RequestPausedEvent;
type Fulfilment = Omit<Protocol.Fetch.FulfillRequestRequest, 'requestId'>;

export const CACHED_TYPES: Protocol.Network.ResourceType[] = ['Stylesheet', 'Script', 'Font'];

const MAX_BYTES = 64 * 2 ** 20;
const MAX_ENTRY_BYTES = 8 * 2 ** 20;
const MAX_PARTITIONS = 1000;
const LONGEST_LIFE_MS = 5 * 60_000;
/** The browser hands a body over decoded, so these no longer describe it. */
const OF_TRANSFER = /^(content-encoding|content-length|transfer-encoding)$/i;

/** A shared cache as RFC 9111 has it, but for one thing: an exchange that involves a cookie or a password is never kept. */
export class ResourceCache {
  private readonly entries = new LRUCache<string, { policy: CachePolicy; fulfilment: Fulfilment }>({
    maxSize: MAX_BYTES,
    maxEntrySize: MAX_ENTRY_BYTES,
    sizeCalculation: ({ fulfilment }, key) => key.length + fulfilment.body!.length,
    ttl: LONGEST_LIFE_MS,
    ttlAutopurge: true,
  });

  private readonly partitions = new LRUCache<string, true>({ max: MAX_PARTITIONS });

  /** False for a partition's first page. Looking at responses has a cost, and many lists have one page of each site. */
  admits(partition: string): boolean {
    const isKnown = this.partitions.has(partition);
    this.partitions.set(partition, true);
    return isKnown;
  }

  /** Only requests with the same `partition` share an entry. */
  find(partition: string, { request }: Paused): Fulfilment | undefined {
    const entry = this.entries.get(`${partition} ${request.url}`);
    const isFresh = entry && !entry.policy.stale() && entry.policy.satisfiesWithoutRevalidation(requestOf(request));
    return isFresh ? entry.fulfilment : undefined;
  }

  /** Reads the body, in base64, only if the response may be kept. `readBody` gives null for one that set a cookie. */
  async offer(partition: string, paused: Paused, readBody: () => Promise<string | null>): Promise<void> {
    const { request, responseStatusCode: status, responseHeaders = [] } = paused;
    const headers = new Headers(responseHeaders.map(({ name, value }): [string, string] => [name, value]));
    if (status !== 200 || Number(headers.get('content-length')) > MAX_ENTRY_BYTES) return;
    const policy = new CachePolicy(requestOf(request), { status, headers: Object.fromEntries(headers) });
    const body = policy.stale() ? null : await readBody();
    if (body === null) return;
    const kept = responseHeaders.filter(({ name }) => !OF_TRANSFER.test(name));
    const fulfilment = { responseCode: status, responseHeaders: kept, body };
    this.entries.set(`${partition} ${request.url}`, { policy, fulfilment });
  }
}

export function isCacheable({ request, resourceType }: Paused): boolean {
  const { method, headers } = requestOf(request);
  const hasCredentials = 'cookie' in headers || 'authorization' in headers;
  return CACHED_TYPES.includes(resourceType) && method === 'GET' && !hasCredentials;
}

function requestOf({ url, method, headers }: Protocol.Network.Request): CachePolicy.Request {
  const lowered = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  return { url, method, headers: Object.fromEntries(lowered) as CachePolicy.Headers };
}
