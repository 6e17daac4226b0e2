import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '@/lib/errors';
import { digest } from '../ids';

/** Node silently cuts socket paths past 104 bytes on macOS and 108 on Linux. This leaves room for a file name. */
const MAX_SOCKET_DIR_BYTES = 85;

export const POSTGRES_SOCKET = '.s.PGSQL.5432';

export function clusterDir(data: string): string {
  return path.join(data, 'database');
}

/** A folder for sockets that only this user can enter: whoever reaches the database's socket owns the data. */
export function socketDir(data: string): string {
  try {
    fs.mkdirSync(data, { recursive: true, mode: 0o700 });
    const beside = path.join(fs.realpathSync(data), 'run');
    // Not the temporary folder of the moment: every process must arrive at the same place.
    const dir = Buffer.byteLength(beside) <= MAX_SOCKET_DIR_BYTES ? beside : `/tmp/pagekin-${digest(beside)}`;
    fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
    if (fs.lstatSync(dir).uid !== process.getuid?.()) throw new Error(`${dir} belongs to another user`);
    fs.chmodSync(dir, 0o700);
    return dir;
  } catch (cause) {
    throw new UserError('unavailable', `Cannot use ${data} as the data directory: ${messageOf(cause)}.`, { cause });
  }
}

export function embeddedUrl(data: string): string {
  return `postgres://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(socketDir(data))}`;
}
