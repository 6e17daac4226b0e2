// Keeps a command that has no queue to the farm's manners: a few requests at once to a site, and its pauses heeded.
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { siteOf } from '@/lib/formats/urls';
import type { Fetcher, RenderFailed } from '@/lib/render/types';
import { MAX_WAITS, nextTry, type Tries } from '@/lib/retries';
import { settings } from '@/lib/settings';

interface Site {
  lanes: LimitFunction;
  fetcher?: Promise<Fetcher>;
  visitors: number;
  pausedUntil: number;
  /** Its refusals in a row, and the last of them. */
  refusals: number;
  refusal?: RenderFailed;
}

export class SiteLanes {
  private readonly sites = new Map<string, Site>();
  private readonly lanes = settings().siteLanes;

  constructor(
    private readonly openFetcher: () => Promise<Fetcher>,
    private readonly retries: boolean,
  ) {}

  /** Runs `attempt` in one of the site's lanes, and again after a fault that may pass. */
  async visit<Good extends { outcome: 'ok' }>(
    url: string,
    attempt: (fetcher: () => Promise<Fetcher>) => Promise<Good | RenderFailed>,
  ): Promise<Good | RenderFailed> {
    const name = siteOf(url);
    const site = this.sites.get(name) ?? { lanes: pLimit(this.lanes), visitors: 0, pausedUntil: 0, refusals: 0 };
    this.sites.set(name, site);
    site.visitors++;
    try {
      for (let tries: Tries = {}; ;) {
        const result = await site.lanes(() => this.inLane(site, attempt));
        const again = this.retries && result.outcome !== 'ok' && site.refusals <= MAX_WAITS && nextTry(result, tries);
        if (!again) return result;
        await sleep(again.delaySecs * 1000);
        tries = again;
      }
    } finally {
      if (--site.visitors === 0) {
        this.sites.delete(name);
        await (await site.fetcher)?.close();
      }
    }
  }

  private async inLane<Good extends { outcome: 'ok' }>(
    site: Site,
    attempt: (fetcher: () => Promise<Fetcher>) => Promise<Good | RenderFailed>,
  ): Promise<Good | RenderFailed> {
    if (site.refusals > MAX_WAITS && Date.now() < site.pausedUntil) return site.refusal!;
    while (Date.now() < site.pausedUntil) await sleep(site.pausedUntil - Date.now());
    const result = await attempt(() => (site.fetcher ??= this.openFetcher()));
    if (result.outcome === 'ok' || result.retryAfterSecs === undefined) site.refusals = 0;
    else {
      // Refusals of pages that were loading together count as one.
      if (Date.now() >= site.pausedUntil) site.refusals++;
      site.pausedUntil = Date.now() + result.retryAfterSecs * 1000;
      site.refusal = result;
    }
    return result;
  }
}
