import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { socketDir } from './paths';

const STALE_MS = 5000;

export interface Claim {
  release(): Promise<void>;
}

/** Connects to whichever process has claimed `role` in a data directory; null when none has. */
export function reach(data: string, role: string): Promise<net.Socket | null> {
  return new Promise((resolve, reject) => {
    const socket = net.connect(socketPath(data, role));
    socket.once('connect', () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (['ENOENT', 'ECONNREFUSED', 'ECONNRESET'].includes(error.code ?? '')) resolve(null);
      else reject(error);
    });
  });
}

/**
 * Makes this process the only one with `role` in a data directory, or returns null.
 *
 * The lock file settles a race between two starts, but goes stale while a long query blocks its
 * holder. The kernel goes on accepting on the holder's socket for exactly as long as it lives, so
 * the socket is asked first, and again under the lock.
 */
export async function claim(
  data: string,
  role: string,
  onConnection: (socket: net.Socket) => void,
): Promise<Claim | null> {
  const isTaken = async (): Promise<boolean> => Boolean((await reach(data, role))?.destroy());
  let unlock: (() => Promise<void>) | null = null;
  while (!unlock) {
    if (await isTaken()) return null;
    unlock = await tryLock(path.join(data, role));
    if (!unlock) await sleep(200);
  }
  if (await isTaken()) return null;

  fs.rmSync(socketPath(data, role), { force: true });
  const server = net.createServer((socket) => onConnection(socket.on('error', () => {})));
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(socketPath(data, role), resolve));
  return {
    async release() {
      server.close();
      await unlock().catch(() => {});
    },
  };
}

async function tryLock(file: string): Promise<(() => Promise<void>) | null> {
  try {
    return await lockfile.lock(file, { realpath: false, stale: STALE_MS, update: 1000, onCompromised: () => {} });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return null;
    throw error;
  }
}

function socketPath(data: string, role: string): string {
  return path.join(socketDir(data), `${role}.sock`);
}
