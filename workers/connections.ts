import type { MessagePort } from 'node:worker_threads';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { connectThrough, createPool, databaseUrl, type Db } from '@/lib/db';
import { lender } from '@/lib/db/lending';

type Listener = Pick<pg.PoolClient, 'on' | 'removeListener'> & { query(sql: string): Promise<unknown> };
type OnListener = (error: unknown, listener?: Listener, release?: () => void) => void;

/** A worker's ten connections: seven for jobs and their threads, two to take and end jobs, and one to hear of new ones. */
export class Connections {
  private readonly forJobs = createPool(databaseUrl(), 7);
  private readonly forQueue = createPool(databaseUrl(), 3);
  private listening: Promise<{ listener: Listener; release(): void }> | null = null;

  readonly db: Db = connectThrough(new PrismaPg(this.forJobs, { disposeExternalPool: false }));
  readonly lend: (port: MessagePort) => void = lender(this.forJobs);

  /** graphile-worker keeps a connection for each pool to listen on, which it alone asks for by callback. Here they share one. */
  readonly queue = {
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

  async close(): Promise<void> {
    (await this.listening?.catch(() => null))?.release();
    await this.db.$disconnect();
    await Promise.all([this.forJobs.end(), this.forQueue.end()]);
  }

  private listen(): NonNullable<Connections['listening']> {
    const opening = (this.listening ??= this.forQueue.connect().then((client) => {
      let subscribed: Promise<unknown> | undefined;
      const release = (): void => {
        if (this.listening !== opening) return;
        this.listening = null;
        client.release(true);
      };
      client.setMaxListeners(0).on('error', release);
      const listener: Listener = {
        on: client.on.bind(client),
        removeListener: client.removeListener.bind(client),
        // Every pool sends the same LISTEN. One that stops must not deafen the others.
        query: async (sql) =>
          sql.startsWith('LISTEN') &&
          (subscribed ??= client.query(sql)).catch((error) => (release(), Promise.reject(error))),
      };
      return { listener, release };
    }));
    opening.catch(() => (this.listening = null));
    return opening;
  }
}
