import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { AnswerThreads } from '@/lib/answer/threads';
import { DEAD_AFTER_SECS, jobOwners, newId, queueOf, type PoolName } from '@/lib/db';
import { isUserError, UserError } from '@/lib/errors';
import { egressSettings } from '@/lib/jobs/network';
import { scheduleMaintenance } from '@/lib/jobs/maintenance';
import { robotsChecker } from '@/lib/load/robots';
import { openFetcher, type Renderer } from '@/lib/render';
import { settings } from '@/lib/settings';
import { finishMigrations } from '@/lib/store/finish-migrations';
import { isPaused } from '@/lib/store/pause';
import { siteMark } from '@/lib/store/render-queue';
import {
  beat,
  connectionName,
  dropConnectionsOf,
  HEARTBEAT_SECS,
  isDead,
  refuseMismatch,
  removeWorker,
  type FarmNews,
} from '@/lib/store/workers';
import { Connections } from './connections';
import { startCron } from './cron';
import { Equipment } from './equipment';
import { createLog } from './log';
import { slotsOf, startPool, type Pool } from './pool';
import { rendererOptions } from './renderer-options';
import { RightOfWay } from './right-of-way';
import type { Services } from './run-job';
import { Threads } from './threads';

/** While there is work, the worker looks at the farm this often. Idle, it looks only as often as it must beat. */
const BUSY_BEAT_MS = 1000;

/** By the time that others take it for dead, a worker that is cut off has stopped. */
const STOP_AFTER_SECS = DEAD_AFTER_SECS - 4;

/** The pools that a pause stops. They share a queue, and so the sites' lanes. */
const PAUSED_POOLS: PoolName[] = ['bulk', 'markup'];

export interface WorkerOptions {
  /** The command line to quote when a private address is refused. */
  command: string;
  webPort?: number;
  /** Makes it a command's own worker, which takes only the jobs of these owners. The set may grow. */
  only?: ReadonlySet<string>;
  /** The worker cannot go on. The process must end, so that its jobs are freed. */
  onFatal(error: unknown): void;
}

/**
 * How the farm recovers from a worker's death.
 *
 * The queue locks each running job in the name of the pool that took it, and would leave a dead
 * pool's locks in place for four hours. So every worker keeps a heartbeat row that lists its pools,
 * and any worker that finds another dead unlocks that one's jobs, which then run again. A worker
 * is dead when its process is gone (known at once on the same machine), or after 20 s of silence.
 *
 * Four rules keep this safe:
 * - A pool takes no job until its id is in the row. A job locked before that could never be freed.
 * - Silence is believed only by a worker whose own beats have gone through for 10 s. After the
 *   database has been away, all workers look silent, and would otherwise free each other's jobs.
 * - A worker that cannot go on, because it has no browser or could not mark a job as ended, ends
 *   its process. Its supervisor starts another, which frees the jobs.
 * - So does one that holds jobs, and has not reached Postgres for 16 s. Others will soon take over
 *   its sites' lanes, and it must not go on asking those sites.
 *
 * A process that was only frozen may still get some way with a job that another runs too. Every job
 * allows for that: whichever run commits first wins, and the other changes nothing.
 */
export class Worker {
  private readonly id = newId();
  private readonly concurrency = settings().concurrency;
  private readonly slots = slotsOf(this.concurrency);
  private readonly connections = new Connections(connectionName(this.id), (name) => {
    for (const pool of this.pools) if (name === '' || pool.name === name) pool.nudge();
    // Whatever fails here fails again for the job that needs it.
    if (name === 'interactive' && !this.options.only && !this.draining) this.services.equipment.wake().catch(() => {});
  });
  private readonly services: Services;
  /** Includes bulk pools that a pause has drained, since they may still hold jobs. */
  private readonly pools: Pool[] = [];
  private readonly stopping = new AbortController();
  /** Empty during a pause. */
  private bulk: Pool[] = [];
  private cron?: Awaited<ReturnType<typeof startCron>>;
  private delayedSites: string[] = [];
  private busy = 0;
  private jobEndedAt = 0;
  private draining = false;
  private cutOff?: NodeJS.Timeout;
  private beating: Promise<void> = Promise.resolve();

  private constructor(private readonly options: WorkerOptions) {
    const { db, lend } = this.connections;
    const network = { command: options.command, allowHosts: settings().allowHosts, ownPorts: [] };
    const egress = egressSettings(network);
    const log = createLog('worker');
    const equipment = new Equipment(
      rendererOptions(network, this.slots.interactive),
      new Threads(lend, options.only ? db : null),
      {
        interactive: new AnswerThreads(options.only ? 'command' : 'warm'),
        lists: new AnswerThreads(options.only && 'command'),
      },
      log,
    );
    this.services = {
      db,
      log,
      network,
      equipment,
      rightOfWay: new RightOfWay(this.concurrency),
      isHeld: this.isHeld.bind(this),
      render: this.render.bind(this),
      openFetcher: () => openFetcher(egress),
      checkRobots: robotsChecker(egress),
    };
  }

  static async start(options: WorkerOptions): Promise<Worker> {
    const worker = new Worker(options);
    const { db, equipment, log } = worker.services;
    if (!options.only) {
      await finishMigrations(db);
      // A worker that cannot render must not join, and one that joins should answer its first URL without delay.
      await equipment.wake();
      await scheduleMaintenance(db, 5);
    }
    await worker.actOn(await worker.beat(), false).catch(async (error: unknown) => {
      await removeWorker(db, { id: worker.id, poolIds: [] });
      throw error;
    });
    await worker.addPools((Object.keys(worker.slots) as PoolName[]).filter((name) => !PAUSED_POOLS.includes(name)));
    if (!options.only) worker.cron = await startCron(worker.connections.queue, log);
    worker.beating = worker.keepBeating();
    return worker;
  }

  /** Finishes the jobs that it holds, and leaves the farm. */
  async drain(): Promise<void> {
    const { db, equipment } = this.services;
    this.draining = true;
    await Promise.all([this.cron?.stop(), ...this.pools.map((pool) => pool.drain())]);
    this.stopping.abort();
    await this.beating;
    clearTimeout(this.cutOff);
    await removeWorker(db, { id: this.id, poolIds: this.pools.map(({ id }) => id) });
    await equipment.close();
    await this.connections.close();
  }

  private async render(...job: Parameters<Renderer['render']>): ReturnType<Renderer['render']> {
    this.busy++;
    try {
      return await (await this.services.equipment.browser()).render(...job);
    } catch (error) {
      // Without a browser it would fail every page in the queue, so it leaves them to other workers.
      this.options.onFatal(error);
      return new Promise(() => {});
    } finally {
      this.busy--;
    }
  }

  /** Asked before each job, since the next beat may be seconds away. */
  private async isHeld(pool: PoolName): Promise<boolean> {
    const held = PAUSED_POOLS.includes(pool) && (await isPaused(this.services.db));
    if (held) this.pause();
    return held;
  }

  private pause(): void {
    for (const pool of this.bulk.splice(0)) pool.drain().catch(this.options.onFatal);
  }

  private async addPools(names: PoolName[]): Promise<Pool[]> {
    let record!: () => void;
    const recorded = new Promise<void>((resolve) => (record = resolve));
    const { only, onFatal } = this.options;
    const { services } = this;
    const connections = this.connections.queue;
    const flagsToSkip = async (): Promise<string[]> => {
      await recorded;
      const others = only ? (await jobOwners(services.db)).filter((owner) => !only.has(owner)) : [];
      return [...others, ...this.delayedSites.map(siteMark)];
    };
    const onJobEnded = (): void => void (this.jobEndedAt = Date.now());
    const onLaneFreed = (name: PoolName): void => {
      for (const pool of this.pools)
        if (pool.name === name || (this.bulk.includes(pool) && PAUSED_POOLS.includes(name))) pool.nudge();
    };
    const pools = names.map((name) =>
      startPool(name, this.slots[name], { services, connections, flagsToSkip, onJobEnded, onLaneFreed, onFatal }),
    );
    this.pools.push(...pools);
    await this.beat().then(record, onFatal);
    return pools;
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stopping;
    let heardAt = Date.now();
    let unbrokenSince = heardAt;
    let dueAt = heardAt;
    // The timer costs next to nothing. It is the database that is spared while there is nothing to do.
    while (await sleep(BUSY_BEAT_MS, true, { signal }).catch(() => false)) {
      if (Date.now() < dueAt && this.jobEndedAt < heardAt) continue;
      try {
        const news = await this.beat();
        if (Date.now() - heardAt > (DEAD_AFTER_SECS * 1000) / 2) unbrokenSince = Date.now();
        heardAt = Date.now();
        const secs = await this.actOn(news, heardAt - unbrokenSince > (DEAD_AFTER_SECS * 1000) / 2);
        dueAt = heardAt + 1000 * Math.min(HEARTBEAT_SECS, secs);
      } catch (err) {
        if (isUserError(err)) return this.options.onFatal(err);
        this.services.log.warn({ err }, 'cannot reach the database');
        dueAt = Date.now() + 1000 * HEARTBEAT_SECS;
      }
    }
  }

  /** Frees dead workers' jobs, follows a pause, and wakes the pools if a job is due. Returns the seconds until the next one is. */
  private async actOn({ others, paused, delayedSites, nextJobs }: FarmNews, trustSilence: boolean): Promise<number> {
    const { log, network } = this.services;
    const { beats } = this.connections;
    if (!this.options.only) refuseMismatch({ id: this.id, webPort: this.options.webPort ?? null }, others);
    const dead = others.filter((worker) => isDead(worker, trustSilence));
    for (const worker of dead) {
      if (settings().databaseUrl) await dropConnectionsOf(beats, worker);
      await removeWorker(beats, worker);
      log.info({ dead: { host: worker.host, pid: worker.pid } }, 'freed a dead worker’s jobs');
    }
    const live = [this.options, ...others.filter((worker) => !isDead(worker, true))];
    network.ownPorts.splice(0, Infinity, ...live.flatMap(({ webPort }) => webPort ?? []));
    this.delayedSites = delayedSites;

    if (paused) this.pause();
    else if (this.bulk.length === 0 && !this.draining) this.bulk = await this.addPools(PAUSED_POOLS);
    const secsOf = ({ name }: Pool): number =>
      (paused && PAUSED_POOLS.includes(name) ? null : nextJobs[queueOf(name)]) ?? Infinity;
    for (const pool of this.pools) if (secsOf(pool) <= 0) pool.nudge();
    return dead.length > 0 ? 0 : Math.min(...this.pools.map(secsOf));
  }

  private async beat(): Promise<FarmNews> {
    const { id, concurrency, busy } = this;
    const { command, webPort = null, only } = this.options;
    const sentAt = Date.now();
    const news = await beat(this.connections.beats, {
      id,
      host: os.hostname(),
      pid: process.pid,
      poolIds: this.pools.map((pool) => pool.id),
      concurrency,
      busy,
      forCommand: only !== undefined,
      allowHosts: this.services.network.allowHosts,
      webPort,
      command,
    });
    clearTimeout(this.cutOff);
    // The embedded database is never out of reach, though one long transaction holds up all others.
    if (settings().databaseUrl) this.stopAt(sentAt + 1000 * STOP_AFTER_SECS);
    return news;
  }

  private stopAt(time: number): void {
    const stop = (): void => {
      if (this.pools.every((pool) => pool.isIdle())) return this.stopAt(Date.now() + BUSY_BEAT_MS);
      const message = `This worker has not reached the database for ${STOP_AFTER_SECS} seconds, so it leaves its jobs to the others.`;
      this.options.onFatal(new UserError('unavailable', message));
    };
    this.cutOff = setTimeout(stop, time - Date.now()).unref();
  }
}
