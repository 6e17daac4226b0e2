import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { killTree, ordinaryUser, until } from './processes';

export interface Postgres {
  /** Of the cluster's first database. */
  url: string;
  pid(): number;
  /** Kills every process of the cluster, and starts it again. */
  crash(): Promise<void>;
  stop(): Promise<void>;
}

/** The folder of Postgres's server programs, if they are installed. */
export function findPostgres(): string | undefined {
  const debian = fs.existsSync('/usr/lib/postgresql')
    ? fs.readdirSync('/usr/lib/postgresql').map((version) => `/usr/lib/postgresql/${version}/bin`)
    : [];
  return [...(process.env.PATH ?? '').split(path.delimiter), ...debian].find((dir) =>
    fs.existsSync(path.join(dir, 'initdb')),
  );
}

/** A private cluster on a Unix socket. With `tls`, it also listens on that loopback port, and with `host` in that network namespace. */
export async function startPostgres(
  tls?: { port: number; key: string; cert: string },
  host?: { space: string; address: string; port: number },
): Promise<Postgres> {
  const bin = findPostgres();
  if (!bin) throw new Error('Postgres is not installed: initdb is on no usual path.');
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'pagekin-pg-'));
  const user = ordinaryUser();
  if (user) fs.chownSync(dir, user.uid, user.gid);
  const options = { ...user, cwd: dir, stdio: 'ignore' } as const;
  execFileSync(
    path.join(bin, 'initdb'),
    ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'],
    options,
  );

  for (const [name, text] of Object.entries(tls ? { 'server.key': tls.key, 'server.crt': tls.cert } : {})) {
    fs.writeFileSync(path.join(dir, 'data', name), text, { mode: 0o600 });
    if (user) fs.chownSync(path.join(dir, 'data', name), user.uid, user.gid);
  }

  const url = `postgres://postgres@localhost${(tls ?? host) ? `:${(tls ?? host)!.port}` : ''}/postgres?host=${encodeURIComponent(dir)}`;
  let server: ChildProcess;
  // A zone far from UTC shows any time that is stored or read without one.
  const flags = [
    '-D',
    'data',
    '-k',
    dir,
    '-c',
    'listen_addresses=',
    '-c',
    'timezone=Asia/Kathmandu',
    '-c',
    'max_connections=200',
    // Tests kill processes, never the machine.
    '-F',
    ...(tls ? ['-h', '127.0.0.1', '-p', String(tls.port), '-l'] : []),
    ...(host ? ['-h', host.address, '-p', String(host.port)] : []),
  ];
  if (host) fs.appendFileSync(path.join(dir, 'data', 'pg_hba.conf'), 'host all all samenet trust\n');
  const entering = host && [`--net=/run/netns/${host.space}`, '-S', `${user!.uid}`, '-G', `${user!.gid}`];
  const start = async (): Promise<void> => {
    const launch = (): ChildProcess =>
      (server = entering
        ? spawn('nsenter', [...entering, path.join(bin, 'postgres'), ...flags], { cwd: dir, stdio: 'ignore' })
        : spawn(path.join(bin, 'postgres'), flags, options));
    launch();
    // After a crash it refuses to start until the last of its old processes has gone.
    await until(
      async () =>
        (server.exitCode === null || launch()) &&
        query(url, 'SELECT 1').then(
          () => true,
          () => false,
        ),
      'Postgres to start',
    );
  };
  await start();
  return {
    url,
    pid: () => server.pid!,
    async crash() {
      const exited = once(server, 'exit');
      killTree(server.pid!);
      await exited;
      await start();
    },
    async stop() {
      const exited = once(server, 'exit');
      server.kill('SIGQUIT');
      await exited;
      fs.rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** A new database in the cluster, empty unless it has a template. Returns its URL. */
export async function createDatabase(clusterUrl: string, template: string = 'template0'): Promise<string> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await query(clusterUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return clusterUrl.replace('/postgres?', `/${name}?`);
}

export async function query<Row extends object>(url: string, sql: string, values: unknown[] = []): Promise<Row[]> {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    await client.end();
  }
}
