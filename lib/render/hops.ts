import { isSignInAddress } from '@/lib/formats/sign-in';
import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { siteOf } from '@/lib/formats/urls';
import { RenderFailure } from './failure';
import type { RenderOptions } from './types';

/**
 * Rules on where one page's redirects lead, in the browser or without it. A crawled page may pass through another
 * site, as for single sign-on, but must end on its own.
 */
export class Hops {
  /** Where the page is, while that is on another site. */
  private away: string | null = null;

  constructor(private readonly options: Pick<RenderOptions, 'stayOn' | 'credentials' | 'checkRobots'>) {}

  /** Throws for a step that is not to be taken. */
  async check(url: string, method: string = 'GET'): Promise<void> {
    const { stayOn, checkRobots } = this.options;
    const wasAway = this.away !== null;
    this.away = stayOn && siteOf(url) !== siteOf(stayOn) ? url : null;
    // Sign-on passes its tokens in queries and forms, which elsewhere are signs of harm. But no other site may post as the user.
    const mayPost = this.away || !this.options.credentials;
    const harm =
      wasAway || this.away ? this.harmOf(withoutTokens(url), mayPost ? 'GET' : method) : this.harmOf(url, method);
    if (harm) throw new RenderFailure('not-followed', `This page ${harm}.`).at(url);
    const isSignOn = this.away && (isSignInAddress(url) || new URL(url).search.includes(new URL(stayOn!).hostname));
    if (!isSignOn) await checkRobots?.(url);
  }

  /** The page is at the address that was asked for, which needs no check. */
  returned(): void {
    this.away = null;
  }

  /** Why a crawl must not load this address in a page or a frame. */
  harmOf(url: string, method: string): string | null {
    if (!this.options.stayOn) return null;
    if (method !== 'GET') return 'submits a form by itself, which a crawl never does';
    if (signsOut(url)) return 'redirects to an address that signs out';
    const changes = changesSomething(url, '', this.options.credentials !== undefined);
    return changes ? 'redirects to an address that may change something' : null;
  }

  /** Given if the page has ended on another site, whatever that site answered. */
  strayed(): RenderFailure | null {
    const { away } = this;
    return away
      ? new RenderFailure('not-followed', `This page redirects to another site, ${new URL(away).host}.`).at(away)
      : null;
  }
}

function withoutTokens(url: string): string {
  const bare = new URL(url);
  for (const name of [...bare.searchParams.keys()])
    if (/nonce|token|[cx]srf/i.test(name)) bare.searchParams.delete(name);
  return bare.href;
}
