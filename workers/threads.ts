import path from 'node:path';
import { Piscina } from 'piscina';
import { UserError } from '@/lib/errors';
import { settings } from '@/lib/settings';
import type { Call, Calls } from './thread';

const IDLE_MS = 60_000;
export const SLOW_THREADS = 2;

export class Threads {
  private readonly pool: Piscina<Call, string | null>;

  /**
   * The `quick` thread describes and answers. There is one and it stays, since it holds the
   * neighbour indexes. `slow` ones train, evaluate and import, and end when idle, but for one that is `keptWarm`.
   */
  constructor(kind: 'quick' | 'slow', keptWarm: boolean = false) {
    const filename = path.join(settings().root, 'dist', 'thread.js');
    const shape =
      kind === 'quick'
        ? { minThreads: 0, maxThreads: 1, concurrentTasksPerWorker: 256, idleTimeout: Infinity }
        : { minThreads: Number(keptWarm), maxThreads: SLOW_THREADS, idleTimeout: IDLE_MS };
    // Waiting on atomics would stop a thread's event loop between calls, and its database connections with it.
    this.pool = new Piscina({ filename, atomics: 'disabled', ...shape });
  }

  async call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): Promise<void> {
    const refusal = await this.pool.run({ name, values });
    if (refusal !== null) throw new UserError('invalid', refusal);
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
