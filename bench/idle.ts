// The processor time of an idle `serve`, against another built checkout of Pagekin. Linux only.
//   npx tsx bench/idle.ts OTHER_CHECKOUT [SECONDS]
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, serve } from '@/test/support/pagekin';
import { loadSamples } from './farm/large-corpus';
import { cpuSecs, residentMegabytes, withNewDatabase } from './farm/setting';

/** Long enough for training to end, and for idle threads to be let go. */
const SETTLE_MS = 100_000;

const [other, length = '120'] = process.argv.slice(2);
if (!other) throw new Error('Name a built checkout to compare with.');
const checkouts = { other: path.resolve(other), this: ROOT };

const figures: Record<string, Record<string, number>> = {};
for (const [name, root] of Object.entries(checkouts)) {
  await withNewDatabase('embedded', async (database) => {
    const env = { ...database, PAGEKIN_ROOT: root };
    const server = await serve(env);
    const pid = server.child.pid!;
    await loadSamples(server.url);
    await sleep(SETTLE_MS);
    const before = cpuSecs(pid);
    await sleep(Number(length) * 1000);
    figures[name] = {
      'idle, % of a core': (100 * (cpuSecs(pid) - before)) / Number(length),
      'idle, MB': residentMegabytes(pid),
    };
    await server.stop();
  });
}
console.table(
  Object.entries(figures.this).map(([figure, value]) => ({
    figure,
    other: figures.other[figure].toFixed(2),
    this: value.toFixed(2),
    ratio: (value / figures.other[figure]).toFixed(2),
  })),
);
