import { groupBy } from '@/lib/learn';

const MAX_PATTERNS = 12;
/** Up to this many URLs are given one by one, where a pattern would mostly fit other pages. */
const MAX_SPELLED_OUT = 4;

/**
 * A pattern that all the URLs fit, such as `shop.example/products/*`. `*` stands for one step of the path, or for
 * part of the host, and `**` for any number of steps. Empty when there is no URL.
 */
export function urlPatternOf(addresses: (string | null)[]): string {
  const urls = addresses.flatMap((address) => URL.parse(address ?? '') ?? []);
  return urls.length > 0 ? hostPattern(urls) + pathPattern(urls) + queryPattern(urls) : '';
}

/**
 * Returns a function that gives a few patterns for some of the addresses, such as `/category/*` and `/tag/*`, the one
 * with most pages first. Hosts are named only where the addresses have several.
 */
export function tellingPatterns(addresses: (string | null)[]): (members: number[]) => string[] {
  const all = addresses.map((address) => URL.parse(address ?? ''));
  const known = all.flatMap((url) => url ?? []);
  const namesHost = !allSame(known.map(({ host }) => host));
  const sizes = groupBy(known, sectionOf);
  const patternOf = (urls: URL[]): string =>
    (namesHost ? hostPattern(urls) : '') + pathPattern(urls) + queryPattern(urls);

  return (members) => {
    const parts = [
      ...groupBy(
        members.flatMap((member) => all[member] ?? []),
        sectionOf,
      ),
    ].flatMap(([section, urls]) => {
      // `/*` says nothing of the pages at the top of a site.
      const isTop = /^\/\*(\.\w+)?$/.test(pathPattern(urls) + queryPattern(urls));
      const fitsOthers = 2 * urls.length < sizes.get(section)!.length;
      return urls.length <= (isTop ? MAX_PATTERNS : fitsOthers ? MAX_SPELLED_OUT : 0)
        ? urls.map((url) => [url])
        : [urls];
    });
    const shapes = groupBy(parts, ([url]) => `${url.host} ${stepsOf(url).length}`);
    const merged = parts.length > MAX_PATTERNS ? [...shapes.values()].flatMap(mergeSmallest) : parts;
    return [...new Set(merged.sort((a, b) => b.length - a.length).map(patternOf))].slice(0, MAX_PATTERNS);
  };
}

/** Ever narrower parts of a site that a URL is in: its folders, and last the first word of its name. */
export function sectionsOf(address: string | null): string[] {
  const url = URL.parse(address ?? '');
  const steps = url ? stepsOf(url) : [];
  const own = steps.map((step, at) => (at < steps.length - 1 ? step : (/^\p{L}+(?=[-_\d])/u.exec(step)?.[0] ?? '')));
  return own.flatMap((step, at) => (step ? own.slice(0, at + 1).join('/') : []));
}

/** URLs with the same host, depth, first folder and parameters. */
function sectionOf(url: URL): string {
  const steps = stepsOf(url);
  const folder = steps.length > 1 ? steps[0] : '';
  const namespace = /^\p{L}+:/u.exec(steps.at(-1) ?? '')?.[0];
  return [url.host, steps.length, folder, namespace, ...[...url.searchParams.keys()].sort()].join(' ');
}

/** Of one depth's parts, those with a single page become one. */
function mergeSmallest(parts: URL[][]): URL[][] {
  const singles = parts.filter(({ length }) => length === 1).flat();
  return singles.length > MAX_SPELLED_OUT ? [...parts.filter(({ length }) => length > 1), singles] : parts;
}

function stepsOf({ pathname }: URL): string[] {
  return pathname.split('/').filter(Boolean);
}

function hostPattern(urls: URL[]): string {
  const hosts = urls.map(({ host }) => host);
  if (allSame(hosts)) return hosts[0];
  const labels = hosts.map((host) => host.split('.').reverse());
  const differs = labels[0].findIndex((_, at) => !allSame(labels.map((own) => own[at])));
  const shared = labels[0].slice(0, differs < 0 ? undefined : differs).reverse();
  return shared.length >= 2 ? `*.${shared.join('.')}` : '*';
}

function pathPattern(urls: URL[]): string {
  const paths = urls.map(stepsOf);
  const depth = paths.reduce((least, steps) => Math.min(least, steps.length), Infinity);
  const steps = paths[0].slice(0, depth).map((_, at) => stepPattern(paths.map((own) => own[at])));
  if (!allSame(paths.map(({ length }) => length))) {
    while (steps.at(-1)?.startsWith('*')) steps.pop();
    steps.push('**');
  }
  return `/${steps.join('/')}`;
}

function stepPattern(steps: string[]): string {
  if (allSame(steps)) return steps[0];
  const endings = steps.map((step) => /\.[a-z]{2,5}$/.exec(step)?.[0] ?? '');
  const namespaces = steps.map((step) => /^\p{L}+:/u.exec(step)?.[0] ?? '');
  return `${allSame(namespaces) ? namespaces[0] : ''}*${allSame(endings) ? endings[0] : ''}`;
}

function queryPattern(urls: URL[]): string {
  const keys = [...new Set(urls[0].searchParams.keys())].filter((key) =>
    urls.every((url) => url.searchParams.has(key)),
  );
  const pairs = keys.map((key) => {
    const values = urls.map(({ searchParams }) => searchParams.get(key));
    return `${key}=${allSame(values) ? values[0] : '*'}`;
  });
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

function allSame(values: unknown[]): boolean {
  return values.every((value) => value === values[0]);
}
