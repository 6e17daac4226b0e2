import { staysSignedIn } from '@/lib/formats/sign-in';
import { withoutCredentials } from '@/lib/formats/urls';
import type { Failed } from '@/lib/snapshot';
import { BrowserLost, type Slot } from './browser/cluster';
import { orKill } from './browser/launch';
import { RenderFailure } from './failure';
import { Hops } from './hops';
import type { RenderJob } from './job';
import { readBackAccess } from './live/sign-in';
import { visit } from './live/visit';
import { measure, type Loaded } from './measure';
import { takePictures } from './pictures';
import { replay } from './replay';
import type { Tab } from './tab';
import type { Rendered } from './types';
import { unlessAborted, withDeadline } from './waiting';

/** A page that has hung does not say what it has stored. */
const READ_BACK_MS = 5000;

/** Retryable, since a tab that the system killed looks the same as one that its page brought down. */
const CRASHED = new RenderFailure('crashed', 'The page’s tab crashed, most likely from using too much memory.', {
  retryable: true,
});

/** One try at a page, in a new tab. Throws a `RenderFailure`, or `BrowserLost`. */
export async function attempt(job: RenderJob, slot: Slot, alone: boolean): Promise<Rendered> {
  const { target, limits, signal } = job;
  signal.throwIfAborted();
  const lap = stopwatch();
  if (target.kind === 'saved') {
    const tab = await slot.open(job, alone);
    lap('open');
    const late = (): string => `The saved page took over ${limits.timeoutSecs} seconds to lay out.`;
    return supervise(job, tab, new AbortController(), late, async () =>
      capture(job, tab, await replay(tab, target, limits.heightPx), lap),
    );
  }

  if (!/^https?:\/\//i.test(target.url) || !URL.canParse(target.url)) {
    throw new RenderFailure('bad-url', 'Only http and https addresses can be rendered.');
  }
  await job.checkRobots?.(target.url);
  const tab = await slot.open(job, alone);
  lap('open');
  const stop = new AbortController();
  const page = { ...job, tab, proxy: tab.context.proxy!, hops: new Hops(job), stop };
  const given = job.credentials && { ...job.credentials };
  const keepTokens = async ({ finalUrl = target.url, httpStatus }: Partial<Rendered | Failed>): Promise<void> => {
    if (given && staysSignedIn(target.url, finalUrl, httpStatus))
      await withDeadline(READ_BACK_MS, readBackAccess(page, given));
  };
  const { run, whyLate, exchange } = visit(target.url, page);
  const rendered = await supervise(job, tab, stop, whyLate, () =>
    run((loaded) => capture(job, tab, loaded, lap)),
  ).catch(async (error: unknown) => {
    if (!(error instanceof RenderFailure)) throw error;
    const failed = (job.signal.aborted ? error : (page.hops.strayed() ?? error)).result;
    await keepTokens(failed).catch(() => {});
    throw new RenderFailure(failed.outcome, failed.message, { ...failed, exchange: exchange() });
  });
  await keepTokens(rendered);
  slot.markSuccess();
  return rendered;
}

/** Ends the work at once on a crash, a cancellation or the deadline, or when anything else aborts `stop`. */
async function supervise<T>(
  job: RenderJob,
  tab: Tab,
  stop: AbortController,
  whyLate: () => string,
  work: () => Promise<T>,
): Promise<T> {
  const timer = setTimeout(
    () => stop.abort(new RenderFailure('timeout', whyLate(), { retryable: true })),
    job.limits.timeoutSecs * 1000,
  );
  const lose = (): void => stop.abort(new BrowserLost());
  const { browser } = tab;
  browser.lost.addEventListener('abort', lose);
  tab.session.on('Inspector.targetCrashed', () => stop.abort(CRASHED));
  try {
    return await unlessAborted(job.signal, unlessAborted(stop.signal, work()));
  } catch (error) {
    // A dying browser takes its tabs down first, so ask whether it is still there.
    const suspect = !(error instanceof RenderFailure) || error.result.retryable;
    if (suspect && !job.signal.aborted && !(await orKill(browser, browser.connection.send('Browser.getVersion'))))
      throw new BrowserLost();
    throw error;
  } finally {
    stop.abort();
    clearTimeout(timer);
    browser.lost.removeEventListener('abort', lose);
  }
}

async function capture(job: RenderJob, tab: Tab, loaded: Loaded, lap: Stopwatch): Promise<Rendered> {
  lap('load');
  const { notes, ...converted } = await measure(tab, { ...loaded, url: withoutCredentials(loaded.url) }, job.limits);
  const { snapshot } = converted;
  const httpStatus = job.target.kind === 'live' ? loaded.status : undefined;
  lap('measure');
  const pictures = job.noPictures ? null : await takePictures(tab, converted, job.limits);
  if (pictures && pictures.shownHeight < snapshot.height) notes.push('screenshot-cut');
  return {
    outcome: 'ok',
    snapshot,
    finalUrl: loaded.finalUrl && withoutCredentials(loaded.finalUrl),
    pictures,
    notes,
    httpStatus,
    challenged: loaded.challenged,
    exchange: loaded.exchange,
    timings: lap('pictures'),
  };
}

type Stopwatch = (stage: string) => Rendered['timings'];

function stopwatch(): Stopwatch {
  const start = performance.now();
  const stages: Rendered['timings'] = {};
  let total = 0;
  return (stage) => {
    const spent = Math.round(performance.now() - start) - total;
    stages[stage] = (stages[stage] ?? 0) + spent;
    total += spent;
    return { ...stages, total };
  };
}
