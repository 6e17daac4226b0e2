// Loads and answers pages in this process, with no database.
import pLimit from 'p-limit';
import { AnswerThreads, PAGES_AHEAD } from '@/lib/answer/threads';
import type { Answered, Wanted } from '@/lib/answer/types';
import { credentialsOf, type Credentials } from '@/lib/credentials';
import { guardedFetch } from '@/lib/egress';
import type { Replay } from '@/lib/formats/saved/types';
import { TABLE_LIMITS } from '@/lib/formats/tables/limits';
import { siteOf, twinOrigins } from '@/lib/formats/urls';
import { egressSettings, type Network } from '@/lib/jobs/network';
import { loadPageToEnd, RETRY_AFTER_SECS, type PageRequest, type PageTools } from '@/lib/load/page';
import { PerKey } from '@/lib/load/per-key';
import { robotsChecker } from '@/lib/load/robots';
import { ledgerInProcess, SiteGate } from '@/lib/load/site-gate';
import type { Renderer } from '@/lib/render';
import { choicesIn, type RenderMode } from '@/lib/render-request';
import { openFetcher } from '@/lib/render/fetcher';
import type { NewBatch } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import type { Failed } from '@/lib/snapshot';
import { rendererOptions } from '@/workers/renderer-options';
import { commandLine } from './invocation';
import { findServing } from './serving';

/** It is told whether the page was rendered. */
export type WantedOf = (rendered: boolean) => Wanted;

/** The browser and the threads start when a page first needs them. */
export class Answerer {
  private readonly threads = new AnswerThreads('command');
  private readonly gate: SiteGate;
  private renderer: Promise<Renderer> | undefined;
  private credentials: Credentials | undefined;
  private readonly fetchers = new PerKey(
    () => ({}) as { opened?: ReturnType<typeof openFetcher> },
    async ({ opened }) => (await opened)?.close(),
  );
  /** A saved page is read only once it is its turn, so that waiting pages take no memory. */
  readonly markupSlots = pLimit(PAGES_AHEAD);
  private readonly browserSlots = pLimit(settings().concurrency + 1);

  private constructor(
    private readonly options: NewBatch,
    private readonly network: Network,
  ) {
    this.gate = new SiteGate(ledgerInProcess(settings().siteLanes), robotsChecker(egressSettings(network)));
  }

  static async open(options: NewBatch): Promise<Answerer> {
    const ownPorts = [(await findServing())?.port ?? []].flat();
    return new Answerer(options, { command: commandLine(), allowHosts: settings().allowHosts, ownPorts });
  }

  ofUrl(url: string, render: RenderMode, wantedOf: WantedOf): Promise<Answered | Failed> {
    const input = { url, credentials: async () => this.credentialsFor(url) };
    return this.fetchers.use(siteOf(url), (fetcher) => {
      const fetch: PageTools<Answered>['fetch'] = async (...asked) =>
        (await (fetcher.opened ??= openFetcher(egressSettings(this.network)))).fetch(...asked);
      return loadPageToEnd(input, this.requestOf(render, wantedOf), { ...this.toolsOf(wantedOf), fetch });
    });
  }

  ofSaved(open: () => Promise<Replay>, render: 'always' | 'never', wantedOf: WantedOf): Promise<Answered | Failed> {
    const slots = render === 'never' ? this.markupSlots : this.browserSlots;
    return slots(() => loadPageToEnd({ open }, this.requestOf(render, wantedOf), this.toolsOf(wantedOf)));
  }

  /** A list that the inputs name by its URL. */
  fetchTable(url: string): Promise<Uint8Array> {
    const credentials = this.credentialsFor(url);
    return guardedFetch(url, {
      ...egressSettings(this.network),
      credentials,
      maxBytes: TABLE_LIMITS.bytes,
      retryAfterSecs: RETRY_AFTER_SECS,
    });
  }

  toolsOf(wantedOf: WantedOf): PageTools<Answered> {
    return {
      gate: this.gate,
      render: async (...asked) => (await (this.renderer ??= this.startRenderer())).render(...asked),
      answer: (page) =>
        this.threads.answer(page, { ...wantedOf(page.rendered), timeoutSecs: this.options.timeoutSecs }),
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.renderer?.then((started) => started.close()), this.threads.close()]);
  }

  private requestOf(render: RenderMode, wantedOf: WantedOf): PageRequest {
    const { ignoreRobots, pasted } = this.options;
    const { content, records } = wantedOf(true);
    return {
      ...choicesIn(this.options),
      render,
      honourRobots: !ignoreRobots,
      once: pasted,
      noPictures: true,
      wholePage: Boolean(content ?? records),
      // A server that runs for days must see a site's changes.
      cacheScope: pasted ? undefined : 'command',
    };
  }

  /** Access is for the origin that it names, or else for the first that is asked for. */
  private credentialsFor(url: string): Credentials | undefined {
    const { access } = this.options;
    const given = (this.credentials ??= access && credentialsOf(access, access.origin ?? url));
    return given && twinOrigins(url).includes(given.origin) ? given : undefined;
  }

  private async startRenderer(): Promise<Renderer> {
    const [{ ensureBrowser }, { createRenderer }] = await Promise.all([
      import('./install-browser'),
      import('@/lib/render'),
    ]);
    await ensureBrowser();
    return createRenderer(rendererOptions(this.network, settings().concurrency));
  }
}
