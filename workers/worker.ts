import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPaused } from '@/lib/corpus/farm/status';
import { scheduleUpkeep } from '@/lib/corpus/farm/upkeep';
import {
  beat,
  DEAD_AFTER_SECS,
  HEARTBEAT_SECS,
  liveWorkers,
  reapWorkers,
  removeWorker,
} from '@/lib/corpus/farm/workers';
import { BULK_QUEUE, connect, createPool, databaseUrl, MAIN_QUEUE, newId } from '@/lib/db';
import { createRenderer, type Renderer } from '@/lib/render';
import { settings } from '@/lib/settings';
import type { Context } from './context';
import { createLog } from './log';
import { rendererOptions, type Guard } from './network';
import { startPool, type Pool, type PoolPlan } from './pool';
import { RightOfWay } from './right-of-way';
import { SLOW_THREADS, Threads } from './threads';

const POOLS = 4;
const QUERY_CONNECTIONS = 4;

export interface WorkerOptions {
  /** The command line to quote when a private address is refused. */
  command: string;
  webPort?: number;
  /** Makes it a command's own worker, which takes only the jobs of these owners. The set may grow. */
  only?: ReadonlySet<string>;
  /** The worker cannot go on. The process must end, so that its jobs are freed. */
  onFatal(error: unknown): void;
}

export class Worker {
  private readonly id = newId();
  private readonly concurrency = settings().concurrency;
  private readonly connections = createPool(databaseUrl(), POOLS + QUERY_CONNECTIONS);
  private readonly context: Context;
  private readonly pools: Pool[] = [];
  private readonly stopping = new AbortController();
  private bulk: Pool | null = null;
  private renderer: Promise<Renderer> | null = null;
  private busy = 0;
  private draining = false;
  private beating: Promise<void> = Promise.resolve();

  private constructor(private readonly options: WorkerOptions) {
    const guard: Guard = { command: options.command, ownPorts: [] };
    const threads = { quick: new Threads('quick'), slow: new Threads('slow', !options.only) };
    this.context = {
      db: connect(),
      log: createLog('worker'),
      guard,
      rightOfWay: new RightOfWay(),
      ...threads,
      render: this.render.bind(this),
    };
  }

  static async start(options: WorkerOptions): Promise<Worker> {
    const worker = new Worker(options);
    const { db, quick, log } = worker.context;
    if (!options.only) {
      // One that cannot render must not join, and one that joins should answer its first URL warm.
      await Promise.all([worker.browser(), quick.call('load', false)]);
      quick.call('load', true).catch((err: unknown) => log.warn({ err }, 'could not load the neighbour indexes'));
      await scheduleUpkeep(db, 5);
    }
    await worker.lookAround(false);
    await worker.addPool({ schema: MAIN_QUEUE, tasks: ['paste'], concurrency: worker.concurrency + 1 });
    await worker.addPool({ schema: MAIN_QUEUE, tasks: ['quick-analysis'], concurrency: 2 });
    await worker.addPool({
      schema: MAIN_QUEUE,
      tasks: ['import', 'evaluate', 'train', 'slow-analysis', 'upkeep'],
      concurrency: SLOW_THREADS,
    });
    await worker.followPause();
    worker.beating = worker.keepBeating();
    return worker;
  }

  /** Finishes the jobs that it holds, and leaves the farm. */
  async drain(): Promise<void> {
    const { db, quick, slow } = this.context;
    this.draining = true;
    await Promise.all(this.pools.map((pool) => pool.drain()));
    this.stopping.abort();
    await this.beating;
    await removeWorker(db, { id: this.id, poolIds: this.pools.map(({ id }) => id) });
    await Promise.all([
      this.renderer?.then((renderer) => renderer.close()),
      quick.close(),
      slow.close(),
      db.$disconnect(),
      this.connections.end(),
    ]);
  }

  /** The browser has one slot more than bulk jobs can fill, and that one is for pasted URLs. */
  private browser(): Promise<Renderer> {
    this.renderer ??= createRenderer(rendererOptions(this.context.guard, this.concurrency + 1));
    return this.renderer.catch((error: unknown) => {
      this.renderer = null;
      throw error;
    });
  }

  private async render(...job: Parameters<Renderer['render']>): ReturnType<Renderer['render']> {
    this.busy++;
    try {
      return await (await this.browser()).render(...job);
    } catch (error) {
      // Without a browser it would fail every page in the queue, so it leaves them to other workers.
      this.options.onFatal(error);
      return new Promise(() => {});
    } finally {
      this.busy--;
    }
  }

  private async addPool(plan: PoolPlan): Promise<Pool> {
    let record!: () => void;
    const recorded = new Promise<void>((resolve) => (record = resolve));
    const { only, onFatal } = this.options;
    const pool = startPool(plan, { context: this.context, connections: this.connections, only, recorded, onFatal });
    this.pools.push(pool);
    await this.beat().then(record, onFatal);
    return pool;
  }

  private async followPause(): Promise<void> {
    const paused = await isPaused(this.context.db);
    if (paused && this.bulk) {
      void this.bulk.drain();
      this.bulk = null;
    } else if (!paused && !this.bulk && !this.draining) {
      this.bulk = await this.addPool({ schema: BULK_QUEUE, tasks: ['render'], concurrency: this.concurrency });
    }
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stopping;
    let heardAt = Date.now();
    let unbrokenSince = heardAt;
    while (await sleep(HEARTBEAT_SECS * 1000, true, { signal }).catch(() => false)) {
      try {
        await this.beat();
        if (Date.now() - heardAt > (DEAD_AFTER_SECS * 1000) / 2) unbrokenSince = Date.now();
        heardAt = Date.now();
        await this.lookAround(heardAt - unbrokenSince > (DEAD_AFTER_SECS * 1000) / 2);
        await this.followPause();
      } catch (err) {
        this.context.log.warn({ err }, 'cannot reach the database');
      }
    }
  }

  private async lookAround(trustSilence: boolean): Promise<void> {
    const { db, log, guard } = this.context;
    for (const { host, pid } of await reapWorkers(db, trustSilence))
      log.info({ dead: { host, pid } }, 'freed a dead worker’s jobs');
    const ports = [this.options, ...(await liveWorkers(db))].flatMap(({ webPort }) => webPort ?? []);
    guard.ownPorts.splice(0, Infinity, ...ports);
  }

  private beat(): Promise<void> {
    const { id, concurrency, busy } = this;
    const { command, webPort = null, only } = this.options;
    const poolIds = this.pools.map((pool) => pool.id);
    const { allowHosts } = settings();
    return beat(this.context.db, {
      id,
      host: os.hostname(),
      pid: process.pid,
      poolIds,
      concurrency,
      busy,
      forCommand: only !== undefined,
      allowHosts,
      webPort,
      command,
    });
  }
}
