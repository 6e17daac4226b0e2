// Crawlee's crawlers, each doing its usual job: follow the links, and keep each page's title and text.
import { CheerioCrawler, Configuration, log, LogLevel } from '@crawlee/cheerio';
import { AdaptivePlaywrightCrawler } from '@crawlee/playwright';
import { chromium } from 'playwright-core';
import { findBrowser } from '@/lib/render';
import { isFile, onSite } from '@/lib/site/crawl/scope';

/** Gives how many pages it read. */
export type Peer = (start: string, atOnce: number) => Promise<number>;

/** So that they have the same pages to find as Pagekin: no files, and one address for each page. */
const PAGES = {
  transformRequestFunction<Request extends { url: string }>(request: Request): Request | false {
    if (!request.url.startsWith('http')) return false;
    const url = onSite(request.url, new URL(request.url).origin)!;
    return !isFile(url) && { ...request, url, uniqueKey: url };
  },
};

log.setLevel(LogLevel.OFF);

function optionsFor(atOnce: number): { minConcurrency: number; maxConcurrency: number; maxRequestRetries: number } {
  return { minConcurrency: atOnce, maxConcurrency: atOnce, maxRequestRetries: 0 };
}

export const cheerio: Peer = async (start, atOnce) => {
  const crawler = new CheerioCrawler(
    {
      ...optionsFor(atOnce),
      async requestHandler({ $, pushData, enqueueLinks }) {
        await pushData({ title: $('title').text(), text: $('body').text() });
        await enqueueLinks(PAGES);
      },
    },
    new Configuration({ persistStorage: false }),
  );
  return (await crawler.run([start])).requestsFinished;
};

/** By default it renders a tenth of the pages too, to learn which need a browser. */
export const adaptive: Peer = async (start, atOnce) => {
  const crawler = new AdaptivePlaywrightCrawler(
    {
      ...optionsFor(atOnce),
      launchContext: { launcher: chromium, launchOptions: { executablePath: findBrowser()! } },
      async requestHandler({ parseWithCheerio, pushData, enqueueLinks }) {
        const $ = await parseWithCheerio();
        await pushData({ title: $('title').text(), text: $('body').text().replace(/\s+/g, ' ') });
        await enqueueLinks(PAGES);
      },
    },
    new Configuration({ persistStorage: false }),
  );
  return (await crawler.run([start])).requestsFinished;
};
