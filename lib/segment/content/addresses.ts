import { baseUrls, isWholeAddress, type Snapshot } from '@/lib/snapshot';
import type { PageNode } from '../node';

type Marked = Pick<PageNode, 'element' | 'attributes'>;

/** The http or https URL that an address in a node's markup stands for, without credentials. */
export type Resolve = (address: string | undefined, node: Pick<Marked, 'element'>) => string | undefined;

export function resolverOf(snapshot: Snapshot): Resolve {
  const bases = baseUrls(snapshot);
  return (address, { element }) => {
    if (!address || address.startsWith('#') || !isWholeAddress(address, snapshot)) return undefined;
    const url = URL.parse(address, bases[element] || undefined);
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return undefined;
    if (url.username || url.password) url.username = url.password = '';
    return url.href;
  };
}

/** A lazy picture's `src` is a placeholder. */
export function pictureAddress(snapshot: Snapshot, node: Marked, resolve: Resolve): string | undefined {
  const { attributes: own, element } = node;
  const lazy = [own['data-src'], own['data-lazy-src'], own['data-original'], own['data-srcset']];
  return firstUsable([...lazy, snapshot.elements[element].pictures?.[0], own.src, own.srcset], snapshot, node, resolve);
}

export function linkAddress(snapshot: Snapshot, node: Marked, resolve: Resolve): string | undefined {
  return firstUsable([node.attributes.href], snapshot, node, resolve);
}

/** On a saved page with no URL, a relative address stays as it is. */
function firstUsable(
  addresses: (string | undefined)[],
  snapshot: Snapshot,
  node: Marked,
  resolve: Resolve,
): string | undefined {
  for (const address of addresses) {
    const resolved = resolve(address, node);
    if (resolved) return resolved;
    if (!snapshot.url && address && /^[^#:\s\\][^:\s\\]*$/.test(address) && isWholeAddress(address, snapshot))
      return address;
  }
  return undefined;
}
