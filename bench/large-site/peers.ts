// Crawlee's crawlers, each doing its usual job: follow the links, and keep each page's title and text.
import { CheerioCrawler, Configuration, log, LogLevel } from '@crawlee/cheerio';
import { AdaptivePlaywrightCrawler } from '@crawlee/playwright';
import { chromium } from 'playwright-core';
import { findBrowser } from '@/lib/render';

/** Gives how many pages it read. */
export type Peer = (start: string, isWanted: (url: string) => boolean, atOnce: number) => Promise<number>;

log.setLevel(LogLevel.OFF);

function optionsFor(atOnce: number): { minConcurrency: number; maxConcurrency: number; maxRequestRetries: number } {
  return { minConcurrency: atOnce, maxConcurrency: atOnce, maxRequestRetries: 0 };
}

export const cheerio: Peer = async (start, isWanted, atOnce) => {
  const crawler = new CheerioCrawler(
    {
      ...optionsFor(atOnce),
      async requestHandler({ $, pushData, enqueueLinks }) {
        await pushData({ title: $('title').text(), text: $('body').text() });
        await enqueueLinks({ transformRequestFunction: (request) => isWanted(request.url) && request });
      },
    },
    new Configuration({ persistStorage: false }),
  );
  return (await crawler.run([start])).requestsFinished;
};

/** By default it renders a tenth of the pages too, to learn which need a browser. */
export const adaptive: Peer = async (start, isWanted, atOnce) => {
  const crawler = new AdaptivePlaywrightCrawler(
    {
      ...optionsFor(atOnce),
      launchContext: { launcher: chromium, launchOptions: { executablePath: findBrowser()! } },
      async requestHandler({ parseWithCheerio, pushData, enqueueLinks }) {
        const $ = await parseWithCheerio();
        await pushData({ title: $('title').text(), text: $('body').text().replace(/\s+/g, ' ') });
        await enqueueLinks({ transformRequestFunction: (request) => isWanted(request.url) && request });
      },
    },
    new Configuration({ persistStorage: false }),
  );
  return (await crawler.run([start])).requestsFinished;
};
