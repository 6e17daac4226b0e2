import type { MessagePort } from 'node:worker_threads';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { connectThrough, createPool, databaseUrl, NEW_JOBS, type Db } from '@/lib/db';
import { lender } from '@/lib/db/lending';

type Listener = Pick<pg.PoolClient, 'on' | 'removeListener'> & { query(sql: string): Promise<unknown> };
type OnListener = (error: unknown, listener?: Listener, release?: () => void) => void;

/**
 * A worker's ten connections: six for jobs and their threads, two to take and end jobs, one to hear of new ones, and one
 * for its heartbeat, which must go on while jobs wait for a dead worker's locks.
 */
export class Connections {
  private readonly forJobs: pg.Pool;
  private readonly forQueue: pg.Pool;
  private readonly forBeats: pg.Pool;
  private listening: Promise<{ listener: Listener; release(): void }> | null = null;

  readonly db: Db;
  readonly beats: Db;
  readonly lend: (port: MessagePort) => void;
  readonly queue: pg.Pool;

  /** `onJobs` hears which pool has new jobs. The name is empty where any may. */
  constructor(
    name: string,
    private readonly onJobs: (pool: string) => void,
  ) {
    [this.forJobs, this.forQueue, this.forBeats] = [6, 3, 1].map((size) =>
      createPool(databaseUrl(), size, undefined, name),
    );
    [this.db, this.beats] = [this.forJobs, this.forBeats].map((pool) =>
      connectThrough(new PrismaPg(pool, { disposeExternalPool: false })),
    );
    this.lend = lender(this.forJobs);
    this.queue = this.sharingListener();
  }

  /** graphile-worker keeps a connection for each pool to listen on, which it alone asks for by callback. Here they share one. */
  private sharingListener(): pg.Pool {
    return {
      connect: (onListener?: OnListener) =>
        onListener
          ? void this.listen().then(({ listener }) => onListener(undefined, listener, () => {}), onListener)
          : this.forQueue.connect(),
      query: this.forQueue.query.bind(this.forQueue),
      // Its cron makes sure that the pool's errors have a listener.
      listeners: this.forQueue.listeners.bind(this.forQueue),
      on: this.forQueue.on.bind(this.forQueue),
      removeListener: this.forQueue.removeListener.bind(this.forQueue),
    } as unknown as pg.Pool;
  }

  async close(): Promise<void> {
    (await this.listening?.catch(() => null))?.release();
    await Promise.all([this.db.$disconnect(), this.beats.$disconnect()]);
    await Promise.all([this.forJobs.end(), this.forQueue.end(), this.forBeats.end()]);
  }

  private listen(): NonNullable<Connections['listening']> {
    const opening = (this.listening ??= this.forQueue.connect().then((client) => {
      let subscribed: Promise<unknown> | undefined;
      const release = (): void => {
        if (this.listening !== opening) return;
        this.listening = null;
        client.release(true);
      };
      client
        .setMaxListeners(0)
        .on('error', release)
        .on('notification', ({ channel, payload = '' }) => channel === NEW_JOBS && this.onJobs(payload));
      const listener: Listener = {
        on: client.on.bind(client),
        removeListener: client.removeListener.bind(client),
        // Every pool sends a LISTEN, for which this one stands. One that stops must not deafen the others.
        query: async (sql) =>
          sql.startsWith('LISTEN') &&
          (subscribed ??= client.query(`LISTEN "${NEW_JOBS}"`)).catch((error) => (release(), Promise.reject(error))),
      };
      return { listener, release };
    }));
    opening.catch(() => (this.listening = null));
    return opening;
  }
}
