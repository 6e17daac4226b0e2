// Pagekin against the stock recipe and the floor, on the same real pages served on loopback.
//   npx tsx bench/speed.ts DATA_DIR [--pages 24] [--rounds 3] [--scripts none|empty|real] [--database embedded|postgres]
//     [--only CONTENDER,…]
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '@/lib/learn';
import { settings } from '@/lib/settings';
import { call, serve } from '@/test/support/pagekin';
import { until } from '@/test/support/processes';
import { scriptArguments } from '@/training/arguments';
import { busyMs, importUrls, median, timed, untilRendered, withNewDatabase } from './farm/setting';
import { crawlee, floor, stock, stockOnShell, type Contender } from './speed/recipes';
import { servePages, type ServedPages } from './speed/serve-pages';
import { testbedPages } from './speed/testbed-pages';
import { withRun } from './testbed/harvest';
import type { Run } from './testbed/types';

/** For every contender, as many pages at once as Pagekin takes on this machine by default. */
const CONCURRENCY = settings().concurrency;
const PASTED_PAGES = 9;
const WAITING_JOBS = 10_000;

const { dataDir, cacheDir, options } = scriptArguments('pages', 'rounds', 'scripts', 'database', 'only');
const { pages = '24', rounds = '3', scripts = 'none', database = 'embedded', only } = options;
const RECIPES = { stock, shell: stockOnShell, Crawlee: crawlee, floor };
const isWanted = (name: string): boolean => only?.split(',').includes(name) ?? true;
let urls: string[];

await withRun(path.join(cacheDir, 'software'), async (run) => {
  const served = await (scripts === 'real' ? testbedPages(run, Number(pages)) : savedPages(run));
  ({ urls } = served);
  await withNewDatabase(database, async (env) => {
    const contenders: Record<string, Contender> = {};
    try {
      for (const [name, recipe] of Object.entries(RECIPES))
        if (isWanted(name)) contenders[name] = await recipe(CONCURRENCY);
      const server = await serve(
        { ...env, PAGEKIN_ALLOW_HOSTS: served.hosts.join() },
        '--concurrency',
        String(CONCURRENCY),
      );
      contenders.Pagekin = {
        run: async (list) => untilRendered(server.url, await importUrls(server.url, list), list.length),
        close: server.stop,
      };
      await throughput(contenders);
      if (contenders.stock) await pasteToVerdict(server.url, contenders.stock);
    } finally {
      await Promise.all(Object.values(contenders).map((open) => open.close()));
    }
  });
});

/** The corpus has no scripts. With an empty one, Pagekin must treat each page as one that may still change, as on the live web. */
async function savedPages(run: Run): Promise<ServedPages> {
  const served = await servePages(dataDir, 'styled-genres', Number(pages), { withScript: scripts === 'empty' });
  run.atEnd(served.close);
  return served;
}

async function throughput(contenders: Record<string, Contender>): Promise<void> {
  const names = Object.keys(contenders);
  const [rates, costs] = [0, 1].map(() => Object.fromEntries(names.map((name): [string, number[]] => [name, []])));
  for (const name of names) await contenders[name].run(urls.slice(0, CONCURRENCY));
  for (let round = 0; round < Number(rounds); round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const before = busyMs();
      rates[name].push(urls.length / (await timed(() => contenders[name].run(urls))));
      costs[name].push((busyMs() - before) / urls.length);
    }
  }
  console.table(
    names.map((name) => ({
      name,
      'pages/s': median(rates[name]).toFixed(2),
      'processor ms a page': Math.round(median(costs[name])),
      rounds: rates[name].map((rate) => rate.toFixed(2)).join(' '),
      'Pagekin is times this': (median(rates.Pagekin) / median(rates[name])).toFixed(2),
    })),
  );
}

async function pasteToVerdict(server: string, recipe: Contender): Promise<void> {
  const pasted = urls.slice(0, PASTED_PAGES);
  const meanSecs = async (one: (url: string) => Promise<void>): Promise<number> => {
    let total = 0;
    // The pause lets bulk work get back into its stride, so that each paste meets a busy farm.
    for (const url of pasted) total += await sleep(1000).then(() => timed(() => one(url)));
    return total / pasted.length;
  };
  /** As the screens paste, with an early answer. The first is taken as soon as there is one. */
  const firstSecs: number[] = [];
  const paste = async (url: string): Promise<void> => {
    let id = '';
    firstSecs.push(
      await timed(async () => ({ id } = await call(server, 'POST', '/predictions?wait=120', { url, early: true }))),
    );
    const { answer, capture } = await call(server, 'GET', `/predictions/${id}?wait=120`);
    if (!answer) throw new Error(capture.message);
  };
  const meanFirstSecs = (): number => sum(firstSecs.splice(0)) / pasted.length;

  await paste(urls[0]);
  meanFirstSecs();
  const [byStock, idle, first] = [await meanSecs((url) => recipe.run([url])), await meanSecs(paste), meanFirstSecs()];
  const backlog = await importUrls(
    server,
    Array.from({ length: WAITING_JOBS }, (_, n) =>
      urls[n % urls.length].replace(/(\?[^#]*)?(?=#|$)/, (query) => `${query ? `${query}&` : '?'}n=${n}`),
    ),
  );
  await until(async () => (await call(server, 'GET', backlog)).state === 'rendering', 'the backlog');
  const busy = await meanSecs(paste);
  const { renders } = await call(server, 'GET', backlog);
  if (renders.failed > 0) throw new Error('The backlog is failing, and so is no load.');
  console.table([
    { 'one page': 'stock', secs: byStock.toFixed(2) },
    {
      'one page': 'paste to first answer, idle',
      secs: first.toFixed(2),
      ratio: `${(first / byStock).toFixed(2)} of stock`,
    },
    { 'one page': 'paste to verdict, idle', secs: idle.toFixed(2), ratio: `${(idle / byStock).toFixed(2)} of stock` },
    {
      'one page': `with ${renders.waiting} jobs waiting`,
      secs: busy.toFixed(2),
      ratio: `${(busy / idle).toFixed(2)} of idle`,
    },
  ]);
}
