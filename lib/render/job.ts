import type { EgressProxy } from '@/lib/egress';
import type { Hops } from './hops';
import type { RenderLimits } from './limits';
import type { ResourceCache } from './live/resource-cache';
import type { Tab } from './tab';
import type { RendererOptions, RenderOptions, RenderTarget } from './types';

/** One page to render, with all that its render needs. */
export interface RenderJob extends RenderOptions {
  signal: AbortSignal;
  target: RenderTarget;
  settings: RendererOptions;
  limits: RenderLimits;
  cache: ResourceCache;
  /** Equal for pages that may share what they fetch, and missing for a page that must fetch all anew. */
  sharingKey?: string;
}

/** A live page's job, once it has a tab. */
export interface Visit extends RenderJob {
  tab: Tab;
  proxy: EgressProxy;
  hops: Hops;
  /** Aborting it ends the render, with the reason as its failure. */
  stop: AbortController;
}
