import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOver, type Import } from '@/lib/schemas';
import { quantile, sum } from '@/lib/learn';
import { call, scratchDir, type Env } from '@/test/support/pagekin';
import { createDatabase, startPostgres } from '@/test/support/postgres';
import { processTree } from '@/test/support/processes';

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
  return Math.round(sum(matching.map(({ residentBytes }) => residentBytes)) / 1e6);
}

/** The same, with shared memory divided among the processes that share it. */
export function proportionalMegabytes(pid: number): number {
  const kilobytes = processTree(pid).map((running) =>
    Number(/^Pss:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${running.pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0),
  );
  return Math.round((sum(kilobytes) * 1024) / 1e6);
}

const TICKS_PER_SEC = 100;

/** Of a process and all below it, with the children that they have waited for. */
export function cpuSecs(root: number): number {
  const ticks = processTree(root).flatMap(({ pid }) =>
    fs.existsSync(`/proc/${pid}`)
      ? fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15)
      : [],
  );
  return sum(ticks.map(Number)) / TICKS_PER_SEC;
}

/** The processor time that the whole machine has used. */
export function busyMs(): number {
  return sum(os.cpus().map(({ times: { user, nice, sys, irq } }) => user + nice + sys + irq));
}

const NEAR_THE_END = 6;
let corpora = 0;

/** Imports URLs into a new corpus, and returns the import's path in the API. */
export async function importUrls(server: string, urls: string[]): Promise<string> {
  const { id: corpus } = await call(server, 'POST', '/corpora', { name: `Run ${++corpora}` });
  return `/imports/${(await call(server, 'POST', `/corpora/${corpus}/imports`, { text: urls.join('\n') })).id}`;
}

/** Throws unless every page rendered, so that a failure can never pass for speed. */
export async function untilRendered(server: string, path: string, pages: number): Promise<void> {
  const read = (): Promise<Import> => call(server, 'GET', path);
  // Asking takes processor time from the pages, so it is done often only near the end.
  for (let seen; !isOver((seen = await read()));) await sleep(seen.renders.waiting > NEAR_THE_END ? 1000 : 100);
  const { renders } = await read();
  if (renders.ok !== pages) throw new Error(JSON.stringify(await call(server, 'GET', `${path}/failures`)));
}
