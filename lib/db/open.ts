import { settings } from '@/lib/settings';
import { holdEmbedded, type Hold } from './embedded/hold';

/** Makes the database ready to use, whichever kind it is, and keeps it so until released. */
export async function holdDatabase(onLost: (error: unknown) => void): Promise<Hold> {
  const { databaseUrl, data } = settings();
  if (!databaseUrl) return holdEmbedded(data, onLost);
  const { migrate } = await import('./migrate');
  await migrate(databaseUrl);
  return { release: async () => {} };
}
