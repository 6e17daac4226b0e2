// The one place that loads a page, and that chooses between its markup and the browser.
import type { Answered, LoadedPage } from '@/lib/answer/types';
import { isSession, type Credentials } from '@/lib/credentials';
import { isUserError, type ErrorKind } from '@/lib/errors';
import type { Replay } from '@/lib/formats/saved/types';
import { withoutCredentials } from '@/lib/formats/urls';
import type { RenderMode, RenderRequest } from '@/lib/render-request';
import type { Fetched, Fetcher, Rendered, Renderer, RenderOptions } from '@/lib/render/types';
import type { Failed } from '@/lib/snapshot';
import { MAX_WAITS, type Paused, type SiteGate } from './site-gate';

export const RETRY_AFTER_SECS = [2, 10];
/** Sites turn away other clients with these, and let browsers in. */
const REFUSALS = [400, 403, 405, 406, 412, 426];
/** A browser runs a site's checks, finds missing certificates, and keeps cookies across hosts. */
const BROWSER_MAY_PASS = ['blocked', 'blank', 'certificate', 'redirect-loop'];

/** A live page with its access, or a saved one. Each is read only when it is needed, and may throw a `UserError`. */
export type PageInput = { url: string; credentials(): Promise<Credentials | undefined> } | { open(): Promise<Replay> };

/** `tries` counts attempts that ended in a retryable fault, and `waits` those that the site put off. */
export interface Tries {
  tries?: number;
  waits?: number;
  /** It is in the site's first lane, as all pages must be whose access `rotates`. */
  oneLane?: boolean;
}

export interface PageRequest extends RenderRequest, Tries, Pick<RenderOptions, 'cacheScope' | 'signal'> {
  /** A person waits for this page. So it ignores its site's pause, and is not tried again. */
  once?: boolean;
}

/** A caller that reads only saved pages' markup needs none of the first three. */
export interface PageTools<Good> {
  gate?: SiteGate;
  fetch?: Fetcher['fetch'];
  render?: Renderer['render'];
  /** `answerPage`, wherever it runs and with whatever the caller wants. A render also gives its pictures. */
  answer(page: LoadedPage, render?: Rendered): Promise<Good | Failed>;
}

/** The page is to be loaded again: after a wait, or in the browser. */
export interface Later {
  outcome: 'later';
  delaySecs: number;
  /** Why it waits. */
  message: string | null;
  /** What changes in its request. */
  next: Required<Tries> & { render: RenderMode };
}

/** Makes one attempt. The caller queues a page that is for `later`, or calls `loadPageToEnd`. */
export async function loadPage<Good extends Answered>(
  input: PageInput,
  request: PageRequest,
  tools: PageTools<Good>,
): Promise<Good | Failed | Later> {
  const { render = 'always', once, tries = 0, waits = 0, oneLane = false } = request;
  const loaded = await load(input, request, tools);
  const later = (delaySecs: number, message: string | null, next: Partial<Later['next']> = {}): Later => ({
    outcome: 'later',
    delaySecs,
    message,
    next: { render, tries, waits, oneLane, ...next },
  });
  if (loaded.outcome === 'paused')
    return later(loaded.secsLeft, loaded.message, { oneLane: loaded.oneLane ?? oneLane });

  const result = loaded.outcome === 'ok' ? await answer(loaded, tools) : loaded;
  if (render === 'auto' && browserMayHelp(result, request))
    return later(0, null, { render: 'always', tries: 0, waits: 0 });
  if (result.outcome === 'ok' || once) return result;
  // Waiting because a site asked for it uses up no retry.
  if (result.retryAfterSecs !== undefined)
    return waits < MAX_WAITS ? later(result.retryAfterSecs, result.message, { waits: waits + 1 }) : result;
  // A page beside it may have used up its token, and been given the next.
  const mayHaveLostRace = result.outcome === 'sign-in' && loaded.outcome === 'ok' && loaded.hasSession && tries === 0;
  const mayPass = mayHaveLostRace || (result.retryable && tries < RETRY_AFTER_SECS.length);
  return mayPass ? later(RETRY_AFTER_SECS[tries], result.message, { tries: tries + 1 }) : result;
}

/** For a caller with no queue, which waits here. */
export async function loadPageToEnd<Good extends Answered>(
  input: PageInput,
  request: PageRequest,
  tools: PageTools<Good>,
): Promise<Good | Failed> {
  for (let current = request; ;) {
    const result = await loadPage(input, current, tools);
    if (result.outcome !== 'later') return result;
    await new Promise((wake) => setTimeout(wake, result.delaySecs * 1000));
    current = { ...current, ...result.next };
  }
}

type Arrived = (Rendered | Fetched) & Partial<Pick<LoadedPage, 'url' | 'hasSession'>>;

async function load(
  input: PageInput,
  { render: mode = 'always', once, ...request }: PageRequest,
  { gate, fetch, render }: PageTools<unknown>,
): Promise<Arrived | Failed | Paused> {
  if ('url' in input) {
    const { url } = input;
    const credentials = await input.credentials().catch(asFailure('sign-in', ['unauthenticated']));
    if (credentials && 'outcome' in credentials) return credentials;
    const result = await gate!.pass<Rendered | Fetched>(url, { ...request, credentials, waits: !once }, (options) =>
      mode === 'always' ? render!({ kind: 'live', url }, options) : fetch!(url, options),
    );
    return result.outcome === 'ok' ? { ...result, url, hasSession: isSession(credentials) } : result;
  }
  const saved = await input.open().catch(asFailure('bad-file', ['invalid', 'too-large', 'not-found']));
  if ('outcome' in saved) return saved;
  if (mode === 'always') return render!({ ...saved, kind: 'saved' }, request);
  const { format, contentType, bytes, url } = saved;
  return { outcome: 'ok', markup: { format, contentType, bytes }, finalUrl: withoutCredentials(url ?? '') };
}

function answer<Good>(arrived: Arrived, tools: PageTools<Good>): Promise<Good | Failed> {
  const { url = null, httpStatus, challenged, hasSession } = arrived;
  const response = { url, httpStatus, challenged, hasSession };
  if ('markup' in arrived)
    return tools.answer({
      ...response,
      rendered: false,
      markup: arrived.markup,
      finalUrl: arrived.finalUrl,
      notes: [],
    });
  const { snapshot, finalUrl = snapshot.url, notes } = arrived;
  return tools.answer({ ...response, rendered: true, snapshot, finalUrl, notes }, arrived);
}

/** An error of any other kind, such as a full disk, is no fault of the page's. */
function asFailure(outcome: Failed['outcome'], kinds: ErrorKind[]): (error: unknown) => Failed {
  return (error) => {
    if (!isUserError(error) || !kinds.includes(error.kind)) throw error;
    return { outcome, message: error.message, retryable: false };
  };
}

function browserMayHelp(result: Answered | Failed, { sample }: PageRequest): boolean {
  if (result.outcome === 'ok') return sample ? result.answer.notes.includes('built-by-script') : result.weak;
  const isRefusal = result.outcome === 'http-error' && REFUSALS.includes(result.httpStatus!);
  return isRefusal || BROWSER_MAY_PASS.includes(result.outcome);
}
