// Decides what a crawl does with each URL that it comes across.
import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { pathOf, twinOrigins } from '@/lib/formats/urls';
import type { SkipReason } from '@/lib/schemas';
import { matchesGlob } from './globs';
import type { Sighting } from './links';

export interface Scope {
  origin: string;
  include: string[];
  exclude: string[];
  signedIn: boolean;
  robotsForbids(url: string): boolean;
}

const FILE =
  /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|csv|txt|json|xml|rss|atom|ics|zip|t?gz|bz2|xz|7z|rar|tar|exe|msi|dmg|apk|deb|rpm|iso|jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|mov|avi|webm|ogg|wav|flac|woff2?|ttf)$/i;
const FEED = /\/(feed|rss|atom)\/?$|[?&]feed=/i;
/** A session's id, or the comment to reply to. These give one page many addresses. */
const NOISE =
  /;jsessionid=[^?#/]*|(?<=[?&])(replytocom|phpsessid|jsessionid|sessionid|oscsid|(sid|xid(_\w+)?|zenid|[\da-f]{32})(?==[\da-z]{26,}(&|#|$)))=[^&#]*&?/gi;

/** The URL as the crawl knows it, or null if it is off the site. Links to `http://` or `www.` mean the same pages. */
export function onSite(url: string, origin: string): string | null {
  if (!twinOrigins(origin).includes(new URL(url).origin)) return null;
  return origin + pathOf(url.replace(NOISE, ''));
}

export function whySkipped({ url, source, text = '', cut, trap }: Sighting, scope: Scope): SkipReason | null {
  // A sitemap lists pages, whatever their addresses look like. So does the corpus.
  const isVouchedFor = source === 'listed' || source === 'known';
  const matches = (glob: string): boolean => matchesGlob(url, glob);
  if (signsOut(url, text) || (!isVouchedFor && changesSomething(url, text, scope.signedIn))) return 'unsafe';
  if (scope.exclude.some(matches) || (scope.include.length > 0 && !scope.include.some(matches))) return 'excluded';
  if (cut) return 'long';
  if (trap || url.startsWith(`${scope.origin}/cdn-cgi/`)) return 'trap';
  if (isFile(url)) return 'file';
  return scope.robotsForbids(url) ? 'robots' : null;
}

export function isFile(url: string): boolean {
  const { pathname, search } = new URL(url);
  // A wiki describes its pictures on pages such as `/wiki/File:Lock.jpg`.
  return (FILE.test(pathname) && !pathname.includes(':')) || FEED.test(pathname + search);
}
