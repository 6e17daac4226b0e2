import fs from 'node:fs';
import { quantile } from '@/lib/learn';
import { call, scratchDir, type Env } from '@/test/support/pagekin';
import { createDatabase, startPostgres } from '@/test/support/postgres';
import { processTree, until } from '@/test/support/processes';

/** Runs `use` with the settings of a new database, which is removed afterwards. */
export async function withNewDatabase(kind: string, use: (env: Env) => Promise<void>): Promise<void> {
  if (!['embedded', 'postgres'].includes(kind)) throw new Error(`The database is embedded or postgres, not ${kind}.`);
  const data = scratchDir();
  const postgres = kind === 'postgres' ? await startPostgres() : null;
  try {
    await use({ PAGEKIN_DATA: data, ...(postgres && { DATABASE_URL: await createDatabase(postgres.url) }) });
  } finally {
    await postgres?.stop();
    fs.rmSync(data, { recursive: true, force: true });
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

/** Of the processes at or below `pid` whose command matches. Memory that they share counts once for each. */
export function residentMegabytes(pid: number, command: RegExp = /./): number {
  const matching = processTree(pid).filter((running) => command.test(running.command));
  return Math.round(matching.reduce((sum, { residentBytes }) => sum + residentBytes, 0) / 1e6);
}

let corpora = 0;

/** Imports URLs into a new corpus, and returns the import's path in the API. */
export async function importUrls(server: string, urls: string[]): Promise<string> {
  const { id: corpus } = await call(server, 'POST', '/corpora', { name: `Run ${++corpora}` });
  return `/imports/${(await call(server, 'POST', `/corpora/${corpus}/imports`, { text: urls.join('\n') })).id}`;
}

/** Throws unless every page rendered, so that a failure can never pass for speed. */
export async function untilRendered(server: string, path: string, pages: number): Promise<void> {
  await until(async () => (await call(server, 'GET', path)).state === 'done', 'the import', 60 + 10 * pages);
  const { renders } = await call(server, 'GET', path);
  if (renders.ok !== pages) throw new Error(JSON.stringify(await call(server, 'GET', `${path}/failures`)));
}
