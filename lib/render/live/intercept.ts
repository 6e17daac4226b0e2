// Looks at requests before they leave: to add a site's headers, keep a crawl from doing harm, and spare the network.
import type { Protocol } from 'puppeteer';
import { reaches, type Credentials } from '@/lib/credentials';
import { urlKey } from '@/lib/formats/urls';
import type { LivePage } from './page';
import { CACHED_TYPES, isCacheable } from './resource-cache';
import { isTracker } from './trackers';

type Request = Protocol.Network.Request;
type Paused = Protocol.Fetch.RequestPausedEvent;

/** Each step of a redirect is paused anew, and a header that was added to one step is not carried to the next. */
export async function interceptRequests(page: LivePage): Promise<void> {
  const { tab, stop, target, credentials, stayOn, hops, navigation, traffic, cache, sharingKey = '' } = page;
  const { session } = tab;
  const asked = urlKey(target.url!);
  const isCaching = sharingKey !== '' && cache.admits(sharingKey);

  // A paused response shows all its headers but Set-Cookie.
  const setNoCookie = new Set<string>();
  session.on('Network.responseReceivedExtraInfo', ({ requestId, headers }) => {
    if (!Object.keys(headers).some((name) => /^set-cookie$/i.test(name))) setNoCookie.add(requestId);
  });

  async function onRequest(paused: Paused): Promise<void> {
    const { requestId, request, resourceType, frameId } = paused;
    if (resourceType === 'Document' && /^https?:/.test(request.url)) {
      const isTop = frameId === tab.id;
      const isAsked = request.method === 'GET' && urlKey(request.url) === asked;
      if (isTop && isAsked) hops.returned();
      else if (isTop) await hops.check(request.url, request.method).catch((error: unknown) => stop.abort(error));
      if (stop.signal.aborted || (!isTop && !isAsked && hops.harmOf(request.url, request.method)))
        return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    }
    if (resourceType === 'Script' && isTracker(request.url, navigation.url || target.url!))
      return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    const interceptResponse = isCaching && isCacheable(paused);
    const cached = interceptResponse && cache.find(sharingKey, paused);
    if (cached) return session.send('Fetch.fulfillRequest', { requestId, ...cached });
    const headers = credentials && headersOf(request, credentials);
    return session.send('Fetch.continueRequest', { requestId, headers, interceptResponse });
  }

  async function onResponse(paused: Paused): Promise<void> {
    const { requestId, networkId } = paused;
    traffic.answered(networkId);
    const readBody = async (): Promise<string | null> => {
      const { body, base64Encoded } = await session.send('Fetch.getResponseBody', { requestId });
      if (!setNoCookie.has(networkId!)) return null;
      return base64Encoded ? body : Buffer.from(body).toString('base64');
    };
    // Whatever keeps it out of the cache, the page gets it as it came.
    if (isCacheable(paused)) await cache.offer(sharingKey, paused, readBody).catch(() => undefined);
    await session.send('Fetch.continueRequest', { requestId });
  }

  session.on('Fetch.requestPaused', (paused) => {
    const isResponse = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    // When this fails, the request or the tab is gone.
    (isResponse ? onResponse(paused) : onRequest(paused)).catch(() => undefined);
  });
  const types = [
    ...(isCaching ? CACHED_TYPES : (['Script'] as const)),
    ...(stayOn || page.checkRobots ? (['Document'] as const) : []),
  ];
  await session.send('Fetch.enable', {
    patterns: credentials ? [{}] : types.map((resourceType) => ({ resourceType })),
  });
}

function headersOf(request: Request, credentials: Credentials): Protocol.Fetch.HeaderEntry[] | undefined {
  const { headers } = credentials;
  if (!reaches(credentials, request.url) || Object.keys(headers).length === 0) return undefined;
  const own = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]));
  const sent = { ...own, ...headers };
  // As in a browser, a password does not replace the token that a page's script sends.
  if (own.authorization && sent.authorization.startsWith('Basic ')) sent.authorization = own.authorization;
  return Object.entries(sent).map(([name, value]) => ({ name, value }));
}
