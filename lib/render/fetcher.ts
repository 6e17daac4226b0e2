// Gets a page's HTML with no browser, under the rules that a render keeps.
import { EgressError, GuardedClient, isChallenge, readBody } from '@/lib/egress';
import { withoutCredentials } from '@/lib/formats/urls';
import { choicesIn } from '@/lib/render-request';
import { RenderFailure } from './failure';
import { RENDER_LIMITS } from './limits';
import { botCheck, faultInHead, httpError } from './live/answers';
import { robotsChecker } from './live/robots';
import type { Fetched, Fetcher, FetcherOptions, RenderFailed, RenderOptions } from './types';

const USER_AGENTS = {
  desktop: 'Mozilla/5.0 (compatible; Pagekin)',
  mobile: 'Mozilla/5.0 (Linux; Android 10; K) Mobile (compatible; Pagekin)',
};

/** Gives a function that opens a fetcher. All that it opens share what they know of robots.txt. */
export function fetcherOpener(settings: FetcherOptions): () => Promise<Fetcher> {
  const checkRobots = robotsChecker();

  async function fetchPage(
    client: GuardedClient,
    url: string,
    options: RenderOptions,
  ): Promise<Fetched | RenderFailed> {
    const { credentials, signal, honourRobots, device = 'desktop' } = options;
    const chosen = { ...settings, ...choicesIn(options), credentials };
    const { userAgent = USER_AGENTS[device], language = 'en-US,en', timeoutSecs = RENDER_LIMITS.timeoutSecs } = chosen;
    const headers = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8', 'accept-language': language };
    const beforeHop = honourRobots ? ({ href }: URL) => checkRobots(href, chosen) : undefined;
    try {
      return await client.get(
        url,
        { userAgent, headers, credentials, signal, timeoutSecs, beforeHop },
        async (response, at) => {
          const { status: httpStatus } = response;
          const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
          const contentType = header('content-type') || 'text/html';
          // A browser keeps the fragment across redirects.
          at.hash ||= new URL(url).hash;
          const finalUrl = withoutCredentials(at.href);
          const mimeType = contentType.split(';')[0].trim().toLowerCase();
          const fault = isChallenge(header)
            ? botCheck()
            : faultInHead(httpStatus, mimeType, header, RENDER_LIMITS.documentBytes);
          if (fault) throw fault.at(finalUrl, httpStatus);
          const bytes = await readBody(response, at, RENDER_LIMITS.documentBytes);
          const failure = httpStatus >= 400 ? httpError(httpStatus).at(finalUrl, httpStatus).result : undefined;
          return { outcome: 'ok', finalUrl, httpStatus, failure, page: { format: 'html', contentType, bytes } };
        },
      );
    } catch (error) {
      if (error instanceof RenderFailure) return error.result;
      if (!(error instanceof EgressError)) throw error;
      return { outcome: error.fault, message: error.message, retryable: error.retryable };
    }
  }

  return async () => {
    const client = await GuardedClient.open(settings);
    return { fetch: (url, options) => fetchPage(client, url, options), close: () => client.close() };
  };
}
