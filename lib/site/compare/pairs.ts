// Pairs the pages of a site's two states, by path and through redirects.
import { addressIn, finalAddressIn, mainOriginOf, type SiteCapture } from '../captures';

/** A capture, with its own address and the one that it ended at. */
export interface Placed extends SiteCapture {
  address: string;
  finalAddress: string;
}

export type Pair = { path: string } & ({ before: Placed; after?: Placed } | { before?: undefined; after: Placed });

export interface States {
  before: SiteCapture[];
  after: SiteCapture[];
  /** What the newer site answered when asked for the paths that `after` lacks. */
  checks: SiteCapture[];
}

/** Addresses that were never a page, such as a broken link's, make no pair. */
export function pairsOf(states: States): Pair[] {
  const [oldOrigin, newOrigin] = [mainOriginOf(states.before), mainOriginOf(states.after)];
  const [olds, news] = [placed(states.before, oldOrigin), placed(states.after, newOrigin)];
  const good = news.filter(({ outcome }) => outcome === 'ok');
  // Later entries win: a page's own address comes before a redirect that ends there, and both before a check.
  const byAddress = new Map([
    ...placed(states.checks, newOrigin).map((one) => [one.address, one] as const),
    ...good.map((one) => [one.finalAddress, one] as const),
    ...news.map((one) => [one.address, one] as const),
  ]);
  const pairs = olds
    .filter(({ outcome }) => outcome === 'ok')
    .map((before) => ({ path: before.address, before, after: byAddress.get(before.address) }));

  const accounted = new Set(
    pairs.flatMap(({ before, after }) =>
      [before.address, before.finalAddress, after?.finalAddress ?? []].flat().map(withoutSlash),
    ),
  );
  const fresh = good.filter(
    ({ address, finalAddress }) => ![address, finalAddress].some((one) => accounted.has(withoutSlash(one))),
  );
  return [...pairs, ...fresh.map((after) => ({ path: after.address, after }))];
}

function placed(captures: SiteCapture[], origin: string | null): Placed[] {
  return captures.map((one) => ({
    ...one,
    address: addressIn(origin, one.url),
    finalAddress: finalAddressIn(origin, one),
  }));
}

function withoutSlash(address: string): string {
  return address.replace(/\/$/, '');
}
