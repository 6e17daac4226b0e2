import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkBrowser, findBrowser } from '@/lib/render';
import type { RendererOptions } from '@/lib/render';
import { startFixtureServer } from '@/test/support/fixture-server';
import type { Route } from '@/test/support/fixture-server';
import { after, ARTICLE, never, ok, page, rendererFor, textOf } from './support';

const PATIENT = { timeout: 30_000 };

/** The real browser behind a script that records each launch, and gives its process group as the user agent. */
function recordedBrowser(onFirstLaunch = ':') {
  const folder = mkdtempSync(join(tmpdir(), 'pagekin-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, log] = [join(folder, basename(findBrowser()!)), join(folder, 'log')];
  const record = `echo "$$ $TMPDIR" >> ${log}\nif [ $(wc -l < ${log}) -eq 1 ]; then ${onFirstLaunch}; fi`;
  writeFileSync(path, `#!/bin/sh\n${record}\nexec "${findBrowser()}" --user-agent=$$ "$@"\n`, { mode: 0o755 });
  const launches = () =>
    readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => ({ group: parseInt(line), scratch: line.replace(/^\d+ /, '') }));
  const leftovers = () => {
    const running = execFileSync('ps', ['-A', '-o', 'pgid=,stat='], { encoding: 'utf8' })
      .trim()
      .split('\n')
      .filter((line) => !line.includes('Z'))
      .map((line) => parseInt(line));
    return launches().filter(({ group, scratch }) => running.includes(group) || existsSync(scratch));
  };
  return { path, launches, leftovers };
}

async function farm(routes: Record<string, Route>, options: Partial<RendererOptions> = {}, onFirstLaunch?: string) {
  const browser = recordedBrowser(onFirstLaunch);
  const server = await startFixtureServer({ '/': page('Fine'), ...routes });
  const renderer = await rendererFor([server.host], { browserPath: browser.path, ...options });
  onTestFinished(async () => void (await Promise.all([renderer.close(), server.close()])));
  const visit = (path = '/', signal?: AbortSignal) =>
    renderer.render({ kind: 'live', url: server.origin + path }, { noPictures: true, signal });
  return { ...browser, server, renderer, visit };
}

test('the browser is recycled, and no job is lost', async () => {
  const { visit, launches, leftovers } = await farm({}, { limits: { pagesPerBrowser: 7 } });
  const results = await Promise.all(Array.from({ length: 30 }, () => visit()));
  expect(results.map(({ outcome }) => outcome)).toEqual(Array(30).fill('ok'));
  expect(launches()).toHaveLength(5);
  await vi.waitFor(() => expect(leftovers()).toHaveLength(1), PATIENT);
});

test('no more pages than the concurrency are open at once', async () => {
  const held: (() => void)[] = [];
  let [open, most] = [0, 0];
  const hold: Route = (_, response) => {
    most = Math.max(most, ++open);
    held.push(() => response.end(page(`${open--} open`)));
    if (held.length === 2) setTimeout(() => held.splice(0).forEach((release) => release()), 300);
  };
  const { visit } = await farm({ '/hold': hold }, { concurrency: 2 });
  await Promise.all([1, 2, 3, 4].map(() => visit('/hold')));
  expect(most).toBe(2);
});

test('jobs share no cookies or storage', async () => {
  const { visit } = await farm({
    '/': page(
      `<script>document.write('Seen: ' + document.cookie + localStorage.length); document.cookie = 'a=1'; localStorage.a = 1</script>`,
    ),
  });
  expect([textOf(ok(await visit())), textOf(ok(await visit()))]).toEqual(['Seen: 0', 'Seen: 0']);
});

test('a page that kills the browser every time fails, and those beside it do not', async () => {
  const kill: Route = ({ headers }) => process.kill(-parseInt(headers['user-agent']!), 'SIGKILL');
  const { visit } = await farm({ '/kill': kill, '/slow': after(1000, ARTICLE) });
  const results = await Promise.all([visit('/slow'), visit('/kill'), visit('/slow'), visit()]);
  expect(results.map(({ outcome }) => outcome)).toEqual(['ok', 'crashed', 'ok', 'ok']);
});

test('a render can be cancelled, running or waiting, and by closing', async () => {
  const { visit, server, renderer } = await farm({ '/never': never }, { concurrency: 1 });
  const [running, waiting] = [new AbortController(), new AbortController()];
  const results = [visit('/never', running.signal), visit('/', waiting.signal)];
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), PATIENT);
  waiting.abort();
  expect((await results[1]).outcome).toBe('cancelled');
  running.abort();
  expect((await results[0]).outcome).toBe('cancelled');
  ok(await visit());
  const last = visit('/never');
  await renderer.close();
  expect([(await last).outcome, (await visit()).outcome]).toEqual(['cancelled', 'cancelled']);
});

test('a stopped browser leaves nothing at shutdown', async () => {
  const { visit, renderer, launches, leftovers } = await farm({});
  ok(await visit());
  process.kill(-launches()[0].group, 'SIGSTOP');
  expect(leftovers()).toHaveLength(1);
  await renderer.close();
  await vi.waitFor(() => expect(leftovers()).toEqual([]), PATIENT);
});

test('a browser that stalls on its first launch is ended, and the next works', async () => {
  const { visit, launches, leftovers } = await farm({}, { limits: { launchSecs: 6 } }, 'sleep 600');
  ok(await visit());
  expect(leftovers()).toEqual([launches()[1]]);
});

test('a bundled renderer works, and leaves nothing when it is killed, even with its browser stopped', async () => {
  const { path, launches, leftovers } = recordedBrowser();
  const server = await startFixtureServer({ '/': page(`${ARTICLE}<script>0</script>`) });
  onTestFinished(server.close);
  const contents = `import { createRenderer } from './lib/render';
    const renderer = await createRenderer({ concurrency: 1, browserPath: '${path}', allowHosts: ['${server.host}'], timeoutSecs: 100 });
    console.log((await renderer.render({ kind: 'live', url: '${server.origin}' })).outcome);`;
  const bundle = buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    keepNames: true,
    write: false,
  });
  const child = spawn(process.execPath, ['--input-type=module'], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.end(bundle.outputFiles[0].text);
  expect(String(await once(child.stdout, 'data'))).toBe('ok\n');

  process.kill(-launches()[0].group, 'SIGSTOP');
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(leftovers()).toEqual([]), PATIENT);
});

test('checking the browser reports it, or says why it cannot start', async () => {
  expect(await checkBrowser({ noSandbox: true })).toMatchObject({
    path: findBrowser(),
    version: expect.stringMatching(/Chrome\/\d+/),
    sandbox: false,
  });
  await expect(checkBrowser({ browserPath: '/no/such/browser' })).rejects.toThrow(
    'There is no browser at /no/such/browser',
  );

  const { path } = recordedBrowser();
  writeFileSync(path, '#!/bin/sh\necho "libnss3.so: cannot open shared object file" >&2\nexit 127\n');
  await expect(rendererFor([], { browserPath: path })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining('libnss3.so'),
  });
});

test.each([{ allowHosts: ['*'] }, { language: 'German please' }, { userAgent: 'a\nb' }])(
  'the setting %o is refused',
  (options) => expect(rendererFor([], options)).rejects.toMatchObject({ name: 'UserError', kind: 'invalid' }),
);
