// Pairs the pages of a site's two states, by path and through redirects.
import { located, mainOriginOf, type Located, type SiteCapture } from '../captures';

export type Pair = { path: string } & ({ before: Located; after?: Located } | { before?: undefined; after: Located });

export interface States {
  before: SiteCapture[];
  after: SiteCapture[];
  /** What the newer site answered when asked for the paths that `after` lacks. */
  checks: SiteCapture[];
}

/** Addresses that were never a page, such as a broken link's, make no pair. */
export function pairsOf(states: States): Pair[] {
  const [oldOrigin, newOrigin] = [mainOriginOf(states.before), mainOriginOf(states.after)];
  const [olds, news] = [located(states.before, oldOrigin), located(states.after, newOrigin)];
  const good = news.filter(({ outcome }) => outcome === 'ok');
  // Later entries win: a page's own address comes before a redirect that ends there, and both before a check.
  const byAddress = new Map([
    ...located(states.checks, newOrigin).map((one) => [one.address, one] as const),
    ...good.map((one) => [one.finalAddress, one] as const),
    ...news.map((one) => [one.address, one] as const),
  ]);
  const pairs = olds
    .filter(({ outcome }) => outcome === 'ok')
    .map((before) => {
      const after = byAddress.get(before.address);
      return { path: before.address, before: likeIts(before, after), after: after && likeIts(after, before) };
    });

  const accounted = new Set(
    pairs.flatMap(({ before, after }) =>
      [before.address, before.finalAddress, after?.finalAddress ?? []].flat().map(withoutSlash),
    ),
  );
  const direct = new Set(good.map(({ address }) => address));
  const fresh = good.filter(
    ({ address, finalAddress }) =>
      ![address, finalAddress].some((one) => accounted.has(withoutSlash(one))) &&
      (address === finalAddress || !direct.has(finalAddress)),
  );
  return [...pairs, ...fresh.map((after) => ({ path: after.address, after }))];
}

/** A page of a sample was captured both ways. Its markup is what goes with another's markup. */
function likeIts(capture: Located, other: Located | undefined): Located {
  const isMarkup = capture.markup && other?.outcome === 'ok' && !other.rendered;
  return isMarkup ? { ...capture, ...capture.markup, rendered: false, picture: null } : capture;
}

function withoutSlash(address: string): string {
  return address.replace(/\/$/, '');
}
