// Decides what a crawl does with each URL that it comes across.
import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { pathOf, twinOrigins } from '@/lib/formats/urls';
import type { SkipReason } from '@/lib/schemas';
import { matchesAnyGlob } from './globs';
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
/** A session's id, or the comment to reply to or to show. These give one page many addresses. */
const NOISE =
  /;jsessionid=[^?#/]*|(?<=[?&])(replytocom|showcomment|phpsessid|jsessionid|sessionid|oscsid|(sid|xid(_\w+)?|zenid|[\da-f]{32})(?==[\da-z]{26,}(&|#|$)))=[^&#]*&?/gi;
/** WordPress's sharing buttons link to their own page, with the service as its query. */
const SHARING =
  /(?<=[?&])(nb=1&)?share=(twitter|x|facebook|linkedin|reddit|pinterest|tumblr|pocket|telegram|(jetpack-)?whatsapp|mastodon|bluesky|threads|nextdoor|skype|email|print|press-this|google-plus-1|stumbleupon|digg|custom-\d+)(&nb=1)?(&|(?=#|$))/;

/** The URL as the crawl knows it, or null if it is off the site. Links to `http://` or `www.` mean the same pages. */
export function onSite(url: string, origin: string): string | null {
  const parsed = new URL(url.replace(NOISE, '').replace(SHARING, ''));
  return parsed.origin === origin || twinOrigins(origin).includes(parsed.origin) ? origin + pathOf(parsed) : null;
}

export function whySkipped({ url, source, text = '', cut, trap }: Sighting, scope: Scope): SkipReason | null {
  // A sitemap lists pages, whatever their addresses look like. So does the corpus.
  const isVouchedFor = source === 'listed' || source === 'known';
  if (signsOut(url, text) || (!isVouchedFor && changesSomething(url, text, scope.signedIn))) return 'unsafe';
  if (matchesAnyGlob(url, scope.exclude) || (scope.include.length > 0 && !matchesAnyGlob(url, scope.include)))
    return 'excluded';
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
