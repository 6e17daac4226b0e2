import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** Opens the Postgres cluster in a folder, making it first if need be, so that commits reach the disk. */
export async function openCluster(dir: string): Promise<PGlite> {
  if (!fs.existsSync(dir)) await createCluster(dir);
  // PGlite turns fsync off with -F, and its file layer has no fsync to call.
  // The system caches the files anyway, and WebAssembly never gives memory back.
  const startParams = [
    ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
    '-c',
    'wal_sync_method=fsync',
    '-c',
    'shared_buffers=16MB',
  ];
  const db = await PGlite.create({ dataDir: dir, startParams });
  (db.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  await db.exec(`SET TimeZone = 'UTC'`);
  return db;
}

/** Built aside and then renamed, so that an interrupted first start leaves nothing half made. */
async function createCluster(dir: string): Promise<void> {
  const draft = `${dir}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create({ dataDir: draft })).close();
  fs.renameSync(draft, dir);
}

/** A single-user Postgres has no autovacuum and no checkpointer: this does their work, one statement per call of `run`. */
export async function tidyCluster(run: <Row>(sql: string) => Promise<Row[]>): Promise<void> {
  await run('SELECT pg_stat_force_next_flush()');
  const tables = await run<{ name: string }>(`
    SELECT relid::regclass::text AS name FROM pg_stat_user_tables
    WHERE greatest(n_dead_tup, n_mod_since_analyze) > 200 + n_live_tup / 5`);
  for (const { name } of tables) await run(`VACUUM (ANALYZE) ${name}`);
  await run('CHECKPOINT');
}
