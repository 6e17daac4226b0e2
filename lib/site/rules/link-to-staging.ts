import { siteOf, twinOrigins } from '@/lib/formats/urls';
import { isWebUrl } from '../captures';
import { evidence, type Problem, type Rule } from '../check/rule';
import type { Page } from '../check/site';
import type { Placed } from '../facts';

const PRIVATE =
  /^(localhost|0\.0\.0\.0|\[::1\]|(127|10)\.[\d.]+|192\.168\.[\d.]+|172\.(1[6-9]|2\d|3[01])\.[\d.]+)$|\.(localhost|local|internal|lan|ddev\.site|lndo\.site)$/;
const STAGING = /(^|[.-])(staging|stage|stg|uat|preprod)\d*[.-].*\.|^staging\./;
/** Other sites are public under such names too, so these count only for the site's own domain or paths. */
const DOUBTFUL =
  /(^|[.-])(dev|develop|test|testing|qa|beta|preview|sandbox|new)\d*[.-]|\.(test|netlify\.app|vercel\.app|pages\.dev|herokuapp\.com|wpengine(powered)?\.com|pantheonsite\.io|kinsta\.cloud|azurewebsites\.net|webflow\.io|myshopify\.com|ngrok[\w.-]*)$/;

export const linkToStaging: Rule = {
  severity: 'error',
  says: ['points to a test site', 'point to a test site'],
  advice: 'Visitors cannot reach it, or should not. Replace that host in the content and the settings.',
  ofPage(now, old, { oldSite, after }) {
    const own = [now.site.origin, oldSite?.origin].flatMap((origin) => (origin ? twinOrigins(origin) : []));
    const known = new Set(old ? outsideOf(old).map(({ address }) => address) : []);
    const problems = new Map<string, Problem>();
    for (const { address, text, box } of outsideOf(now)) {
      if (known.has(address)) continue;
      const url = URL.parse(address);
      // A tutorial shows the address that it sends its reader to.
      if (
        !url ||
        own.includes(url.origin) ||
        problems.has(url.host) ||
        (text.includes(url.hostname) && PRIVATE.test(url.hostname))
      )
        continue;
      const isOwn = (): boolean =>
        [after!.url, now.facts.head.canonical].some(
          (one) =>
            one &&
            isWebUrl(one) &&
            one !== address &&
            siteOf(one) === siteOf(address) &&
            new URL(one).host !== url.host,
        ) ||
        (url.pathname !== '/' && [now.site, oldSite].some((site) => site?.working.has(url.pathname)));
      if (!PRIVATE.test(url.hostname) && !STAGING.test(url.hostname) && !(DOUBTFUL.test(url.hostname) && isOwn()))
        continue;
      const was = old?.facts.links.find((link) => text && link.text === text);
      problems.set(url.host, {
        message: `It points to ${address}, which looks like a test site.`,
        subject: url.host,
        before: evidence(was?.address, was?.box),
        after: evidence(address, box),
        cause: { name: url.host, title: `Pages point to the test site ${url.host}` },
      });
    }
    return [...problems.values()];
  },
};

/** All that it links to, loads or posts to on other hosts. */
function outsideOf({ facts: { links, pictures, forms, head, sources } }: Page): (Placed & { address: string })[] {
  const unplaced = [head.canonical ?? '', ...sources].map((address) => ({ address, text: '', box: null }));
  return [...links, ...pictures, ...forms.map((form) => ({ ...form, text: '' })), ...unplaced].filter(({ address }) =>
    address.startsWith('http'),
  );
}
