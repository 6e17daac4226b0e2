import type { Credentials } from '@/lib/credentials';
import type { GuardOptions } from '@/lib/egress/guard';
import type { PageBytes, Replay } from '@/lib/formats/saved/types';
import type { RenderChoices, RenderRequest } from '@/lib/render-request';
import type { Exchange, Failed, Note, Snapshot } from '@/lib/snapshot';
import type { RenderLimits } from './limits';

export type RenderTarget = { kind: 'live'; url: string } | ({ kind: 'saved' } & Replay);

/** Its choices hold for every page whose request makes none. A capture must know its device, so that is no such choice. */
export interface RendererOptions extends GuardOptions, Omit<RenderChoices, 'device'> {
  /** How many pages may render at once. Further calls wait their turn. */
  concurrency: number;
  /** The browser's executable; found in the usual places when not given. */
  browserPath?: string;
  /** Run without Chromium's sandbox, for systems that forbid it. Root always runs without. */
  noSandbox?: boolean;
  /** In place of those in `RENDER_LIMITS`. */
  limits?: Partial<Omit<RenderLimits, 'timeoutSecs' | 'scriptHeapMiB' | 'widthPx'>>;
}

export interface RenderOptions extends RenderRequest {
  signal?: AbortSignal;
  credentials?: Credentials;
  /** Called with the URL, and with each that it redirects to, before it is asked for. It throws to refuse one. */
  checkRobots?(url: string): Promise<void>;
  /** Pages that are already rendering yield the processor to this one. */
  urgent?: boolean;
  /** Pages with the same scope may share what they fetch of a site without credentials. With none, all is fetched anew. */
  cacheScope?: string;
}

export interface Pictures {
  /** A JPEG of the page from its top left corner, possibly scaled down. */
  screenshot: Uint8Array;
  /** The part of the page that the screenshot shows, in page pixels. */
  shownWidth: number;
  shownHeight: number;
  /** A small JPEG of the top of the page, 4:3. */
  thumbnail: Uint8Array;
}

export interface Rendered {
  outcome: 'ok';
  snapshot: Snapshot;
  /** Where a live page's redirects ended. The snapshot has the address that its scripts last gave it. */
  finalUrl?: string;
  pictures: Pictures | null;
  notes: Note[];
  /** Missing for a saved page. */
  httpStatus?: number;
  /** Whether the response's headers say that it is a bot check. */
  challenged?: boolean;
  /** Missing for a saved page. */
  exchange?: Exchange;
  /** Milliseconds per stage, and `total`. */
  timings: Record<string, number>;
}

export type RenderResult = Rendered | Failed;

export interface Renderer {
  /** An error page or a bot check is a good render. It rejects only when no browser can be started. */
  render(target: RenderTarget, options?: RenderOptions): Promise<RenderResult>;
  close(): Promise<void>;
}

export type FetcherOptions = GuardOptions & Omit<RenderChoices, 'device'>;

export interface Fetched extends Pick<Rendered, 'outcome' | 'httpStatus' | 'challenged' | 'exchange'> {
  markup: PageBytes;
  finalUrl: string;
}

/** It keeps connections and addresses until it is closed, so open one for each short run of pages. */
export interface Fetcher {
  fetch(url: string, options: RenderOptions): Promise<Fetched | Failed>;
  close(): Promise<void>;
}
