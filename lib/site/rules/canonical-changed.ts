import { pathOf, readablePath, twinOrigins } from '@/lib/formats/urls';
import { bareAddress, isWebUrl } from '../captures';
import { evidence, NO_EXCHANGE, type Rule } from '../check/rule';
import type { Page } from '../check/site';

function canonicalOf({ facts, exchange, finalUrl, url }: Page): string | undefined {
  const inHeader = /<([^<>]*)>[^<]*;\s*rel="?canonical/i.exec(exchange?.headers.link ?? '')?.[1];
  return facts.head.canonical ?? (inHeader && URL.parse(inHeader, finalUrl || url)?.href);
}

export const canonicalChanged: Rule = {
  severity: 'error',
  reads: 'head',
  says: ['has a missing or wrong canonical link', 'have a missing or wrong canonical link'],
  advice: 'Search engines list the address that this link names, in place of the page. Let each page name its own.',
  ofChange({ old, now, follow }) {
    const [was, is] = [canonicalOf(old), canonicalOf(now)];
    const values = { before: evidence(was), after: evidence(is) };
    if (!is && was && !old.facts.head.canonical && !now.exchange) return NO_EXCHANGE;
    if (!is) return was ? { message: 'Its canonical link is gone.', severity: 'warning', ...values } : null;
    if (is === was && old.finalAddress === now.finalAddress) return null;

    const pathIn = (url: string): string => (isWebUrl(url) ? pathOf(url) : url);
    // Staging rightly names the live site, and the reverse tells the live site's name.
    const origins = [was, old.site.origin, now.site.origin].flatMap((url) =>
      url && isWebUrl(url) ? twinOrigins(url) : [],
    );
    const isElsewhere = was !== undefined && isWebUrl(is) && !origins.includes(new URL(is).origin);
    const right = [now.finalAddress, now.finalAddress.split('?')[0], ...(was ? [follow(pathIn(was))] : [])];
    if (!isElsewhere && right.map(bareAddress).includes(bareAddress(pathIn(is)))) return null;
    const message = `Its canonical link now names another ${isElsewhere ? `site: ${is}` : `page: ${readablePath(pathIn(is))}`}`;
    return { message, subject: pathIn(is), ...values };
  },
};
