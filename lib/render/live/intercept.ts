// Looks at requests before they leave, to add a site's headers and to keep a crawl from doing harm.
import type { Protocol } from 'puppeteer';
import type { Credentials } from '@/lib/credentials';
import { changesSomething, signsOut } from '@/lib/formats/unsafe-links';
import { siteOf, urlKey } from '@/lib/formats/urls';
import { RenderFailure } from '../failure';
import type { Visit } from '../job';

type Request = Protocol.Network.Request;

/** Each step of a redirect is paused anew, and a header that was added to one step is not carried to the next. */
export async function interceptRequests({ tab, stop, target, credentials, stayOn }: Visit): Promise<void> {
  if (!credentials && !stayOn) return;
  const { session } = tab;
  const asked = urlKey(target.url!);

  function answer({ requestId, request, resourceType, frameId }: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    const movesOn = resourceType === 'Document' && (request.method !== 'GET' || urlKey(request.url) !== asked);
    const isTop = frameId === tab.id;
    const harm = stayOn && movesOn ? harmOf(request, isTop ? stayOn : null, credentials !== undefined) : null;
    if (harm && isTop) stop.abort(new RenderFailure('not-followed', `This page ${harm}.`).at(request.url));
    if (harm || (credentials && leaksCookie(request, credentials)))
      return session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    return session.send('Fetch.continueRequest', {
      requestId,
      headers: credentials && headersOf(request, credentials),
    });
  }

  // When this fails, the request or the tab is gone.
  session.on('Fetch.requestPaused', (event) => void answer(event).catch(() => undefined));
  await session.send('Fetch.enable', { patterns: [credentials ? {} : { resourceType: 'Document' }] });
}

/** Frames may show other sites, so `site` is null for one. */
function harmOf({ url, method }: Request, site: string | null, signedIn: boolean): string | null {
  if (method !== 'GET') return 'submits a form by itself, which a crawl never does';
  if (signsOut(url)) return 'redirects to an address that signs out';
  if (site && siteOf(url) !== siteOf(site)) return `redirects to another site, ${new URL(url).host}`;
  return changesSomething(url, '', signedIn) ? 'redirects to an address that may change something' : null;
}

function headersOf(request: Request, { origin, headers }: Credentials): Protocol.Fetch.HeaderEntry[] | undefined {
  if (new URL(request.url).origin !== origin || Object.keys(headers).length === 0) return undefined;
  const kept = Object.entries(request.headers).filter(([name]) => !Object.hasOwn(headers, name.toLowerCase()));
  return [...kept, ...Object.entries(headers)].map(([name, value]) => ({ name, value }));
}

/** The browser keeps cookies to their port. This holds too where a site sets one of them again for its whole domain. */
function leaksCookie({ url, headers }: Request, { origin, cookies }: Credentials): boolean {
  const sent = headers.Cookie?.split('; ') ?? [];
  return new URL(url).origin !== origin && cookies.some(({ name, value }) => sent.includes(`${name}=${value}`));
}
