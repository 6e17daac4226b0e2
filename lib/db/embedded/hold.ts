import { spawn, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import type net from 'node:net';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@/lib/errors';
import { RETURN_MEMORY } from '@/lib/memory';
import { settings } from '@/lib/settings';
import { diskFull, hasRoom } from '../disk';
import { reach } from './claim';

/** What the server says to a new holder, once the database is ready or has failed to open. */
export interface Greeting {
  pid: number;
  error?: string;
}

export interface Hold {
  release(): Promise<void>;
}

const MAX_FAILED_STARTS = 3;

/** Keeps a data directory's database running, starting it if nobody has, and again if it dies. */
export async function holdEmbedded(data: string, onLost: (error: unknown) => void): Promise<Hold> {
  let released = false;
  const take = async (isRestart: boolean): Promise<net.Socket> => {
    const socket = await takeHold(data, isRestart);
    return socket.once('close', () => {
      if (!released) (current = take(true)).catch(onLost);
    });
  };
  let current = take(false);
  await current;
  return {
    async release() {
      released = true;
      await letGo(await current);
    },
  };
}

/** A database that a full disk has stopped is started again once there is room. */
async function takeHold(data: string, isRestart: boolean): Promise<net.Socket> {
  const log = path.join(data, 'database.log');
  let server: ChildProcess | undefined;
  let failedStarts = 0;
  for (;;) {
    const socket = await reach(data, 'database');
    const greeting = socket && (await greetingFrom(socket));
    if (socket && greeting) {
      if (!greeting.error) return socket;
      await letGo(socket);
      if (hasRoom(data)) throw new UserError('unavailable', greeting.error);
      failedStarts++;
    }
    if ((isRestart || failedStarts > 0) && !hasRoom(data)) {
      if (!isRestart) throw diskFull(`The disk that holds ${data}`);
      await untilRoom(data);
      [server, failedStarts] = [undefined, 0];
    }
    if (!server || server.exitCode !== null || server.signalCode !== null) {
      if (server && server.exitCode !== 0 && ++failedStarts >= MAX_FAILED_STARTS) {
        throw new UserError('unavailable', `The embedded database will not start. Its log is ${log}.`);
      }
      server = startServer(data, log);
    }
    await sleep(40);
  }
}

async function untilRoom(data: string): Promise<void> {
  console.error(
    `The disk that holds ${data} is full, and the database has stopped. It starts again once there is room.`,
  );
  while (!hasRoom(data)) await sleep(1000);
}

/** Null when the server went away first, as one that was shutting down does. */
function greetingFrom(socket: net.Socket): Promise<Greeting | null> {
  socket.write('hold\n');
  return new Promise((resolve) => {
    const lines = readline.createInterface({ input: socket }).on('error', () => {});
    lines.once('line', (line) => resolve(JSON.parse(line) as Greeting));
    socket.once('close', () => resolve(null));
  });
}

async function letGo(socket: net.Socket): Promise<void> {
  if (!socket.destroyed) await new Promise((resolve) => socket.once('close', resolve).end());
}

/** In a process group of its own, so that Ctrl-C lets its clients finish first. */
function startServer(data: string, log: string): ChildProcess {
  const output = fs.openSync(log, 'a');
  const server = spawn(process.execPath, [path.join(settings().root, 'dist', 'database.js'), data], {
    detached: true,
    env: { ...RETURN_MEMORY, ...process.env },
    stdio: ['ignore', output, output],
  });
  fs.closeSync(output);
  server.unref();
  return server;
}
