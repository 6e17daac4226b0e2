import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Piscina } from 'piscina';
import { messageOf } from '@/lib/errors';
import { settings } from '@/lib/settings';
import type { MarkupResult, MarkupTask } from './markup';

const LIMIT_SECS = 60;
const IDLE_MS = 60_000;

/** How many pages a caller should have under way, to keep every core busy and memory level. */
export const PAGES_AHEAD = 4 * availableParallelism();

/** Classifies markup on every core. Threads start when there is work for them, or for `warm` at once. */
export class MarkupThreads {
  private readonly pool: Piscina<MarkupTask, MarkupResult>;

  constructor({ warm = false } = {}) {
    this.pool = new Piscina({
      filename: path.join(settings().root, 'dist', 'markup-thread.js'),
      workerData: { warm },
      minThreads: warm ? 1 : 0,
      maxThreads: warm ? 2 : availableParallelism(),
      idleTimeout: IDLE_MS,
      // A page's objects all die young. With room for them, few are ever copied.
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
  }

  /** One page's fault is its own result, so that a run of pages goes on. */
  async classify(task: MarkupTask): Promise<MarkupResult> {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), LIMIT_SECS * 1000);
    // A view would take the whole of its buffer along.
    const page = { ...task.page, bytes: new Uint8Array(task.page.bytes) };
    try {
      return await this.pool.run({ ...task, page }, { signal: stop.signal, transferList: [page.bytes.buffer] });
    } catch (error) {
      if (!stop.signal.aborted)
        return { outcome: 'error', message: `The page could not be read: ${messageOf(error)}`, retryable: false };
      const message = `Working on this page took over ${LIMIT_SECS} seconds, and was stopped.`;
      return { outcome: 'too-large', message, retryable: false };
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
