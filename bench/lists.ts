// Time and memory to queue a long list, and to start answering one. The URLs are those of a server on loopback.
//   npx tsx bench/lists.ts embedded|postgres [ROWS]
import fs from 'node:fs';
import path from 'node:path';
import { startFixtureServer } from '@/test/support/fixture-server';
import { pagekin, start, type Env, type Started } from '@/test/support/pagekin';
import { until } from '@/test/support/processes';
import { residentMegabytes, timed, withNewDatabase } from './farm/setting';

const ANSWERS = 50;

const [kind = 'embedded', most = '200000'] = process.argv.slice(2);
const site = await startFixtureServer({ '*': `<h1>A page</h1>${'<p>Some words to lay out.</p>'.repeat(20)}` });
const results: object[] = [];

for (const rows of [Number(most) / 10, Number(most)]) {
  const run = (command: string, measure: (file: string, env: Env) => Promise<object>): Promise<void> =>
    withNewDatabase(kind, async (env) => {
      const file = path.join(env.PAGEKIN_DATA, 'list.csv');
      fs.writeFileSync(
        file,
        ['url,category', ...Array.from({ length: rows }, (_, n) => `${site.origin}/${n},kind ${n % 7}`)].join('\n'),
      );
      // Making the database is not part of the time.
      await pagekin(['user', 'list'], env);
      results.push({ command, rows, ...(await measure(file, { ...env, PAGEKIN_ALLOW_HOSTS: site.host })) });
    });

  await run('import --no-wait', async (file, env) => {
    const command = start(['import', file, '--corpus', 'long', '--no-wait', '--json'], env);
    const measured = await watch(command, () => command.ended);
    if (JSON.parse(command.stdout()).added !== rows) throw new Error(command.stderr());
    return measured;
  });
  await run(`predict, to answer ${ANSWERS}`, async (file, env) => {
    const command = start(['predict', '--from', file, '--keep', 'none', '--json'], env);
    const measured = await watch(command, () =>
      until(() => command.stdout().split('"ok"').length > ANSWERS, 'answers', 900),
    );
    command.child.kill();
    await command.ended;
    return measured;
  });
}
console.table(results);
await site.close();

async function watch({ child }: Started, done: () => Promise<unknown>): Promise<object> {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, residentMegabytes(child.pid!, /dist\/cli\.js/))), 500);
  const secs = await timed(done).finally(() => clearInterval(timer));
  return { secs: Math.round(secs), 'peak MB': peak };
}
