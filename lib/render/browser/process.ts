import { spawn } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { ConnectionTransport } from 'puppeteer';
import { snapFolder } from '../find-browser';
import { browserFlags } from './flags';
import { pipeTransport } from './pipe';

export interface BrowserProcess {
  transport: ConnectionTransport;
  /** Holds the profile and every temporary file, and goes with the process. */
  scratchDir: string;
  /** The end of what the browser printed. */
  log(): string;
  /** Fires when the browser is gone, for whatever reason. */
  lost: AbortSignal;
  kill(): Promise<void>;
}

/**
 * Reads the browser's process group, waits for its input to end, and then ends the group and removes the folder.
 * The input ends when we close it, and also when this process dies, however it dies.
 */
const REAPER =
  'trap "" INT TERM HUP; read -r group; read -r _; kill -s KILL -- "-$group"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }';
const SECRET_VARIABLE = /^(PAGEKIN_|DATABASE_URL$|PG)/;
const LOG_CHARS = 4000;

export function spawnBrowser(path: string, sandbox: boolean): BrowserProcess {
  const parent = snapFolder(path) ?? tmpdir();
  mkdirSync(parent, { recursive: true });
  const scratchDir = mkdtempSync(join(parent, 'pagekin-browser-'));
  const reaper = spawn('/bin/sh', ['-c', REAPER, scratchDir], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  const reaped = once(reaper, 'exit').catch(() => undefined);
  reaper.stdin.on('error', () => undefined);

  const env = { ...process.env, TMPDIR: scratchDir };
  for (const name of Object.keys(env)) if (SECRET_VARIABLE.test(name)) Reflect.deleteProperty(env, name);
  // Detached, it leads a process group, which takes in the real browser where `path` is a wrapper script.
  const browser = spawn(path, browserFlags(path, join(scratchDir, 'profile'), sandbox), {
    detached: true,
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  const exited = once(browser, 'exit').catch((error: Error) => (log += error.message));
  reaper.stdin.write(`${browser.pid ?? 'none'}\n`);

  let log = '';
  browser.stderr?.on('data', (chunk) => (log = (log + chunk).slice(-LOG_CHARS)));
  const transport = pipeTransport(browser.stdio[3] as Writable, browser.stdio[4] as Readable);
  const lost = new AbortController();
  setMaxListeners(0, lost.signal);

  async function kill(): Promise<void> {
    lost.abort();
    transport.close();
    reaper.stdin.end();
    await reaped;
    browser.kill('SIGKILL'); // In case someone ended the reaper.
    await exited;
  }
  browser.stdio[4]?.on('close', () => void kill());
  void exited.then(kill);
  return { transport, scratchDir, log: () => log, lost: lost.signal, kill };
}
