import { availableParallelism } from 'node:os';
import path from 'node:path';
import type { MessagePort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { Task, ThreadName } from '@/lib/jobs/define';
import { ROOM_FOR_A_PAGE } from '@/lib/memory';
import { settings } from '@/lib/settings';
import type { Call, Reply } from './thread';

const IDLE_MS = 30_000;

interface ThreadPlan {
  maxThreads: number;
  /** Whether a worker of the farm keeps one ready. */
  warm?: boolean;
  /** In place of `IDLE_MS`, for one whose cache is costly to fill again. */
  idleMs?: number;
  /** A task that takes longer is stopped, and its thread replaced. */
  limitSecs?: number;
  /** It holds what all its tasks read, so it runs them side by side and is never stopped. */
  shared?: boolean;
  /** A command runs its first such task itself, since a thread takes longer to start than most commands' whole work. */
  firstInCommand?: boolean;
}

/** `import` and `background` have a thread for every slot of the pools that use them. */
const PLANS: Record<ThreadName, ThreadPlan> = {
  page: { maxThreads: Math.max(3, availableParallelism() >> 1), warm: true, limitSecs: 60, firstInCommand: true },
  index: { maxThreads: 1, shared: true },
  import: { maxThreads: 2, firstInCommand: true },
  guess: { maxThreads: 1, idleMs: 15 * 60_000, firstInCommand: true },
  background: { maxThreads: 4 },
};

export class Threads {
  private readonly pools = new Map<ThreadName, Piscina<Call, Reply>>();
  private readonly used = new Set<ThreadName>();

  /** A command's own worker gives `commandDb`. It serves nobody else, so it spares itself the shared thread. */
  constructor(
    private readonly lend: (port: MessagePort) => void,
    private readonly commandDb: Db | null,
  ) {
    if (!commandDb) this.pool('page');
  }

  async call<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
    const { limitSecs, shared, firstInCommand } = PLANS[task.thread];
    const needsNoThread = shared || (firstInCommand && !this.used.has(task.thread));
    this.used.add(task.thread);
    if (needsNoThread && this.commandDb) return task.run(this.commandDb, input);
    const stop = new AbortController();
    const cancel = (): void => stop.abort(signal?.reason);
    const tooSlow = new UserError('too-large', `Working on this page took over ${limitSecs} seconds, and was stopped.`);
    const timer = limitSecs ? setTimeout(() => stop.abort(tooSlow), limitSecs * 1000) : undefined;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    try {
      const reply = await this.pool(task.thread).run({ task: task.name, input }, shared ? {} : { signal: stop.signal });
      if ('output' in reply) return reply.output as Output;
      throw new UserError(reply.kind, reply.message);
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** A later task starts its thread again. */
  async close(names: ThreadName[] = [...this.pools.keys()]): Promise<void> {
    const pools = names.flatMap((name) => this.pools.get(name) ?? []);
    for (const name of names) this.pools.delete(name);
    await Promise.all(pools.map((pool) => pool.destroy()));
  }

  private pool(name: ThreadName): Piscina<Call, Reply> {
    const { maxThreads, warm, shared, idleMs = IDLE_MS } = PLANS[name];
    const pool =
      this.pools.get(name) ??
      new Piscina({
        filename: path.join(settings().root, 'dist', 'thread.js'),
        workerData: name,
        minThreads: warm && !this.commandDb ? 1 : 0,
        maxThreads,
        concurrentTasksPerWorker: shared ? 256 : 1,
        idleTimeout: shared ? Infinity : idleMs,
        // Waiting on atomics would stop a thread's event loop between calls, and with it the answers to its queries.
        atomics: 'disabled',
        resourceLimits: ROOM_FOR_A_PAGE,
      }).on('message', this.lend);
    this.pools.set(name, pool);
    return pool;
  }
}
