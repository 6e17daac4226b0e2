import fs from 'node:fs';
import { createRequire } from 'node:module';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import type { SchemaEngine } from '@prisma/schema-engine-wasm';
import type pg from 'pg';
import { createPool } from './client';
import { migrationNames, migrationSql, prismaPath } from './migrations';

const BINDINGS = '@prisma/schema-engine-wasm/schema_engine_bg';
const NO_FILTERS = { externalTables: [], externalEnums: [] };
const CHAR_TYPE = 18;
/** The driver adapter cannot decode the catalogue's `"char"` and `name`, or their arrays: present them as text. */
const AS_TEXT: Record<number, number> = { [CHAR_TYPE]: 25, 19: 25, 1002: 1009, 1003: 1009 };

interface Bindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

export async function applyMigrations(url: string): Promise<void> {
  const migrationsList = {
    baseDir: prismaPath('migrations'),
    shadowDbInitScript: '',
    lockfile: {
      path: 'migration_lock.toml',
      content: fs.readFileSync(prismaPath('migrations', 'migration_lock.toml'), 'utf8'),
    },
    migrationDirectories: migrationNames().map((name) => ({
      path: name,
      migrationFile: { path: 'migration.sql', content: { tag: 'ok' as const, value: migrationSql(name) } },
    })),
  };
  await withEngine(url, (engine) => engine.applyMigrations({ migrationsList, filters: NO_FILTERS }));
}

/** The SQL that would bring a database in line with the schema, or null when it already is. */
export async function driftFrom(url: string, schema: string = readSchema()): Promise<string | null> {
  const files = [{ path: 'schema.prisma', content: schema }];
  const { exitCode, stdout } = await withEngine(url, (engine) =>
    engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      shadowDatabaseUrl: null,
      script: true,
      exitCode: true,
      filters: NO_FILTERS,
    }),
  );
  return exitCode === 0 ? null : stdout;
}

function readSchema(): string {
  return fs.readFileSync(prismaPath('schema.prisma'), 'utf8');
}

/** Runs Prisma's schema engine from its WebAssembly build, since the native one is a download that may be out of reach. */
async function withEngine<T>(url: string, use: (engine: SchemaEngine) => Promise<T>): Promise<T> {
  const bindings = await (loaded ??= loadBindings());
  const pool = createPool(url, 1, 0);
  try {
    const adapter = bindMigrationAwareSqlAdapterFactory(catalogueAdapter(pool));
    return await use(
      await bindings.SchemaEngine.new({ datamodels: [['schema.prisma', readSchema()]] }, () => {}, adapter),
    );
  } finally {
    await pool.end();
  }
}

let loaded: Promise<Bindings> | undefined;

async function loadBindings(): Promise<Bindings> {
  const bindings = (await import(BINDINGS)) as Bindings & WebAssembly.ModuleImports;
  const script = createRequire(prismaPath('schema.prisma')).resolve(BINDINGS);
  const { instance } = await WebAssembly.instantiate(fs.readFileSync(script.replace(/\.js$/, '.wasm')), {
    './schema_engine_bg.js': bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as (() => void) | undefined)?.();
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  return bindings;
}

function catalogueAdapter(pool: pg.Pool): PrismaPg {
  const query = pool.query.bind(pool) as (config: unknown, values?: unknown) => Promise<Partial<pg.QueryResult>>;
  let lastTypes: number[] = [];
  Object.assign(pool, {
    async query(config: unknown, values?: unknown) {
      const result = await query(config, values);
      lastTypes = result.fields?.map((field) => field.dataTypeID) ?? [];
      for (const field of result.fields ?? []) field.dataTypeID = AS_TEXT[field.dataTypeID] ?? field.dataTypeID;
      return result;
    },
  });
  return new (class extends PrismaPg {
    override async connect(): ReturnType<PrismaPg['connect']> {
      const adapter = await super.connect();
      const queryRaw = adapter.queryRaw.bind(adapter);
      adapter.queryRaw = async (sql) => {
        const result = await queryRaw(sql);
        const columnTypes = result.columnTypes.map((type, index) =>
          lastTypes[index] === CHAR_TYPE ? ColumnTypeEnum.Character : type,
        );
        return { ...result, columnTypes };
      };
      // The adapter would split a script at semicolons. Sent whole, a migration is one transaction.
      adapter.executeScript = async (script) => void (await query(script));
      return adapter;
    }
  })(pool);
}
