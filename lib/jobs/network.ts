import type { GuardOptions } from '@/lib/egress';
import { choicesIn, type RenderChoices } from '@/lib/render-request';
import { settings } from '@/lib/settings';

/** What a process may reach. It is plain data, so that it can go to a thread. */
export interface Network {
  allowHosts: string[];
  ownPorts: number[];
  /** The command line that a refusal tells the user to run again, with one more --allow-host. */
  command: string;
}

export function egressSettings({ allowHosts, ownPorts, command }: Network): GuardOptions & RenderChoices {
  const allowCommand = (host: string): string => allowing(command, [host]);
  const { device, ...choices } = choicesIn(settings());
  const upstreamProxy = settings().proxy;
  // These are often set for package downloads alone, with a proxy that would refuse other sites.
  const unused = upstreamProxy
    ? undefined
    : ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'].find((name) => process.env[name]);
  const adviceOnFault =
    unused && `${unused} is set, but pages go through a proxy only if you name it in PAGEKIN_PROXY.`;
  return { allowHosts, ownPorts, allowCommand, upstreamProxy, adviceOnFault, ...choices };
}

export function allowing(command: string, hosts: string[]): string {
  return [command, ...hosts.map((host) => `--allow-host ${shellWord(host)}`)].join(' ');
}

/** Quoted where a shell would otherwise read something into it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
