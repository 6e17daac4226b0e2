// How a crawl's frontier grows with the site: docs/benchmarks/sites.md. Each size runs in a process of its own.
//   npx tsx bench/frontier.ts embedded|postgres
import { execFileSync } from 'node:child_process';
import { COMMAND_LINE } from '@/lib/auth/actor';
import { connect, type Db } from '@/lib/db';
import { holdDatabase } from '@/lib/db/open';
import { addSitemaps } from '@/lib/jobs/crawl/seeds';
import { linkRuler, scopeOf } from '@/lib/jobs/crawl/visits';
import { range } from '@/lib/learn';
import { NewCrawl } from '@/lib/schemas';
import { findCrawl } from '@/lib/store/crawls';
import { addUrls, frontierSize, markTaken, takeUrls } from '@/lib/store/frontier';
import { startCrawl } from '@/lib/use-cases';
import { answer, startFixtureServer } from '@/test/support/fixture-server';
import { timed, withNewDatabase } from './farm/setting';

const SIZES = [10_000, 100_000];
const URLS_PER_SITEMAP = 5000;
const STEPS = 500;
const LINKS_PER_PAGE = 100;

const [kind = 'embedded', size] = process.argv.slice(2);
if (size) await withNewDatabase(kind, (env) => measure(env, Number(size)));
else {
  const [small, large] = SIZES.map((urls) => {
    const args = [...process.execArgv, process.argv[1], kind, String(urls)];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Record<string, number>;
  });
  const ratios = Object.keys(small).map((name) => [name, Number((large[name] / small[name]).toFixed(2))]);
  console.table({ small, large, ratio: Object.fromEntries(ratios) as object });
}

/** A shop: mostly products, with stories, facets and a user's page for every tenth product. */
function pathOf(n: number): string {
  const name = n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]);
  return [`/${name}/profile`, `/stories/2024/${name}`, `/shop?colour=${n}&f${n % 50}=1`][n % 10] ?? `/products/${n}`;
}

async function measure(env: Record<string, string>, urls: number): Promise<void> {
  Object.assign(process.env, env);
  const entries = (tag: string, paths: string[]): string =>
    paths.map((path) => `<${tag}><loc>${site.origin}${path.replace('&', '&amp;')}</loc></${tag}>`).join('');
  const site = await startFixtureServer({
    '/sitemap.xml': (_, response) =>
      response.end(
        `<sitemapindex>${entries(
          'sitemap',
          range(urls / URLS_PER_SITEMAP).map((n) => `/map?${n}`),
        )}</sitemapindex>`,
      ),
    '/map': ({ url }, response) => {
      const first = Number(url!.split('?')[1]) * URLS_PER_SITEMAP;
      response.end(
        `<urlset>${entries(
          'url',
          range(URLS_PER_SITEMAP).map((n) => pathOf(first + n)),
        )}</urlset>`,
      );
    },
    '*': answer(404),
  });
  const hold = await holdDatabase(console.error);
  const db = connect();
  const { id } = await startCrawl(db, COMMAND_LINE, NewCrawl.parse({ url: site.origin }));
  const crawl = (await findCrawl(db, id))!;
  const scope = await scopeOf(db, crawl);
  const network = { allowHosts: [site.host], ownPorts: [], command: '' };

  const sitemapSecs = await timed(() => addSitemaps(db, crawl, scope, network));
  if ((await frontierSize(db, id)).seen !== urls + 1) throw new Error('The frontier lacks some of the URLs.');
  // What a crawl does for each page, but for rendering it. One link in ten is new.
  const stepSecs = await timed(async () => {
    for (const step of range(STEPS)) {
      const links = range(LINKS_PER_PAGE).map((n) =>
        pathOf(n % 10 ? (step * 7919 + n * 104_729) % urls : urls + step * LINKS_PER_PAGE + n),
      );
      const sightings = linkRuler(scope)(
        links.map((path) => ({ url: site.origin + path, source: 'link' })),
        2,
      );
      await db.$transaction(async (tx) => {
        await addUrls(tx, crawl, sightings);
        for (const { key } of await takeUrls(tx, id, 1)) await markTaken(tx, id, [key], [key]);
      });
    }
  });
  const figures = {
    URLs: urls,
    'sitemaps, s': sitemapSecs,
    'one page, ms': (1000 * stepSecs) / STEPS,
    'peak memory, MB': process.resourceUsage().maxRSS / 1000,
    'table, MB': await tableMegabytes(db),
  };
  console.log(
    JSON.stringify(figures, (_, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(1)) : value)),
  );
  await Promise.all([db.$disconnect(), site.close()]);
  await hold.release();
}

async function tableMegabytes(db: Db): Promise<number> {
  const [{ bytes }] = await db.$queryRaw<
    { bytes: number }[]
  >`SELECT pg_total_relation_size('"CrawlUrl"')::float8 AS bytes`;
  return bytes / 1e6;
}
