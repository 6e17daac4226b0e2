import { guardedFetch } from '@/lib/egress';
import { TABLE_LIMITS } from '@/lib/formats/tables/limits';
import type { RendererOptions } from '@/lib/render';
import { settings } from '@/lib/settings';

/** What the guard needs to know beside the settings. It is plain data, so that it can go to a thread. */
export interface Guard {
  /** The command line that would be run again with one more --allow-host. */
  command: string;
  ownPorts: number[];
}

export function rendererOptions({ command, ownPorts }: Guard, concurrency: number): RendererOptions {
  const { allowHosts, browser, noSandbox, proxy, userAgent, language, timeoutSecs } = settings();
  return {
    concurrency,
    allowHosts,
    ownPorts,
    allowCommand: (host) => allowing(command, [host]),
    browserPath: browser,
    noSandbox,
    upstreamProxy: proxy,
    userAgent,
    language,
    timeoutSecs,
  };
}

/** Sitemaps leave by the same way as pages. */
export function sitemapFetch(guard: Guard): (url: string) => Promise<Uint8Array> {
  return (url) => guardedFetch(url, { ...rendererOptions(guard, 1), maxBytes: TABLE_LIMITS.bytes });
}

export function allowing(command: string, hosts: string[]): string {
  return [command, ...hosts.map((host) => `--allow-host ${shellWord(host)}`)].join(' ');
}

/** Quoted where a shell would otherwise read something into it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
