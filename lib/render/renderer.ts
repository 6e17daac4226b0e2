import { setMaxListeners } from 'node:events';
import { parseAllowList } from '@/lib/egress';
import { isUserError, messageOf, UserError } from '@/lib/errors';
import { siteOf } from '@/lib/formats/urls';
import { choicesIn, RenderChoices, variantOf } from '@/lib/render-request';
import { attempt } from './attempt';
import { BrowserLost, startCluster, type Slot } from './browser/cluster';
import { BrowserPool } from './browser/pool';
import { RenderFailure } from './failure';
import type { RenderJob } from './job';
import { RENDER_LIMITS, WHOLE_PAGE_LIMITS } from './limits';
import { ResourceCache } from './live/resource-cache';
import type { Renderer, RendererOptions, RenderOptions, RenderResult, RenderTarget } from './types';
import { unlessAborted } from './waiting';

const CANCELLED = new RenderFailure('cancelled', 'The render was cancelled.', { retryable: true });
/** Retryable, since the system may have killed both browsers. */
const KILLS_BROWSER = new RenderFailure(
  'crashed',
  'This page crashed the browser twice. The second time, it was the only page open.',
  { retryable: true },
);

export async function createRenderer(settings: RendererOptions): Promise<Renderer> {
  checkSettings(settings);
  const limits = { ...RENDER_LIMITS, ...settings.limits };
  const cache = new ResourceCache();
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
        const chosen = { ...settings, ...choicesIn(options) };
        const job: RenderJob = {
          ...options,
          signal: cancelled.signal,
          target,
          cache,
          sharingKey: sharingKeyOf(target, { ...options, ...chosen }),
          settings: chosen,
          limits: {
            ...limits,
            ...(options.wholePage && WHOLE_PAGE_LIMITS),
            timeoutSecs: chosen.timeoutSecs ?? limits.timeoutSecs,
          },
        };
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
          retryable: true,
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

function sharingKeyOf(target: RenderTarget, options: RenderOptions): string | undefined {
  if (target.kind !== 'live' || options.cacheScope === undefined || !URL.canParse(target.url)) return undefined;
  const { username, password } = new URL(target.url);
  if (options.credentials || username || password) return undefined;
  return `${options.cacheScope} ${variantOf(options)} ${siteOf(target.url)}`;
}

/** When a browser dies, any of its pages may be to blame. Each gets a browser to itself, so only the culprit fails. */
async function outliveBrowser(job: RenderJob, slot: Slot): Promise<RenderResult> {
  for (const alone of [false, true]) {
    try {
      return await attempt(job, slot, alone);
    } catch (error) {
      if (!(error instanceof BrowserLost)) throw error;
    }
  }
  throw KILLS_BROWSER;
}

function checkSettings(settings: RendererOptions): void {
  parseAllowList(settings.allowHosts);
  const { error } = RenderChoices.omit({ timeoutSecs: true }).safeParse(settings);
  if (error) throw new UserError('invalid', `The setting ${error.issues[0].path.join()} ${error.issues[0].message}.`);
}
