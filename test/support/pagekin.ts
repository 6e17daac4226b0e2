// Runs the built command as its users do, in processes of its own.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export type Env = Record<string, string>;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Tests read whatever came back.
type Json = any;

export interface Started {
  child: ChildProcess;
  stdout(): string;
  stderr(): string;
  ended: Promise<number | null>;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Each line of stdout, where --json was given. */
  lines: Json[];
}

export interface Server extends Started {
  url: string;
  stop(): Promise<void>;
}

export function scratchDir(): string {
  return fs.mkdtempSync(path.join(process.env.PAGEKIN_TEST_SCRATCH ?? os.tmpdir(), 'pk-'));
}

/** The settings of whoever runs the tests stay out, and with them their own database. */
export function environmentWith(env: Env): Env {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PAGEKIN_(?!BROWSER|NO_SANDBOX)|DATABASE_URL|npm_|NODE_ENV)/.test(name),
  );
  return {
    ...(Object.fromEntries(inherited) as Env),
    PAGEKIN_ROOT: ROOT,
    PAGEKIN_DATA: scratchDir(),
    NEXT_TELEMETRY_DISABLED: '1',
    ...env,
  };
}

export function start(args: string[], env: Env): Started {
  const all = environmentWith(env);
  const child = spawn(process.execPath, [path.join(all.PAGEKIN_ROOT, 'dist/cli.js'), ...args], {
    env: all as unknown as NodeJS.ProcessEnv,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text));
  const ended = once(child, 'close').then(([code]) => code as number | null);
  return { child, stdout: () => output.stdout, stderr: () => output.stderr, ended };
}

export async function pagekin(args: string[], env: Env = {}, input: string = ''): Promise<Finished> {
  const { child, stdout, stderr, ended } = start(args, env);
  child.stdin!.on('error', () => {}).end(input);
  const code = await ended;
  const lines = args.includes('--json') ? stdout().split('\n').filter(Boolean) : [];
  return { code, stdout: stdout(), stderr: stderr(), lines: lines.map((line) => JSON.parse(line) as unknown) };
}

/** Starts `serve` or `worker`, and waits until it says that it is ready. */
export async function startRunning(args: string[], env: Env): Promise<Server> {
  const started = start([...args, '--json'], env);
  const { child, stdout, stderr, ended } = started;
  await Promise.race([once(readline.createInterface(child.stdout!), 'line'), ended]);
  if (!stdout()) throw new Error(`${args[0]} did not start:\n${stderr()}`);
  const stop = async (): Promise<void> => void (child.kill('SIGTERM'), await ended);
  return { ...started, url: (JSON.parse(stdout()) as { url: string }).url, stop };
}

export function serve(env: Env, ...flags: string[]): Promise<Server> {
  return startRunning(['serve', '--port', '0', ...flags], env);
}

/** Calls the API, and throws on any refusal. */
export async function call<T = Json>(url: string, method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return (response.status === 204 ? undefined : await response.json()) as T;
}
