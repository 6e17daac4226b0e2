// One long list under `auto`, on two workers of which one is killed and replaced: docs/benchmarks/markup.md.
//   npx tsx bench/long-list.ts [URLS]
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '@/lib/learn';
import type { BatchLine, Import, Paged } from '@/lib/schemas';
import { call, ROOT, serve, startRunning } from '@/test/support/pagekin';
import { killTree } from '@/test/support/processes';
import { median, residentMegabytes, withNewDatabase } from './farm/setting';

const URLS = Number(process.argv[2] ?? 200_000);
const SITES = 20;
const ONE_BUILT_BY_SCRIPT_IN = 1000;
const STRETCHES = 10;

const page = readFileSync(path.join(ROOT, 'samples/try/article.html'), 'utf8');
const shell = `<div id="root"></div><script>root.innerHTML = ${JSON.stringify(page)}</script>`;
const requests = new Uint8Array(URLS);
const sites = range(SITES).map(() =>
  createServer(({ url }, response) => {
    const n = Number(/^\/stories\/(\d+)$/.exec(url!)?.[1] ?? NaN);
    if (Number.isNaN(n)) return void response.writeHead(404).end();
    requests[n]++;
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      .end(n % ONE_BUILT_BY_SCRIPT_IN ? page : shell);
  }).listen(0, '127.0.0.1'),
);
await Promise.all(sites.map((site) => once(site, 'listening')));
const hosts = sites.map((site) => `127.0.0.1:${(site.address() as AddressInfo).port}`);
const urlOf = (n: number): string => `http://${hosts[Math.floor(n / 100) % SITES]}/stories/${n}`;

await withNewDatabase('postgres', async (own) => {
  const env = { ...own, PAGEKIN_ALLOW_HOSTS: hosts.join() };
  const server = await serve(env);
  let second = await startRunning(['worker'], env);
  try {
    const upload = await fetch(`${server.url}/api/v1/uploads?name=list.txt`, {
      method: 'POST',
      headers: { 'content-type': 'application/octet-stream' },
      body: range(URLS).map(urlOf).join('\n'),
    });
    const started = performance.now();
    const { id } = await call<Import>(server.url, 'POST', '/batches', {
      uploads: [await upload.json()],
      render: 'auto',
      keep: 'none',
    });
    const stretches = range(STRETCHES).map(() => ({ worker: [] as number[], web: [] as number[], secs: 0 }));
    let killed = false;
    for (
      let seen: Import;
      (seen = await call(server.url, 'GET', `/imports/${id}`)).state !== 'done';
      await sleep(3000)
    ) {
      if (seen.state === 'failed') throw new Error(seen.message!);
      const stretch = stretches[Math.min(STRETCHES - 1, Math.floor((STRETCHES * seen.renders.ok) / URLS))];
      stretch.worker.push(residentMegabytes(server.child.pid!, /dist\/worker\.js/));
      stretch.web.push(residentMegabytes(server.child.pid!, /dist\/web\.js/));
      stretch.secs = Math.round((performance.now() - started) / 1000);
      if (killed || seen.renders.ok < 0.4 * URLS) continue;
      killed = true;
      killTree(second.child.pid!);
      second = await startRunning(['worker'], env);
    }
    const secs = (performance.now() - started) / 1000;
    console.table(
      stretches.map(({ worker, web, secs }, at) => ({
        'up to': ((at + 1) * URLS) / STRETCHES,
        secs,
        'worker MB': median(worker),
        'web MB': median(web),
      })),
    );

    const answers = new Uint8Array(URLS);
    let rendered = 0;
    for (let cursor: string | null = '0'; cursor !== null;) {
      const { items, next }: Paged<BatchLine> = await call(
        server.url,
        'GET',
        `/batches/${id}/answers?order=arrival&limit=1000&cursor=${cursor}`,
      );
      for (const line of items)
        if (line.outcome === 'ok' && line.input === urlOf(line.position - 1)) answers[line.position - 1]++;
      rendered += items.filter((line) => line.rendered).length;
      cursor = next;
    }
    const answeredOnce = answers.filter((count) => count === 1).length;
    const fetchedAgain = requests.filter((count) => count > 1).length - rendered;
    console.log({
      URLS,
      killed,
      answeredOnce,
      rendered,
      fetchedAgain,
      secs: Math.round(secs),
      'a second': Math.round(URLS / secs),
    });
    if (answeredOnce !== URLS || !killed) process.exitCode = 1;
  } finally {
    await Promise.all([server.stop(), second.stop()]);
  }
});
for (const site of sites) site.close().closeAllConnections();
