import { pathOf } from '@/lib/formats/urls';
import { countBy, mostFirst } from '@/lib/learn';
import type { PageTypeName, Picture } from '@/lib/schemas';
import type { Exchange, Outcome } from '@/lib/snapshot';

/** One ended capture of a page, as reports and comparisons read it. */
export interface SiteCapture {
  id: string;
  pageId: string;
  importId: string | null;
  /** The page's key, by which a crawl's links name it. */
  key: string;
  /** Without credentials. For a saved page that has no URL, its file's name. */
  url: string;
  finalUrl: string | null;
  outcome: Outcome;
  message: string | null;
  httpStatus: number | null;
  title: string;
  pageType: PageTypeName | null;
  pageTypeUnsure: boolean;
  rendered: boolean;
  /** For a page that its run also read from markup, where that was enough. */
  markup: Pick<SiteCapture, 'id' | 'title' | 'pageType' | 'pageTypeUnsure' | 'exchange'> | null;
  /** Scripts seem to build it, and it was not rendered. */
  lacksContent: boolean;
  picture: Picture | null;
  /** Null for a saved page, and for a capture from before 0.3.0. */
  exchange: Exchange | null;
  groupPin: string | null;
  finishedAt: Date;
}

/** A capture, with its own address and the one that it ended at. */
export interface Located extends SiteCapture {
  address: string;
  finalAddress: string;
}

export function located(captures: SiteCapture[], origin: string | null): Located[] {
  return captures.map((one) => ({
    ...one,
    address: addressIn(origin, one.url),
    finalAddress: finalAddressIn(origin, one),
  }));
}

/** Equal for addresses that servers take for one page, such as `/about`, `/about/` and `/about/index.html`. */
export function bareAddress(address: string): string {
  return address.replace(/^https?:\/\/(www\.)?/, '//').replace(/(\/index\.(html?|php)|\/|\.html?)(?=\?|$)/, '');
}

/** The origin of most of the captures. */
export function mainOriginOf(captures: SiteCapture[]): string | null {
  const origins = captures.flatMap(({ url }) => (isWebUrl(url) ? new URL(url).origin : []));
  return mostFirst(countBy(origins, String))[0]?.[0] ?? null;
}

/** A URL of the site's own origin is known by its path, so that it pairs with the same path on another host. */
export function addressIn(origin: string | null, url: string): string {
  if (!isWebUrl(url)) return url;
  const own = new URL(url).origin;
  return (own === origin ? '' : own) + pathOf(url);
}

/** Where its redirects ended, or its own address. */
export function finalAddressIn(origin: string | null, { url, finalUrl }: SiteCapture): string {
  return addressIn(origin, finalUrl || url);
}

export function isWebUrl(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}
