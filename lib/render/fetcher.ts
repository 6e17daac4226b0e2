// Gets a page's HTML with no browser, under the rules that a render keeps.
import { contentTypeOf, EgressError, GuardedClient, isChallenge, readBody, type GetOptions } from '@/lib/egress';
import { staysSignedIn } from '@/lib/formats/sign-in';
import { urlKey, withoutCredentials } from '@/lib/formats/urls';
import { choicesIn } from '@/lib/render-request';
import type { Exchange, Failed } from '@/lib/snapshot';
import { RenderFailure } from './failure';
import { Hops } from './hops';
import { RENDER_LIMITS } from './limits';
import { faultInHead } from './live/answers';
import { keptHeaders } from './live/exchange';
import type { Fetched, Fetcher, FetcherOptions, RenderOptions } from './types';

const USER_AGENTS = {
  desktop: 'Mozilla/5.0 (compatible; Pagekin)',
  mobile: 'Mozilla/5.0 (Linux; Android 10; K) Mobile (compatible; Pagekin)',
};

export async function openFetcher(settings: FetcherOptions): Promise<Fetcher> {
  const client = await GuardedClient.open(settings);

  async function fetchPage(url: string, options: RenderOptions): Promise<Fetched | Failed> {
    const { credentials, signal, device = 'desktop' } = options;
    const chosen = { ...settings, ...choicesIn(options) };
    const { userAgent = USER_AGENTS[device], language, timeoutSecs = RENDER_LIMITS.timeoutSecs } = chosen;
    const hops = new Hops(options);
    const exchange: Exchange = { redirects: [], headers: {}, failures: [], unloaded: [] };
    const request: GetOptions = {
      ...{ userAgent, language, credentials, signal, timeoutSecs },
      headers: { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' },
      async beforeHop({ href }) {
        if (exchange.redirects.length === 0) await options.checkRobots?.(href);
        else if (urlKey(href) === urlKey(url)) hops.returned();
        else await hops.check(href);
      },
      onRedirect: ({ href }, status) => exchange.redirects.push({ url: withoutCredentials(href), status }),
      staysSignedIn: ({ href }, status) => staysSignedIn(url, href, status),
    };
    try {
      return await client.get(url, request, async (response, at) => {
        const strayed = hops.strayed();
        if (strayed) throw strayed;
        const { status: httpStatus } = response;
        const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
        const contentType = (await contentTypeOf(response)) || 'text/html';
        exchange.headers = keptHeaders(header);
        // A browser keeps the fragment across redirects.
        at.hash ||= new URL(url).hash;
        const finalUrl = withoutCredentials(at.href);
        const mimeType = contentType.split(';')[0].trim().toLowerCase();
        const fault = faultInHead(httpStatus, mimeType, header, RENDER_LIMITS.documentBytes);
        if (fault) throw fault.at(finalUrl, httpStatus);
        const bytes = await readBody(response, at, RENDER_LIMITS.documentBytes);
        const markup = { format: 'html', contentType, bytes } as const;
        return { outcome: 'ok', finalUrl, httpStatus, challenged: isChallenge(header), markup, exchange };
      });
    } catch (error) {
      if (error instanceof RenderFailure) return { ...(hops.strayed() ?? error).result, exchange };
      if (!(error instanceof EgressError)) throw error;
      const failed = hops.strayed()?.result ?? {
        outcome: error.fault,
        message: error.message,
        retryable: error.retryable,
      };
      return { ...failed, exchange };
    }
  }

  return { fetch: fetchPage, close: () => client.close() };
}
