import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { downloadBrowser } from '@/cli/download-browser';
import { checkBrowser, findBrowser } from '@/lib/render';
import { findBrowsers } from '@/lib/render/find-browser';
import { zip } from '../formats/saved/support';
import { migratedDatabase } from '../support/databases';
import { answer, startFixtureServer } from '../support/fixture-server';
import { pagekin, ROOT, scratchDir } from '../support/pagekin';

const REAL = findBrowser(process.env.PAGEKIN_BROWSER);
const WORKING = `#!/bin/sh\nexec "${REAL}" "$@"\n`;
const BROKEN =
  '#!/bin/sh\necho "error while loading shared libraries: libnss3.so: cannot open shared object file" >&2\nexit 127\n';

function program(name, script) {
  const file = path.join(scratchDir(), name);
  fs.writeFileSync(file, script, { mode: 0o755 });
  return file;
}

test('a browser that does not start gives way to the next', async () => {
  const broken = program('chromium-headless-shell', BROKEN);
  const { lines } = await pagekin(['doctor', '--json'], {
    ...(await migratedDatabase()),
    PATH: `${path.dirname(broken)}:${process.env.PATH}`,
    PAGEKIN_BROWSER: '',
  });
  expect(lines[0].checks[0]).toMatchObject({
    name: 'browser',
    status: 'ok',
    message: expect.not.stringContaining(broken),
  });
});

test('one that was named does not, and the message says what to install', async () => {
  const { code, stderr } = await pagekin(['worker'], { PAGEKIN_BROWSER: program('chromium', BROKEN) });
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/needs the system library libnss3\.so\.\nInstall Chromium/);
});

test('nor is it chosen later, where none is named', async () => {
  const other = program('chromium', WORKING);
  vi.stubEnv('PATH', `${process.env.PATH}:${path.dirname(other)}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  await checkBrowser({ browserPath: other, noSandbox: true });
  expect(await checkBrowser({ noSandbox: true })).toMatchObject({ path: findBrowser() });
});

test('a snap is given a folder that it can read', async () => {
  const home = scratchDir();
  const snap = program(
    path.basename(REAL),
    `#!/bin/sh\n# /snap/bin/chromium\necho "$TMPDIR" > ${home}/given\nexec "${REAL}" "$@"\n`,
  );
  const { code } = await pagekin(['describe', path.join(ROOT, 'samples/try/forum.html')], {
    HOME: home,
    PAGEKIN_BROWSER: snap,
  });
  expect(code).toBe(0);
  expect(fs.readFileSync(path.join(home, 'given'), 'utf8')).toContain(`${home}/snap/chromium/common/`);
});

describe('the download', () => {
  const archive = (script) =>
    zip({
      'chrome-headless-shell-linux64/icudtl.dat': randomBytes(3_000_000),
      'chrome-headless-shell-linux64/chrome-headless-shell': script,
    });

  async function download(route, machine = 'linux x64') {
    const [mirror, home] = [await startFixtureServer({ '*': route }), scratchDir()];
    onTestFinished(mirror.close);
    const cacheDir = path.join(home, '.cache/pagekin/browsers');
    const start = async (browserPath) => void (await checkBrowser({ browserPath, noSandbox: true }));
    const error = await downloadBrowser({ cacheDir, mirror: `${mirror.origin}/cft/`, start, machine }).catch(
      (thrown) => thrown,
    );
    const files = fs.readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return { error, home, mirror, files: files.map(({ name }) => name).sort() };
  }

  test('is unpacked whole, and then found', async () => {
    const { error, home, mirror, files } = await download(answer(200, await archive(WORKING)));
    expect(error).toBeUndefined();
    expect(mirror.requests.map(({ url }) => url)).toEqual([
      expect.stringMatching(/^\/cft\/[\d.]+\/linux64\/chrome-headless-shell-linux64\.zip$/),
    ]);
    expect(files).toEqual(['chrome-headless-shell', 'icudtl.dat']);
    vi.stubEnv('HOME', home);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(findBrowsers().filter((found) => found.startsWith(home))).toHaveLength(1);
  });

  test.each([
    ['is missing', async () => answer(404), /HTTP status 404/],
    ['is a sign-in page', async () => answer(200, '<h1>Sign in</h1>'), /damaged or cut short/],
    ['does not start', async () => answer(200, await archive(BROKEN)), /libnss3/],
    [
      'breaks off',
      async () => (_, response) =>
        response.writeHead(200, { 'content-length': 9e6 }).write('PK', () => response.destroy()),
      /downloaded/,
    ],
  ])('that %s leaves nothing behind', async (_, route, reason) => {
    const { error, files } = await download(await route());
    expect(error.message).toMatch(reason);
    expect(error.message).toMatch(/Install Chromium/);
    expect(files).toEqual([]);
  });

  test('is not tried for Linux on Arm, which has none', async () => {
    const { error, mirror } = await download(answer(500), 'linux arm64');
    expect(error.message).toMatch(/no browser to download for linux arm64/);
    expect(mirror.requests).toEqual([]);
  });
});

test.skipIf(process.platform !== 'linux')('the command has enough threads for many slow name lookups', () => {
  const report = program(
    'report.cjs',
    `process.on('exit', () => console.log(require('fs').readdirSync('/proc/self/task').length))`,
  );
  const output = execFileSync(
    process.execPath,
    ['--require', report, path.join(ROOT, 'bin/pagekin.cjs'), '--version'],
    { encoding: 'utf8' },
  );
  expect(Number(output.trim().split('\n').at(-1))).toBeGreaterThan(64);
});

const isOpenToAll = (folder) =>
  folder === '/' || (fs.statSync(folder).mode & 0o001 && isOpenToAll(path.dirname(folder)));

test.skipIf(process.getuid() !== 0 || !isOpenToAll(ROOT))(
  'a user with no name and no home can use the embedded database',
  () => {
    const data = fs.mkdtempSync(path.join(os.tmpdir(), 'pagekin-nameless-'));
    onTestFinished(() => fs.rmSync(data, { recursive: true, force: true, maxRetries: 20 }));
    fs.chownSync(data, 54_321, 54_321);
    const env = { PAGEKIN_ROOT: ROOT, PAGEKIN_DATA: data };
    const { status, stderr } = spawnSync(process.execPath, [path.join(ROOT, 'dist/cli.js'), 'user', 'list'], {
      uid: 54_321,
      gid: 54_321,
      env,
      cwd: '/',
    });
    expect(status, String(stderr)).toBe(0);
  },
);
