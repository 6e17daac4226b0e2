// What commands need to reach pages with no database.
import type { Network } from '@/lib/jobs/network';
import { createRenderer, type Renderer } from '@/lib/render';
import { settings } from '@/lib/settings';
import { rendererOptions } from '@/workers/renderer-options';
import { ensureBrowser } from './install-browser';
import { commandLine } from './invocation';
import { findServing } from './serving';

export async function ownNetwork(): Promise<Network> {
  return {
    command: commandLine(),
    allowHosts: settings().allowHosts,
    ownPorts: [(await findServing())?.port ?? []].flat(),
  };
}

export async function ownRenderer(network: Network): Promise<Renderer> {
  await ensureBrowser();
  return createRenderer(rendererOptions(network, settings().concurrency));
}
