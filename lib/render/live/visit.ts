import { isSignInAddress } from '@/lib/formats/sign-in';
import type { Exchange, Note } from '@/lib/snapshot';
import { installHooks } from '../in-page/hooks';
import { removeOverlays } from '../in-page/overlays';
import { pictureStates } from '../in-page/pictures';
import { hasDroppedRows, loadLazyImages, returnAndFreeze } from '../in-page/scroll';
import type { Visit } from '../job';
import type { Loaded } from '../measure';
import { callSource } from '../in-page/call';
import { withDeadline } from '../waiting';
import { declineConsent } from './consent';
import { ExchangeLog } from './exchange';
import { browserIdentityOf, nameServiceWorkers } from './identity';
import { interceptRequests } from './intercept';
import { Navigation } from './navigation';
import type { LivePage } from './page';
import { scrollThrough } from './scroll';
import { arrive, settle } from './settle';
import { applyAccess } from './sign-in';
import { Traffic } from './traffic';
import { watchPage } from './watch';

/** Of the time limit. After style sheets are given up, there must be time to load the page again without them. */
const SHARES = { waiting: 0.7, styles: 0.55 };

/** Loads a live page. `run` captures it once it has settled, and again should it then leave for another. */
export function visit(
  url: string,
  given: Visit,
): { run<T>(capture: (loaded: Loaded) => Promise<T>): Promise<T>; whyLate(): string; exchange(): Exchange } {
  const { tab, limits, stop } = given;
  const navigation = new Navigation(given);
  const after = (share: number): number => performance.now() + limits.timeoutSecs * 1000 * share;
  const deadlines = { measureBy: after(SHARES.waiting), stylesBy: after(SHARES.styles) };
  const page: LivePage = {
    ...given,
    ...deadlines,
    navigation,
    traffic: new Traffic(tab),
    exchange: new ExchangeLog(tab),
    notes: new Set(),
    blocked: [],
  };
  let waiting = true;

  return {
    async run(capture) {
      await prepareTab(page);
      // Its failures also arrive as network events, which say more.
      tab.session.send('Page.navigate', { url }).catch(() => undefined);
      watchPage(page, () => waiting).catch(() => undefined);
      for (;;) {
        waiting = true;
        await arrive(page);
        const { revision } = navigation;
        try {
          const loaded = await bringToRest(page);
          waiting = false;
          const captured = navigation.revision === revision && (await capture(loaded));
          if (captured && navigation.revision === revision) return captured;
        } catch (error) {
          if (stop.signal.aborted || !(await hasLeft(page, revision))) throw error;
        }
        page.notes.delete('unsettled');
      }
    },
    exchange: () => page.exchange.read(),
    whyLate() {
      const cause = {
        waiting: 'The site did not answer',
        receiving: 'The site did not finish sending the page',
        received: 'The page could not be measured',
      };
      return `${cause[navigation.stage]} within ${limits.timeoutSecs} seconds.`;
    },
  };
}

async function prepareTab(page: LivePage): Promise<void> {
  const { tab, settings } = page;
  const identity = browserIdentityOf(tab, settings);
  await Promise.all([
    tab.watchNetwork(),
    page.traffic.workers.attach(identity),
    tab.session.send('Emulation.setUserAgentOverride', identity),
    tab.session.send('Page.addScriptToEvaluateOnNewDocument', { source: callSource(installHooks) }),
    nameServiceWorkers(tab, identity),
    applyAccess(page),
    interceptRequests(page),
  ]);
}

/** A page without scripts can do nothing more once it has loaded, so only its lazy images are waited for. */
async function bringToRest(page: LivePage): Promise<Loaded> {
  const { tab, navigation, traffic, limits, notes } = page;
  let state = await settle(page);
  const strayed = page.hops.strayed();
  if (strayed) throw strayed;
  let maxHeight = limits.heightPx;
  if (state.scripted && state.elements <= limits.elements) {
    // Before scrolling, which a dialog may lock.
    const declined: Note[] = (await declineConsent(tab, navigation.url)) ? ['consent-removed'] : [];
    const removed = [...declined, ...(await tab.run(removeOverlays, false))];
    for (const note of removed) notes.add(note);
    if (removed.length > 0) state = await settle(page);
    navigation.ignoresAddress = true;
    maxHeight = await scrollThrough(page, state);
  }
  await withDeadline(limits.patienceSecs * 1000, tab.run(loadLazyImages, limits.screenshotHeightPx));
  if (state.scripted) {
    const [, dropped] = await Promise.all([tab.run(returnAndFreeze), tab.run(hasDroppedRows)]);
    if (dropped) notes.add('rows-missing');
  }
  const missing: Note[] = traffic.stylesFailed ? ['styles-missing'] : [];
  return {
    url: navigation.url,
    // An app that finds its user signed out only rewrites its address.
    finalUrl: isSignInAddress(navigation.url) ? navigation.url : navigation.arrivedAt,
    status: navigation.status,
    challenged: navigation.challenged,
    scriptsOff: false,
    maxHeight,
    notes: [...notes, ...missing],
    exchange: page.exchange.read(await tab.run(pictureStates)),
  };
}

/** A command can fail on a navigation that has not been reported yet. */
async function hasLeft({ tab, navigation }: LivePage, revision: number): Promise<boolean> {
  await tab.session.send('Page.getFrameTree').catch(() => undefined);
  return navigation.revision !== revision;
}
