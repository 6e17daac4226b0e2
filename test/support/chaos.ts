// An import on three workers, while workers, browsers, renderers and the database are killed at seeded moments.
import fs from 'node:fs';
import path from 'node:path';
import { STORED_KEYS } from '@/lib/analyse';
import { seededRandom, shuffled } from '@/lib/learn';
import { startFixtureServer } from './fixture-server';
import { pagekin, scratchDir, startRunning } from './pagekin';
import { createDatabase, query, startPostgres } from './postgres';
import { kill, processTree, until } from './processes';

const WORKERS = 3;
const VICTIMS = {
  worker: /dist\/worker\.js/,
  browser: /^\S*chrom\S* (?!.*--type=)/,
  renderer: /--type=renderer/,
  database: null,
};

export interface ChaosReport {
  kills: string[];
  /** Pages that have exactly one capture, which is good and shows their own content, with all that belongs to it. */
  storedOnce: number;
  captures: number;
  /** The message of each capture that failed. */
  failures: string[];
  jobsLeft: number;
}

export async function importUnderFire(pages: number, killsOfEach: number, seed: number): Promise<ChaosReport> {
  const random = seededRandom(seed);
  const [postgres, site] = await Promise.all([
    startPostgres(),
    startFixtureServer({
      '*': ({ url }, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(`<title>${url}</title><h1>A page</h1>${'<p>Some words to lay out.</p>'.repeat(40)}`),
    }),
  ]);
  const url = await createDatabase(postgres.url);
  const env = { DATABASE_URL: url, PAGEKIN_ALLOW_HOSTS: site.host, PAGEKIN_SITE_LANES: '16' };
  const count = async (from: string): Promise<number> =>
    (await query<{ n: number }>(url, `SELECT count(*)::int AS n FROM ${from}`))[0].n;
  const finished = (): Promise<number> => count('"Capture" WHERE "finishedAt" IS NOT NULL');
  const workers = await Promise.all(
    Array.from({ length: WORKERS }, () => startRunning(['worker', '--concurrency', '1'], env)),
  );
  try {
    const list = path.join(scratchDir(), 'urls.txt');
    fs.writeFileSync(list, Array.from({ length: pages }, (_, n) => `${site.origin}/${n}`).join('\n'));
    await pagekin(['import', list, '--corpus', 'fire', '--no-wait', '--ignore-robots'], env);

    const plan = shuffled(
      Object.entries(VICTIMS).flatMap((victim) => Array<typeof victim>(killsOfEach).fill(victim)),
      random,
    );
    const kills: string[] = [];
    for (const [index, [name, pattern]] of plan.entries()) {
      const moment = Math.floor((0.7 * pages * (index + random())) / plan.length);
      await until(async () => (await finished()) >= moment, `page ${moment}`, 300);
      if (pattern) {
        const pick = random();
        const candidates = (): number[] =>
          workers.flatMap(({ child }) =>
            processTree(child.pid!)
              .filter(({ command }) => pattern.test(command))
              .map(({ pid }) => pid),
          );
        kill(await until(() => ((pids) => pids[Math.floor(pick * pids.length)])(candidates()), `a ${name} to kill`));
      } else {
        await postgres.crash();
      }
      kills.push(name);
    }
    await until(
      async () =>
        (await finished()) === pages && (await count('graphile_bulk.jobs WHERE attempts < max_attempts')) === 0,
      'the import to end',
      60 + 3 * pages,
    );

    const storedOnce = await count(`"Page" AS page JOIN "Capture" AS capture ON capture.id = page."coverId"
      JOIN "Snapshot" ON "Snapshot"."captureId" = capture.id JOIN "Screenshot" ON "Screenshot"."captureId" = capture.id
      WHERE page.url = '${site.origin}' || capture.title
        AND (SELECT count(*) FROM "Descriptor" WHERE "captureId" = capture.id) = ${STORED_KEYS.length}`);
    const failed = await query<{ message: string }>(url, `SELECT message FROM "Capture" WHERE outcome <> 'ok'`);
    return {
      kills,
      storedOnce,
      captures: await count('"Capture"'),
      failures: failed.map(({ message }) => message),
      jobsLeft: await count('graphile_bulk.jobs'),
    };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
    await Promise.all([postgres.stop(), site.close()]);
  }
}
