// What the rules about redirects share.
import type { Located } from '../captures';
import type { Visit } from '../check/rule';

/** Each address on the way, with its status. */
export function routeOf({ exchange, finalAddress, address }: Located): string {
  const hops = exchange?.redirects ?? [];
  const paths = hops.map(({ url }, at) => (at === 0 ? address : url.replace(new URL(hops[0].url).origin, '')));
  return [...hops.map(({ status }, at) => `${paths[at]} (${status})`), finalAddress].join(' → ');
}

/** Whether it leads to a sign-in, or is the home page choosing a language. Both are rightly temporary. */
export function isDetour({ address, pageType, outcome }: Located): boolean {
  return pageType === 'login' || outcome === 'sign-in' || address === '/';
}

export function leadsHome({
  before,
  after,
  site,
  oldSite,
}: Pick<Visit, 'before' | 'after' | 'site' | 'oldSite'>): boolean {
  if (after?.outcome !== 'ok' || !site.isHome(after.finalAddress) || site.isHome(after.address)) return false;
  return before
    ? !oldSite!.isHome(before.finalAddress)
    : !/^\/(home|start|default|[a-z]{2}(-[a-z]{2})?)(\.\w+|\/)?$/i.test(after.address);
}
