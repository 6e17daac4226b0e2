import { Logger, runMigrations } from 'graphile-worker';
import type pg from 'pg';
import { isUserError, UserError } from '@/lib/errors';
import { createPool } from './client';
import { refuseOtherVersions } from './members';
import { APPLIED_MIGRATIONS, migrationNames } from './migrations';
import { QUEUES } from './queue';
import { applyMigrations } from './schema-engine';
import { checkRights, whyNotOpened } from './traps';

/** Brings a database up to this version's schema. One that a newer version has migrated is refused, untouched. */
export async function migrate(url: string): Promise<void> {
  const pool = createPool(url, 1);
  try {
    const known = migrationNames();
    const applied = await appliedSoFar(pool);
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) {
      throw new UserError(
        'conflict',
        `This database was written by a newer version of Pagekin (migration ${unknown}). Upgrade Pagekin to open it.`,
      );
    }
    if (applied.length > 0) await refuseOtherVersions(pool);
    await checkRights(pool, { tables: applied.length < known.length, schemas: [...QUEUES] });
    if (applied.length < known.length) await applyMigrations(url);
    const logger = new Logger(() => () => {});
    for (const schema of QUEUES) await runMigrations({ pgPool: pool, schema, noPreparedStatements: true, logger });
  } catch (error) {
    throw isUserError(error) ? error : whyNotOpened(error);
  } finally {
    await pool.end();
  }
}

async function appliedSoFar(pool: pg.Pool): Promise<string[]> {
  const table = await pool.query<{ found: boolean }>(`SELECT to_regclass('_prisma_migrations') IS NOT NULL AS found`);
  if (!table.rows[0].found) return [];
  const { rows } = await pool.query<{ name: string }>(APPLIED_MIGRATIONS);
  return rows.map(({ name }) => name);
}
