import { randomUUID } from 'node:crypto';
import { Configuration, log, LogLevel, PuppeteerCrawler } from '@crawlee/puppeteer';
import puppeteer from 'puppeteer';
import type { Page } from 'puppeteer';
import { Cluster } from 'puppeteer-cluster';
import { findBrowser } from '@/lib/render';
import { isShell } from '@/lib/render/browser/flags';
import { COMPUTED_STYLES } from '@/lib/render/convert';
import { VIEWPORT } from '@/lib/snapshot';

export interface Contender {
  /** Resolves when every URL is done, and rejects if one fails. */
  run(urls: string[]): Promise<void>;
  close(): Promise<void>;
}

export type Recipe = (concurrency: number) => Promise<Contender>;

const TIMEOUT_MS = 180_000;

/** What the tutorials teach: full Chromium, `networkidle2`, a walk of the boxes in the page, a full-page PNG. */
export const stock: Recipe = (concurrency) => onCluster(fullBrowser(), true, concurrency, stockTask);

export const stockOnShell: Recipe = (concurrency) => onCluster(shell(), 'shell', concurrency, stockTask);

/** The least that any renderer must do: load the page, and take one DOMSnapshot. */
export const floor: Recipe = (concurrency) =>
  onCluster(shell(), 'shell', concurrency, async (page, url) => {
    await page.goto(url, { waitUntil: 'load', timeout: TIMEOUT_MS });
    const session = await page.createCDPSession();
    await session.send('DOMSnapshot.captureSnapshot', { computedStyles: [...COMPUTED_STYLES] });
  });

/**
 * Crawlee's PuppeteerCrawler doing the stock recipe's job, on the shell. Its pages share one context and so one cache,
 * as they do by default. It starts at full concurrency, and its browser stays open from one run to the next.
 */
export const crawlee: Recipe = async (concurrency) => {
  log.setLevel(LogLevel.ERROR);
  const waiting = new Map<string, { resolve(): void; reject(error: Error): void }>();
  const crawler = new PuppeteerCrawler(
    {
      keepAlive: true,
      minConcurrency: concurrency,
      maxConcurrency: concurrency,
      autoscaledPoolOptions: { desiredConcurrency: concurrency, maybeRunIntervalSecs: 0.05 },
      launchContext: {
        launcher: puppeteer,
        launchOptions: {
          executablePath: shell(),
          headless: 'shell',
          args: offlineArguments(),
          defaultViewport: VIEWPORT,
        },
      },
      browserPoolOptions: { useFingerprints: false, retireInactiveBrowserAfterSecs: 3600 },
      preNavigationHooks: [(_, options) => void (options!.waitUntil = 'networkidle2')],
      requestHandler: ({ page, request }) => measure(page).then(waiting.get(request.uniqueKey)!.resolve),
      failedRequestHandler: ({ request }, error) => waiting.get(request.uniqueKey)!.reject(error),
    },
    new Configuration({ persistStorage: false }),
  );
  const running = crawler.run();
  return {
    async run(urls) {
      const requests = urls.map((url) => ({ url, uniqueKey: randomUUID() }));
      const done = requests.map(
        ({ uniqueKey }) => new Promise<void>((resolve, reject) => waiting.set(uniqueKey, { resolve, reject })),
      );
      await Promise.all([crawler.addRequests(requests), ...done]);
    },
    close: () => crawler.teardown().then(async () => void (await running)),
  };
};

async function stockTask(page: Page, url: string): Promise<void> {
  await page.goto(url, { waitUntil: 'networkidle2', timeout: TIMEOUT_MS });
  await measure(page);
}

async function measure(page: Page): Promise<void> {
  await page.evaluate(() =>
    [...document.querySelectorAll('*')].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { tag: element.tagName, x, y, width, height };
    }),
  );
  await page.screenshot({ fullPage: true });
}

async function onCluster(
  executablePath: string,
  headless: true | 'shell',
  concurrency: number,
  task: (page: Page, url: string) => Promise<void>,
): Promise<Contender> {
  const cluster = await Cluster.launch({
    concurrency: Cluster.CONCURRENCY_CONTEXT,
    maxConcurrency: concurrency,
    timeout: TIMEOUT_MS,
    puppeteer,
    puppeteerOptions: { executablePath, headless, args: offlineArguments(), defaultViewport: VIEWPORT },
  });
  await cluster.task(({ page, data }) => task(page, data));
  // On a busy machine the cluster takes a slow browser for a dead one, and restarts it under its other jobs.
  const again = (url: string, error: Error): Promise<void> => {
    console.error(`A recipe failed on a page and tries it again, so this round is not a fair one: ${error.message}`);
    return cluster.execute(url);
  };
  return {
    run: async (urls) =>
      void (await Promise.all(urls.map((url) => cluster.execute(url).catch((error) => again(url, error))))),
    close: () => cluster.close(),
  };
}

/** Full Chromium calls home unless it can resolve no names. */
function offlineArguments(): string[] {
  const args = [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--no-proxy-server',
    '--disable-component-update',
  ];
  return process.getuid?.() === 0 ? [...args, '--no-sandbox'] : args;
}

function shell(): string {
  const path = findBrowser();
  if (path && isShell(path)) return path;
  throw new Error('This benchmark needs chromium-headless-shell.');
}

function fullBrowser(): string {
  const path = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findBrowser(name)).find(Boolean);
  if (path) return path;
  throw new Error('This benchmark needs a full Chromium or Chrome on PATH.');
}
