// Hosts on one machine, each with a network, a name, process ids, a clock and a data folder of its own. It needs root.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import net, { type AddressInfo } from 'node:net';
import path from 'node:path';
import { environmentWith, ROOT, type Env } from '@/test/support/pagekin';
import { killTree, until } from '@/test/support/processes';

const HOSTS = ['site', 'db', 'web', 'w1', 'w2', 'w3'] as const;
export type Host = (typeof HOSTS)[number];

const PREFIX = `pagekin-${(process.env.HOSTS_ID ??= String(process.pid))}`;

export function spaceOf(host: Host | 'switch'): string {
  return `${PREFIX}-${host}`;
}

export function addressOf(host: Host): string {
  return `10.99.0.${HOSTS.indexOf(host) + 1}`;
}

function ip(line: string): void {
  execFileSync('ip', line.split(' '));
}

/** The hosts reach each other, and nothing else. */
export function withNetwork(use: () => void): void {
  const hub = spaceOf('switch');
  const made: string[] = [];
  const add = (space: string): unknown => (ip(`netns add ${space}`), made.push(space));
  try {
    add(hub);
    ip(`-n ${hub} link add name bridge0 up type bridge`);
    for (const host of HOSTS) {
      const own = spaceOf(host);
      add(own);
      ip(`-n ${hub} link add name to-${host} type veth peer name eth0 netns ${own}`);
      ip(`-n ${hub} link set dev to-${host} master bridge0 up`);
      ip(`-n ${own} address add ${addressOf(host)}/24 dev eth0`);
      for (const device of ['eth0', 'lo']) ip(`-n ${own} link set dev ${device} up`);
    }
    use();
  } finally {
    for (const space of made) ip(`netns del ${space}`);
  }
}

/** Off the bridge, its packets vanish with no word to either side. */
export function connectHost(host: Host, isConnected: boolean): void {
  ip(`-n ${spaceOf('switch')} link set dev to-${host} ${isConnected ? 'master bridge0' : 'nomaster'}`);
}

export function bytesThrough(host: Host): number {
  const [{ stats64 }] = JSON.parse(
    execFileSync('ip', ['-n', spaceOf(host), '-j', '-s', 'link', 'show', 'eth0'], { encoding: 'utf8' }),
  );
  return stats64.rx.bytes + stats64.tx.bytes;
}

export interface Remote {
  output(): string;
  stop(): void;
}

/** Starts `serve` or `worker`, and waits until it is ready or has refused. */
export async function startOn(host: Host, args: string[], env: Env, skewSecs: number = 0): Promise<Remote> {
  const skew = `{const n=Date.now;Date.now=()=>n()+${skewSecs * 1000}}`;
  const command = [
    'sh',
    '-c',
    `hostname ${host} && "$@"`,
    'sh',
    process.execPath,
    path.join(ROOT, 'dist/cli.js'),
    ...args,
  ];
  const child = spawn(
    'ip',
    ['netns', 'exec', spaceOf(host), 'unshare', '--uts', '--pid', '--fork', '--mount-proc', '--kill-child', ...command],
    {
      env: environmentWith({
        ...env,
        NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(skew)}`,
      }) as unknown as NodeJS.ProcessEnv,
    },
  );
  let [output, isReady] = ['', false];
  child.stderr.on('data', (text) => (output += text));
  child.stdout.on('data', () => (isReady = true));
  await until(() => isReady || child.exitCode !== null, `${args[0]} on ${host}`, 180);
  return { output: () => output, stop: () => killTree(child.pid!) };
}

/** A way to `target` on which each direction takes `delay.ms` longer. */
export async function slowLink(
  target: net.NetConnectOpts,
  delay: { ms: number },
): Promise<{ port: number; close(): void }> {
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ ...target, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let last: Promise<unknown> = Promise.resolve();
      const later = (act: () => unknown): void => {
        last = Promise.all([last, delay.ms > 0 && new Promise((wake) => setTimeout(wake, delay.ms))]).then(act);
      };
      from
        .on('data', (chunk) => later(() => to.write(chunk)))
        .on('close', () => later(() => to.destroy()))
        .on('error', () => {});
    }
  });
  await once(server.listen(0, addressOf('site')), 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => void server.close() };
}
