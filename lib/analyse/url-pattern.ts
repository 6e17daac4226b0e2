/**
 * A pattern that all the URLs fit, such as `shop.example/products/*`. `*` stands for one step of the path, or for
 * part of the host, and `**` for any number of steps. Empty when there is no URL.
 */
export function urlPatternOf(addresses: (string | null)[]): string {
  const urls = addresses.flatMap((address) => URL.parse(address ?? '') ?? []);
  return urls.length > 0 ? hostPattern(urls) + pathPattern(urls) + queryPattern(urls) : '';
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
  const paths = urls.map(({ pathname }) => pathname.split('/').filter(Boolean));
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
  return allSame(endings) ? `*${endings[0]}` : '*';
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
