// `site --render sample` on sites that people built: docs/benchmarks/sites.md. Build first, with `npm run prepare`.
//   npx tsx bench/large-site.ts DATA_DIR [ways|growth]… [--site NAME] [--only sample,always,…] [--sizes 2000,20000]
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/lib/learn';
import { MAX_CRAWL_PAGES } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { start } from '@/test/support/pagekin';
import { partsNamed, scriptArguments } from '@/training/arguments';
import { savedSite, serve } from './checks/saved-site';
import CHECKED_SITES from './checks/sites.json';
import { residentMegabytes, timed, withNewDatabase } from './farm/setting';
import { adjustedRandIndex } from './groups/rand-index';
import { adaptive, cheerio } from './large-site/peers';
import SITES from './large-site/sites.json';
import { IS_OFFLINE, runAgainOffline } from './offline';
import type { SiteOutput } from './sites/session';
import { withRun } from './testbed/harvest';

interface Crawled {
  site: SiteOutput;
  secs: number;
  megabytes: number;
}

const { dataDir, cacheDir, rest, options } = scriptArguments('site', 'only', 'sizes', 'database');
const { site: name = SITES[0].name, only, sizes = '2000,20000', database = 'embedded' } = options;
const isWanted = (way: string): boolean => only?.split(',').includes(way) ?? true;
const folder = path.join(cacheDir, 'large-site');
fs.mkdirSync(folder, { recursive: true });

if (!IS_OFFLINE) runAgainOffline();
else
  await withRun(path.join(folder, 'run'), async (run) => {
    const site = [...SITES, ...CHECKED_SITES].find((one) => one.name === name)!;
    const url = `http://127.0.0.1:${await serve(run, savedSite(path.join(dataDir, 'sites', name), site))}${site.base}`;
    for (const part of partsNamed(rest, { ways: () => ways(url), growth: () => growth(url) })) await part();
  });

async function crawl(url: string, render: string, maxPages: string): Promise<Crawled> {
  const result = { site: {} as SiteOutput, secs: 0, megabytes: 0 };
  await withNewDatabase(database, async (env) => {
    const flags = ['--json', '--render', render, '--max-pages', maxPages];
    const command = start(['site', url, ...flags], { ...env, PAGEKIN_ALLOW_HOSTS: new URL(url).host });
    const watch = setInterval(
      () => (result.megabytes = Math.max(result.megabytes, residentMegabytes(command.child.pid!, /cli\.js/))),
      5000,
    );
    result.secs = await timed(() => command.ended).finally(() => clearInterval(watch));
    if ((await command.ended) !== 0) throw new Error(command.stderr());
    fs.writeFileSync(path.join(folder, `${name}-${render}.json`), command.stdout());
    result.site = JSON.parse(command.stdout()) as SiteOutput;
  });
  return result;
}

async function ways(url: string): Promise<void> {
  const sites: SiteOutput[] = [];
  const report = (way: string, pages: number, secs: number, more: string = ''): void =>
    console.log(`${way}: ${pages} pages in ${secs.toFixed(0)} s, ${(pages / secs).toFixed(1)} a second. ${more}`);
  for (const way of ['sample', 'always'].filter(isWanted)) {
    const { site, secs } = await crawl(url, way, String(MAX_CRAWL_PAGES));
    const rendered = site.pages.filter((page) => page.rendered).length;
    const good = site.pages.filter(({ outcome }) => outcome === 'ok').length;
    report(way, good, secs, `${rendered} rendered, templates of ${site.templates.map(({ size }) => size).join()}.`);
    sites.push(site);
  }
  for (const [way, peer] of Object.entries({ cheerio, adaptive }).filter(([own]) => isWanted(own))) {
    let pages = 0;
    const secs = await timed(async () => (pages = await peer(url, settings().siteLanes)));
    report(way, pages, secs);
  }
  if (sites.length < 2) return;
  const [sample, always] = sites.map(({ pages }) => new Map(pages.map((page) => [page.url, page])));
  const shared = [...sample.values()].filter(({ url: own, outcome }) => always.get(own)?.outcome === outcome);
  const groups = groupBy(
    shared.filter(({ template }) => template),
    ({ template }) => template,
  );
  const index = adjustedRandIndex(
    [...groups.values()].map((group) => group.map((page) => String(always.get(page.url)!.template))),
  );
  console.log(
    `${shared.length} of ${sample.size} and ${always.size} URLs are alike. The templates’ adjusted Rand index is ${index.toFixed(3)}.`,
  );
}

async function growth(url: string): Promise<void> {
  for (const size of sizes.split(',')) {
    const { site, secs, megabytes } = await crawl(url, 'sample', size);
    const rendered = site.pages.filter((page) => page.rendered).length;
    console.log(`${site.pages.length} URLs, ${rendered} rendered: ${secs.toFixed(0)} s, ${megabytes} MB at most.`);
  }
}
