import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlDriverAdapterFactory } from '@prisma/driver-adapter-utils';
import pg from 'pg';
import { settings } from '@/lib/settings';
import { readClock } from './clock';
import { embeddedUrl } from './embedded/paths';
import { PrismaClient, type Prisma } from './generated/client';

export type Db = PrismaClient;

/** A transaction, or the client outside one. Inside one, never use the outer client: embedded, it would wait for ever. */
export type Tx = Prisma.TransactionClient;

const WAIT_MS = 120_000;

export function databaseUrl(): string {
  const { databaseUrl, data } = settings();
  return databaseUrl ?? embeddedUrl(data);
}

/** Adds the time zone to what a connection starts with. */
class UtcClient extends pg.Client {
  // The driver adapter sends times without a zone, so a server in another zone would shift them. As a parameter of its
  // own, PgBouncer passes the zone on, and it outranks any `options` in the URL. pg has no setting for that.
  getStartupConf(): Record<string, string> {
    return { ...(pg.Client.prototype as UtcClient).getStartupConf.call(this), TimeZone: 'UTC' };
  }
}

export function createPool(url: string, max: number, idleTimeoutMillis: number = 10_000, name?: string): pg.Pool {
  const pool = new pg.Pool({
    // So that `sslmode` means what it means to psql.
    connectionString: /[?&]sslmode=/.test(url) ? `${url}&uselibpqcompat=true` : url,
    max,
    idleTimeoutMillis,
    connectionTimeoutMillis: WAIT_MS,
    Client: UtcClient,
    application_name: name,
    // Or a query would wait for ever on a server that has gone without a word.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    ...(url !== embeddedUrl(settings().data) && { onConnect: readClock }),
  });
  // A lost connection fails the query that needs it. Unheard, it would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export function connect(url: string = databaseUrl(), connections: number = 5): Db {
  return connectThrough(new PrismaPg(createPool(url, connections), { disposeExternalPool: true }));
}

export function connectThrough(adapter: SqlDriverAdapterFactory): Db {
  return new PrismaClient({ adapter, transactionOptions: { maxWait: WAIT_MS, timeout: WAIT_MS } });
}
