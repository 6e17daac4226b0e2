import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@/lib/errors';
import { RETURN_MEMORY } from '@/lib/memory';
import { settings } from '@/lib/settings';
import { note } from '../output';
import type { ChildMessage, Running } from './child';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
/** A process that lived this long was not failing at its start. */
const HEALTHY_MS = 10_000;

/** Starts one of Pagekin's processes, and again whenever it dies. Rejects if the first start fails. */
export async function supervise(name: 'web' | 'worker', args: string[] = []): Promise<Running> {
  let stopping = false;
  let child: ChildProcess;
  let exited: Promise<unknown[]>;

  function start(): Promise<number | undefined> {
    // Logs go to stderr. Stdout has only Next's chatter.
    child = fork(path.join(settings().root, 'dist', `${name}.js`), args, {
      env: { ...RETURN_MEMORY, ...process.env },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    exited = once(child, 'exit');
    let ready = false;
    return new Promise((resolve, reject) => {
      child.on('message', (report: ChildMessage) => {
        if (report.ready) resolve(report.port);
        else if (ready) note(report.problem);
        else reject(new UserError(report.kind, report.problem));
        ready ||= report.ready;
      });
      child.once('close', () => reject(new UserError('unavailable', `The ${name} process ended as it started.`)));
    });
  }

  async function keepAlive(): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const startedAt = Date.now();
      const [code, signal] = await exited;
      if (stopping) return;
      if (Date.now() - startedAt > HEALTHY_MS) pause = FIRST_PAUSE_MS;
      note(`The ${name} process ended (${String(signal ?? `exit code ${String(code)}`)}). Starting it again.`);
      await sleep(pause);
      if (stopping) return;
      start().catch((error: Error) => stopping || note(error.message));
    }
  }

  const port = await start();
  void keepAlive();
  return {
    port,
    async stop() {
      stopping = true;
      child.kill('SIGTERM');
      await exited;
    },
  };
}

/** Resolves at the first Ctrl-C or SIGTERM. A later one ends the process at once, and its children with it. */
export function untilStopped(): Promise<void> {
  // npm passes on the Ctrl-C that the terminal has already sent, so one keypress may arrive twice.
  const ECHO_MS = 500;
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    const onSignal = (): void => {
      if (firstAt !== undefined && Date.now() - firstAt > ECHO_MS) process.exit(130);
      firstAt ??= Date.now();
      resolve();
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });
}
