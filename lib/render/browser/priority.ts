import { readdir } from 'node:fs/promises';
import { constants, setPriority } from 'node:os';
import type { Connection } from 'puppeteer';

/** Makes the pages that are open now yield the processor to later ones. Each has a process that ends with it. */
export async function demoteOpenPages(connection: Connection): Promise<void> {
  const { processInfo } = await connection.send('SystemInfo.getProcessInfo');
  for (const { id } of processInfo.filter(({ type }) => type === 'renderer')) {
    // On Linux a priority belongs to a thread.
    for (const thread of await readdir(`/proc/${id}/task`).catch(() => [id])) {
      try {
        setPriority(Number(thread), constants.priority.PRIORITY_BELOW_NORMAL);
      } catch {
        // It has ended meanwhile, or is lower already.
      }
    }
  }
}
