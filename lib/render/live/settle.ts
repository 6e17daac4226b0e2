import { placeOf } from '@/lib/egress';
import { probe } from '../in-page/probe';
import type { PageState } from '../in-page/probe';
import type { Tab } from '../tab';
import { withDeadline } from '../waiting';
import type { LivePage } from './page';

/** How long a page with scripts must do nothing before it counts as done. */
const QUIET_MS = 150;
const STIR_MS = 40;
const POLL_MS = 40;
/** Each look forces a layout, so a page that is still loading is looked at seldom. */
const LOADING_POLL_MS = 500;

/**
 * Waits for as long as the page gives a reason to, up to a ceiling. Notes it if that is reached.
 * A page that is still as it was when it `rested` gets only a moment to show that it has been stirred.
 */
export async function settle(page: LivePage, rested?: PageState): Promise<PageState> {
  const { tab, traffic, limits, stop } = page;
  let start = performance.now();
  let changed = rested ? start - QUIET_MS + STIR_MS : start;
  let before = rested;
  for (;;) {
    stop.signal.throwIfAborted();
    const state = await tab.run(probe);
    traffic.giveUp(state.unread);
    const now = performance.now();
    if (before && (moved(before, state) || before.expectsMore)) changed = now;
    // One look shows no stillness, however long a busy page has kept it waiting.
    const stillMs = before ? now - changed : 0;
    before = state;
    if (state.elements > limits.elements || !hasReason(page, state, stillMs)) break;
    // A page without its styles is another page, so they are waited for far longer than anything else.
    const awaitsStyles = traffic.awaitsStyles();
    if (awaitsStyles && now < page.stylesBy) start = now;
    const heldUp =
      (awaitsStyles && now >= page.stylesBy) || (state.loading === 'loading' && now - start > limits.settleSecs * 1000);
    if (heldUp && now < page.measureBy && (await reloadWithoutStalled(page))) return settle(page);
    const ceilingSecs = state.empty && traffic.activeWithin(0) ? limits.spinnerSecs : limits.settleSecs;
    if (now - start > ceilingSecs * 1000 || now > page.measureBy) {
      page.notes.add('unsettled');
      break;
    }
    dropStalled(page);
    await pause(tab, state.loading === 'complete' ? POLL_MS : LOADING_POLL_MS);
  }
  traffic.forgive();
  return before;
}

function hasReason({ traffic, navigation, limits }: LivePage, state: PageState, stillMs: number): boolean {
  const quietMs = state.scripted ? QUIET_MS : 0;
  const workersBusy = traffic.workers.areBusy();
  const isUnfinished = state.loading === 'loading' || traffic.awaitsStyles();
  if (isUnfinished || state.expectsMore || navigation.refreshes || stillMs < quietMs) return true;
  const fetching = workersBusy || traffic.activeWithin(quietMs) || state.fontsLoading;
  const patient = stillMs < limits.patienceSecs * 1000;
  return state.empty ? fetching || patient : fetching && patient;
}

/** A carousel or a clock changes a few elements for ever, and no height. */
function moved(before: PageState, after: PageState): boolean {
  return before.height !== after.height || Math.abs(after.elements - before.elements) > 5 + before.elements / 100;
}

/** The parser would wait for ever on a script that never comes, and the rest of the page with it. */
function dropStalled({ traffic, navigation, proxy, limits }: LivePage): void {
  for (const url of traffic.stalled('Script', limits.stallSecs * 1000)) {
    if (placeOf(url) !== placeOf(navigation.url) && !traffic.needsHostOf(url)) proxy.drop(url);
  }
}

/** A host that the page needs cannot be dropped, and a request that is under way cannot be called off. */
async function reloadWithoutStalled(page: LivePage): Promise<boolean> {
  const { tab, traffic, navigation, limits, stop, blocked } = page;
  const stalled = (['Script', 'Stylesheet'] as const).flatMap((type) => traffic.stalled(type, limits.stallSecs * 1000));
  if (stalled.length === 0 || blocked.length > 0) return false;
  blocked.push(...stalled);
  const { revision } = navigation;
  await tab.session.send('Network.setBlockedURLs', { urls: blocked });
  await tab.session.send('Page.reload');
  while (navigation.revision === revision && !stop.signal.aborted) await pause(tab, POLL_MS);
  await arrive(page);
  return true;
}

/** Waits until the document has arrived, and then a moment for it to load. Only the deadline ends the first wait. */
export async function arrive({ tab, navigation, stop }: LivePage): Promise<void> {
  while (navigation.stage !== 'received' || !navigation.url) {
    stop.signal.throwIfAborted();
    await pause(tab, POLL_MS);
  }
  if (!navigation.loaded) await pause(tab, LOADING_POLL_MS);
}

/** Ends early at the page's load event. */
async function pause({ session }: Tab, ms: number): Promise<void> {
  let wake = (): void => {};
  await withDeadline(ms, new Promise<void>((resolve) => session.on('Page.loadEventFired', (wake = () => resolve()))));
  session.off('Page.loadEventFired', wake);
}
