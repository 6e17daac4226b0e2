import { settings } from '@/lib/settings';
import { withDatabase } from '../database';
import type { Client } from './client';

export async function withClient(use: (client: Client) => Promise<void>): Promise<void> {
  const { server, apiKey } = settings();
  if (server) return use((await import('./remote')).remoteClient(server, apiKey));
  const local = import('./local');
  return withDatabase(async (db) => (await local).withLocalClient(db, use));
}
