import { cookiesFor, originsReached, renewCredentials } from '@/lib/credentials';
import { RenderFailure } from '../failure';
import { callSource } from '../in-page/call';
import { fillStorage, readStorage } from '../in-page/storage';
import type { Visit } from '../job';

/** Gives the tab its cookies and storage. Headers are added to each request as it leaves. */
export async function applyAccess({ tab: { session }, credentials }: Visit): Promise<void> {
  if (!credentials) return;
  const { origin, localStorage, indexedDB = [] } = credentials;
  const origins = originsReached(origin);
  const bound = origins.flatMap((reached) => {
    const { host, port, protocol } = new URL(reached);
    // With a URL and no domain, a cookie goes to that host alone. The URL's port is not read, so it is given apart.
    const sourcePort = Number(port) || (protocol === 'https:' ? 443 : 80);
    return cookiesFor(credentials, reached).map(({ name, value, path, httpOnly, secure }) => {
      // An https URL makes the cookie Secure, after which a site on http could not renew it.
      const url = `${secure || origin.startsWith('https:') ? 'https' : 'http'}://${host}`;
      return { name, value, path, httpOnly, url, sourcePort, secure: url.startsWith('https:') };
    });
  });
  await Promise.all([
    session.send('Network.setCookies', { cookies: bound }).catch(() => {
      throw new RenderFailure('error', `The browser refuses one of the cookies that were given for ${origin}.`);
    }),
    // A service worker's requests would leave without the headers.
    session.send('Network.setBypassServiceWorker', { bypass: true }),
    localStorage.length + indexedDB.length > 0 &&
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: callSource(fillStorage, origins, localStorage, indexedDB),
        worldName: 'pagekin-access',
      }),
  ]);
}

/** Takes over the tokens that the site has replaced. `given` is the access as the tab got it. */
export async function readBackAccess({ tab, credentials }: Visit, given: Visit['credentials']): Promise<void> {
  if (!credentials || !given) return;
  const origins = originsReached(given.origin);
  const urls = origins.flatMap((origin) => [...new Set(given.cookies.map(({ path }) => origin + path))]);
  const [{ cookies }, localStorage] = await Promise.all([
    tab.session.send('Network.getCookies', { urls }),
    given.localStorage.length > 0 ? tab.run(readStorage, origins).catch(() => []) : [],
  ]);
  await renewCredentials(credentials, { cookies, localStorage }, given);
}
