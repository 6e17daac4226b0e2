import { isUserError, UserError } from '@/lib/errors';
import type { Analysed, Paged, Paging } from '@/lib/schemas';
import { settings } from '@/lib/settings';
import { withDatabase } from '../database';
import { note } from '../output';
import type { Api } from './api';
import type { InProcess } from './in-process';

export const WAIT_SECS = 30;

export interface Client {
  api: Api;
  /** Absent where a server answers. */
  local?: InProcess;
}

/** Commands call the same routes on this machine's data as on a server's. */
export async function withClient(use: (client: Client) => Promise<void>): Promise<void> {
  const { server, apiKey } = settings();
  if (server) return use({ api: (await import('./http')).httpApi(server, apiKey) });
  // It loads while the database starts.
  const loading = import('./in-process');
  return withDatabase(async (db) => {
    const local = new (await loading).InProcess(db);
    await use({ api: local.api, local }).finally(() => local.stop());
  });
}

export async function everyItem<T>(read: (paging: Paging) => Promise<Paged<T>>): Promise<T[]> {
  const all: T[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const { items, next } = await read({ cursor, limit: 1000 });
    all.push(...items);
    cursor = next;
  }
  return all;
}

/** For a download that is refused while what it needs is being worked out. */
export async function untilAvailable<T>(read: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await read();
    } catch (error) {
      if (!isUserError(error) || error.retryAfterSecs === undefined) throw error;
      note('Still working…');
    }
  }
}

export async function untilReady<T>(read: (waitSecs: number) => Promise<Analysed<T>>): Promise<T> {
  for (;;) {
    const { status, message, result } = await read(WAIT_SECS);
    if (status === 'failed') throw new UserError('unavailable', message!);
    if (status === 'ready') return result!;
    note('Still working…');
  }
}
