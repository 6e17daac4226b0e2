import type { Credentials } from '@/lib/credentials';
import { RenderFailure } from '../failure';
import type { Visit } from '../job';
import { callSource } from '../tab';

/** Gives the tab its cookies and local storage. Headers are added to each request as it leaves. */
export async function signIn({ tab: { session }, credentials }: Visit): Promise<void> {
  if (!credentials) return;
  const { origin, cookies, localStorage } = credentials;
  const { protocol, port } = new URL(origin);
  const secure = protocol === 'https:';
  // With a URL and no domain, a cookie goes to that host alone. The URL's port is not read, so it is given apart.
  const binding = { url: origin, secure, sourcePort: Number(port) || (secure ? 443 : 80) };
  const bound = cookies.map(({ name, value, path, httpOnly }) => ({ name, value, path, httpOnly, ...binding }));
  await Promise.all([
    session.send('Network.setCookies', { cookies: bound }).catch(() => {
      throw new RenderFailure('error', `The browser refuses one of the cookies that were given for ${origin}.`);
    }),
    // A service worker's requests would leave without the headers.
    session.send('Network.setBypassServiceWorker', { bypass: true }),
    localStorage.length > 0 &&
      session.send('Page.addScriptToEvaluateOnNewDocument', {
        source: callSource(fillStorage, origin, localStorage),
        worldName: 'pagekin-access',
      }),
  ]);
}

/** Runs in every frame. What the page has since changed stays. */
function fillStorage(origin: string, entries: Credentials['localStorage']): void {
  if (location.origin !== origin) return;
  for (const { name, value } of entries) if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
}
