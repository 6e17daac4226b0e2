import { setMaxListeners } from 'node:events';
import { parseAllowList } from '@/lib/egress';
import { isUserError, messageOf, UserError } from '@/lib/errors';
import { BrowserLost, startCluster } from './browser/cluster';
import type { Slot } from './browser/cluster';
import { BrowserPool } from './browser/pool';
import { RenderFailure } from './failure';
import { attempt } from './job';
import type { Job } from './job';
import { RENDER_LIMITS } from './limits';
import { robotsChecker } from './live/robots';
import type { Renderer, RendererOptions, RenderResult } from './types';
import { unlessAborted } from './waiting';

const CANCELLED = new RenderFailure('cancelled', 'The render was cancelled.', { passing: true });
const KILLS_BROWSER = new RenderFailure(
  'crashed',
  'The browser died twice on this page, once with no other page open.',
);

export async function createRenderer(settings: RendererOptions): Promise<Renderer> {
  checkSettings(settings);
  const limits = {
    ...RENDER_LIMITS,
    ...settings.limits,
    timeoutSecs: settings.timeoutSecs ?? RENDER_LIMITS.timeoutSecs,
  };
  const checkRobots = robotsChecker(settings);
  const slots = await startCluster(new BrowserPool(settings, limits), settings.concurrency);
  const closing = new AbortController();

  return {
    async render(target, options = {}) {
      const cancelled = new AbortController();
      const cancel = (): void => cancelled.abort(CANCELLED);
      const sources = [closing.signal, options.signal ?? []].flat();
      setMaxListeners(0, ...sources);
      for (const source of sources) source.addEventListener('abort', cancel);
      try {
        if (sources.some(({ aborted }) => aborted)) throw CANCELLED;
        const job: Job = { ...options, signal: cancelled.signal, target, settings, limits, checkRobots };
        return await unlessAborted(
          job.signal,
          slots.run((slot) => outliveBrowser(job, slot)),
        );
      } catch (error) {
        if (error instanceof RenderFailure) return error.result;
        if (isUserError(error)) throw error;
        return {
          outcome: 'error',
          message: `The page could not be measured: ${messageOf(error).split('\n')[0]}`,
          passing: true,
        };
      } finally {
        for (const source of sources) source.removeEventListener('abort', cancel);
      }
    },
    async close() {
      closing.abort();
      await slots.close();
    },
  };
}

/** When a browser dies, any of its pages may be to blame. Each gets a browser to itself, so only the culprit fails. */
async function outliveBrowser(job: Job, slot: Slot): Promise<RenderResult> {
  for (const alone of [false, true]) {
    try {
      return await attempt(job, slot, alone);
    } catch (error) {
      if (!(error instanceof BrowserLost)) throw error;
    }
  }
  throw KILLS_BROWSER;
}

function checkSettings({ allowHosts, language, userAgent }: RendererOptions): void {
  parseAllowList(allowHosts);
  if (language !== undefined && !/^[a-z]{2,3}(-[a-z\d]{2,8})*(, ?[a-z]{2,3}(-[a-z\d]{2,8})*)*$/i.test(language)) {
    throw new UserError(
      'invalid',
      `“${language}” is not a language. Write a code such as de or en-GB, or several with commas.`,
    );
  }
  if (userAgent !== undefined && !/^[ -~]+$/.test(userAgent)) {
    throw new UserError('invalid', 'The user agent must be one line of ASCII text.');
  }
}
