import type { Credentials } from '@/lib/credentials';
import type { PageBytes, Replay } from '@/lib/formats/saved/types';
import type { RenderChoices, RenderRequest } from '@/lib/render-request';
import type { Failure, Note, Snapshot } from '@/lib/snapshot';
import type { RenderLimits } from './limits';

export type RenderTarget = { kind: 'live'; url: string } | ({ kind: 'saved' } & Replay);

/** Its choices hold for every page whose request makes none. A capture must know its device, so that is no such choice. */
export interface RendererOptions extends Omit<RenderChoices, 'device'> {
  /** How many pages may render at once. Further calls wait their turn. */
  concurrency: number;
  /** The browser's executable; found in the usual places when not given. */
  browserPath?: string;
  /** Run without Chromium's sandbox, for systems that forbid it. Root always runs without. */
  noSandbox?: boolean;
  /** Private hosts, `host:port` pairs or CIDR ranges that pages may reach. */
  allowHosts: string[];
  /** Pagekin's own ports, which no exception opens. */
  ownPorts?: number[];
  /** The command line that would allow `host:port`, quoted in a refusal. */
  allowCommand: (hostAndPort: string) => string;
  upstreamProxy?: string;
  /** Finds a name's addresses, in place of the system's resolver. */
  resolve?: (name: string) => Promise<string[]>;
  /** In place of those in `RENDER_LIMITS`. */
  limits?: Partial<Omit<RenderLimits, 'timeoutSecs' | 'scriptHeapMiB' | 'widthPx'>>;
}

export interface RenderOptions extends RenderRequest {
  signal?: AbortSignal;
  credentials?: Credentials;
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
  pictures: Pictures | null;
  notes: Note[];
  /** Missing for a saved page. */
  httpStatus?: number;
  /** Milliseconds per stage, and `total`. */
  timings: Record<string, number>;
}

export interface RenderFailed {
  outcome: Failure;
  /** For the user: the cause, and what to do about it. Never holds credentials. */
  message: string;
  /** Whether the fault may pass, so that another attempt is worth making. */
  retryable: boolean;
  /** With `rate-limited`: how long the site asked us to wait. */
  retryAfterSecs?: number;
  finalUrl?: string;
  httpStatus?: number;
}

export type RenderResult = Rendered | RenderFailed;

export interface Renderer {
  /** Whatever the page does, this resolves. It rejects only when no browser can be started. */
  render(target: RenderTarget, options?: RenderOptions): Promise<RenderResult>;
  close(): Promise<void>;
}

export type FetcherOptions = Omit<RendererOptions, 'concurrency' | 'browserPath' | 'noSandbox' | 'limits'>;

export interface Fetched {
  outcome: 'ok';
  page: PageBytes;
  finalUrl: string;
  httpStatus: number;
  /** What an error status comes to, unless the page turns out to be a bot check. */
  failure?: RenderFailed;
}

/** It keeps connections and addresses until it is closed, so open one for each short run of pages. */
export interface Fetcher {
  fetch(url: string, options: RenderOptions): Promise<Fetched | RenderFailed>;
  close(): Promise<void>;
}
