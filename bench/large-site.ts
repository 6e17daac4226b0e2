// `site --render sample` on a large site that people built: docs/benchmarks/sites.md. Build first, with `npm run prepare`.
//   npx tsx bench/large-site.ts DATA_DIR [ways|growth]… [--only sample,always,…] [--sizes 2000,20000] [--database postgres]
import path from 'node:path';
import { groupBy } from '@/lib/learn';
import { settings } from '@/lib/settings';
import { matchesGlob } from '@/lib/site/crawl/globs';
import { start } from '@/test/support/pagekin';
import { partsNamed, scriptArguments } from '@/training/arguments';
import { savedSite, serve } from './checks/saved-site';
import SITES from './checks/sites.json';
import { residentMegabytes, timed, withNewDatabase } from './farm/setting';
import { adjustedRandIndex } from './groups/rand-index';
import { adaptive, cheerio } from './large-site/peers';
import { IS_OFFLINE, runAgainOffline } from './offline';
import type { SiteOutput } from './sites/session';
import { withRun } from './testbed/harvest';

const SITE = SITES.find(({ name }) => name === 'pyvideo')!;
/** A part of it that a crawl can finish, so that every way has the same pages to find. */
const PART = [
  '/events.html',
  '/speakers.html',
  '/tags.html',
  '/pages',
  '/events/pycon-us-201*',
  '/pycon-us-201*',
  '/speaker/al*',
  '/tag/d*',
];

const { dataDir, cacheDir, rest, options } = scriptArguments('only', 'sizes', 'database');
const { only, sizes = '2000,20000', database = 'embedded' } = options;
const isWanted = (name: string): boolean => only?.split(',').includes(name) ?? true;

if (!IS_OFFLINE) runAgainOffline();
else
  await withRun(path.join(cacheDir, 'large-site'), async (run) => {
    const origin = `http://127.0.0.1:${await serve(run, savedSite(path.join(dataDir, 'sites', SITE.name), SITE))}`;
    for (const part of partsNamed(rest, { ways: () => ways(origin), growth: () => growth(origin) })) await part();
  });

async function crawl(
  origin: string,
  ...flags: string[]
): Promise<{ site: SiteOutput; secs: number; megabytes: number }> {
  let result = { site: {} as SiteOutput, secs: 0, megabytes: 0 };
  await withNewDatabase(database, async (env) => {
    const command = start(['site', origin, '--json', ...flags], { ...env, PAGEKIN_ALLOW_HOSTS: new URL(origin).host });
    let megabytes = 0;
    const watch = setInterval(
      () => (megabytes = Math.max(megabytes, residentMegabytes(command.child.pid!, /cli\.js/))),
      5000,
    );
    const secs = await timed(() => command.ended).finally(() => clearInterval(watch));
    if ((await command.ended) !== 0) throw new Error(command.stderr());
    result = { site: JSON.parse(command.stdout()) as SiteOutput, secs, megabytes };
  });
  return result;
}

async function ways(origin: string): Promise<void> {
  const flags = ['--max-pages', '20000', ...PART.flatMap((glob) => ['--include', glob])];
  const sites: SiteOutput[] = [];
  const report = (name: string, pages: number, secs: number, more: string = ''): void =>
    console.log(`${name}: ${pages} pages in ${secs.toFixed(0)} s, ${(pages / secs).toFixed(1)} a second. ${more}`);
  for (const way of ['sample', 'always'].filter(isWanted)) {
    const { site, secs } = await crawl(origin, '--render', way, ...flags);
    const rendered = site.pages.filter((page) => page.rendered).length;
    report(
      way,
      site.pages.filter(({ outcome }) => outcome === 'ok').length,
      secs,
      `${rendered} rendered, templates of ${site.templates.map(({ size }) => size).join()}.`,
    );
    sites.push(site);
  }
  for (const [name, peer] of Object.entries({ cheerio, adaptive }).filter(([own]) => isWanted(own))) {
    let pages = 0;
    const isInPart = (url: string): boolean => PART.some((glob) => matchesGlob(url, glob));
    const secs = await timed(async () => (pages = await peer(`${origin}/`, isInPart, settings().siteLanes)));
    report(name, pages, secs);
  }
  if (sites.length < 2) return;
  const [sample, always] = sites.map(({ pages }) => new Map(pages.map((page) => [page.url, page])));
  const shared = [...sample.values()].filter(({ url, outcome }) => always.get(url)?.outcome === outcome);
  const groups = [
    ...groupBy(
      shared.filter(({ template }) => template),
      ({ template }) => template,
    ).values(),
  ];
  const index = adjustedRandIndex(groups.map((group) => group.map(({ url }) => String(always.get(url)!.template))));
  console.log(
    `${shared.length} of ${sample.size} and ${always.size} URLs are alike. The templates’ adjusted Rand index is ${index.toFixed(3)}.`,
  );
}

async function growth(origin: string): Promise<void> {
  for (const size of sizes.split(',')) {
    const { site, secs, megabytes } = await crawl(origin, '--render', 'sample', '--max-pages', size);
    const rendered = site.pages.filter((page) => page.rendered).length;
    console.log(`${site.pages.length} URLs, ${rendered} rendered: ${secs.toFixed(0)} s, ${megabytes} MB at most.`);
  }
}
