// The manners that every request for a page keeps: robots.txt, a few requests at once to a site, and its pauses heeded.
import pLimit from 'p-limit';
import { siteOf } from '@/lib/formats/urls';
import type { RenderOptions } from '@/lib/render/types';
import type { Failed } from '@/lib/snapshot';
import { PerKey } from './per-key';
import type { RobotsChecker } from './robots';

/** How often a site may put one page off, or all its pages in a row, before they count as failed. */
export const MAX_WAITS = 8;

/** A site's last request for a pause, which may be over. */
export interface SitePause {
  secsLeft: number;
  /** How many times in a row it has asked, with no page served between. */
  refusals: number;
  message: string;
}

/** Where a gate keeps what it knows of sites: in the process for a command, and in the database for the farm. */
export interface SiteLedger {
  /** Runs `request` once few enough of the site's other requests are open. */
  inTurn<T>(site: string, request: () => Promise<T>, oneLane?: boolean): Promise<T>;
  pauseOf(site: string): SitePause | undefined;
  /** Refusals of pages that were loading together count as one. */
  pause(site: string, secs: number, message: string): Promise<void>;
  /** The site has served a page, so its refusals are no longer in a row. A pause that is not over stays. */
  forgive(site: string): Promise<void>;
}

/** The site was not asked, because it has asked for a pause, or because its pages are to go in `oneLane`. */
export interface Paused extends SitePause {
  outcome: 'paused';
  oneLane?: true;
}

const ONE_AT_A_TIME: Paused = {
  outcome: 'paused',
  oneLane: true,
  secsLeft: 0,
  refusals: 0,
  message: 'The site keeps replacing its session’s token, so its pages load one at a time.',
};

export class SiteGate {
  constructor(
    private readonly ledger: SiteLedger,
    private readonly checkRobots: RobotsChecker,
  ) {}

  /** Lets `request` ask the site for a page. Only a page that `waits` is held back by the site's pause. */
  pass<Good extends { outcome: 'ok' }>(
    url: string,
    { honourRobots, waits, oneLane, ...options }: RenderOptions & { waits: boolean; oneLane?: boolean },
    request: (options: RenderOptions) => Promise<Good | Failed>,
  ): Promise<Good | Failed | Paused> {
    const { ledger } = this;
    const site = siteOf(url);
    const checkRobots = honourRobots ? (hop: string) => this.checkRobots(hop, options) : undefined;
    return ledger.inTurn(
      site,
      async () => {
        const pause = ledger.pauseOf(site);
        if (waits && pause && pause.secsLeft > 0)
          return pause.refusals > MAX_WAITS ? gaveUpOn(site, pause) : { outcome: 'paused', ...pause };
        if (waits && !oneLane && options.credentials?.rotates) return ONE_AT_A_TIME;
        const result = await request({ ...options, checkRobots });
        if (result.outcome !== 'ok' && result.retryAfterSecs !== undefined)
          await ledger.pause(site, result.retryAfterSecs, result.message);
        else if (pause) await ledger.forgive(site);
        return result;
      },
      oneLane,
    );
  }
}

/** A site that only ever refuses would otherwise keep a long list waiting for days. */
function gaveUpOn(site: string, { refusals, message }: SitePause): Failed {
  const reason = `${site} turned down ${refusals} requests in a row, so this page was not requested.`;
  return { outcome: 'rate-limited', message: `${reason} ${message}`, retryable: false };
}

export function ledgerInProcess(requestsAtOnce: number): SiteLedger {
  const limits = new PerKey(() => pLimit(requestsAtOnce));
  const firstLanes = new PerKey(() => pLimit(1));
  const pauses = new Map<string, Omit<SitePause, 'secsLeft'> & { until: number }>();
  return {
    inTurn: (site, request, oneLane) => (oneLane ? firstLanes : limits).use(site, (limit) => limit(request)),
    pauseOf(site) {
      const pause = pauses.get(site);
      return pause && { ...pause, secsLeft: (pause.until - Date.now()) / 1000 };
    },
    async pause(site, secs, message) {
      const { until = 0, refusals = 0 } = pauses.get(site) ?? {};
      const now = Date.now();
      pauses.set(site, {
        until: Math.max(until, now + secs * 1000),
        refusals: refusals + Number(until <= now),
        message,
      });
    },
    async forgive(site) {
      if ((pauses.get(site)?.until ?? 0) <= Date.now()) pauses.delete(site);
    },
  };
}
