import { baseUrls, type Snapshot } from '@/lib/snapshot';
import type { PageNode } from '../node';

/** The http or https URL that an address in a node's markup stands for, without credentials. */
export type Resolve = (address: string | undefined, node: PageNode) => string | undefined;

export function resolverOf(snapshot: Snapshot): Resolve {
  const bases = baseUrls(snapshot);
  return (address, { element }) => {
    const url = address && !address.startsWith('#') ? URL.parse(address, bases[element] || undefined) : null;
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return undefined;
    url.username = url.password = '';
    return url.href;
  };
}
