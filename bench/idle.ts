// The processor time and memory of an idle `serve`. Linux only.
//   npx tsx bench/idle.ts [SECONDS]
import { setTimeout as sleep } from 'node:timers/promises';
import { call, serve } from '@/test/support/pagekin';
import { loadSamples } from './farm/large-corpus';
import { cpuSecs, proportionalMegabytes, residentMegabytes, timed, withNewDatabase } from './farm/setting';

/** Long enough for training to end, and for idle threads to be let go. */
const SETTLE_MS = 100_000;

const secs = Number(process.argv[2] ?? 90);

await withNewDatabase('embedded', async (env) => {
  const server = await serve(env);
  const pid = server.child.pid!;
  await loadSamples(server.url);
  await sleep(SETTLE_MS);
  const before = cpuSecs(pid);
  await sleep(secs * 1000);
  console.log(
    `${((100 * (cpuSecs(pid) - before)) / secs).toFixed(1)}% of a core, ${proportionalMegabytes(pid)} MB, or ${residentMegabytes(pid)} MB resident`,
  );
  for (const name of ['cli', 'database', 'web', 'worker'])
    console.log(`  ${name}: ${residentMegabytes(pid, new RegExp(`dist/${name}\\.js`))} MB`);
  for (const state of ['resting', 'awake']) {
    const verdictSecs = await timed(async () => {
      const { id } = await call(server.url, 'POST', '/samples/predictions', { genre: 'forum', corpus: 'Sample pages' });
      await call(server.url, 'GET', `/predictions/${id}?wait=60`);
    });
    console.log(`A verdict takes ${verdictSecs.toFixed(1)} s when it is ${state}.`);
  }
  await server.stop();
});
