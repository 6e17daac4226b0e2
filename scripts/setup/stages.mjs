// Takes a fresh clone to a built one. It runs before any package is installed, so it imports only what Node has.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { whenChanged } from './stamps.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ENTRIES = {
  cli: 'cli/main.ts',
  browser: 'cli/install-browser.ts',
  database: 'cli/processes/database.ts',
  web: 'cli/processes/web.ts',
  worker: 'cli/processes/worker.ts',
  thread: 'workers/thread.ts',
  'answer-thread': 'workers/answer-thread.ts',
};

/** Node takes longer to load a package's many files than to run them, in every process and thread. So all others are bundled. */
const UNBUNDLED = [
  // They read files beside themselves, or are mostly WebAssembly.
  ...['next', 'sharp', 'piscina', 'pino', '@electric-sql/pglite', '@prisma/client'],
  // CommonJS that we load with `import()`, whose named exports a bundle would lose.
  ...['undici', 'react', 'react-dom'],
  // It knows its errors by their class's name, which a bundle changes.
  'proxy-chain',
  // It would bring a second copy of Puppeteer, which it never loads.
  'puppeteer-cluster',
  // Optional parts of other packages.
  ...['typescript', 'pg-native'],
  // Large, and loaded with `createRequire` only for bytes of an unknown encoding.
  'jschardet',
  // Copyleft.
  '@duckduckgo/autoconsent',
];

const LARGE_VALUE_CHARS = 50_000;

/**
 * The models' weights are megabytes of JSON, of which a process needs only some. So each large value becomes a file, which
 * is read when it is first asked for.
 * @type {(outdir: string) => import('esbuild').Plugin}
 */
const weightsAsFiles = (outdir) => ({
  name: 'weights-as-files',
  setup: (build) =>
    build.onLoad({ filter: /\.json$/ }, ({ path: file }) => {
      if (!file.startsWith(path.join(ROOT, 'lib'))) return;
      const fields = Object.entries(JSON.parse(fs.readFileSync(file, 'utf8'))).map(([key, value]) => {
        const [json, name] = [JSON.stringify(value), `weights/${path.basename(file, '.json')}.${key}.json`];
        if (json.length < LARGE_VALUE_CHARS) return `${key}: ${json}`;
        fs.mkdirSync(path.join(ROOT, outdir, 'weights'), { recursive: true });
        fs.writeFileSync(path.join(ROOT, outdir, name), json);
        return `get ${key}() { return read.${key} ??= JSON.parse(fs.readFileSync(new URL('${name}', import.meta.url), 'utf8')) }`;
      });
      return { contents: `import fs from 'node:fs'; const read = {}; export default { ${fields.join()} }` };
    }),
});

/** @type {(...names: string[]) => string[]} */
const within = (...names) => names.map((name) => path.join(ROOT, name));
/** @type {(file: string) => any} */
const readJson = (file) => JSON.parse(fs.readFileSync(path.join(ROOT, file), 'utf8'));

/**
 * Each stage is skipped when its work is done, and the first that fails ends the process.
 * @param {{ commands?: boolean, browser: boolean, web: boolean }} wanted
 * @returns {Promise<void>}
 */
export async function setUp({ commands = true, browser, web }) {
  try {
    checkNode();
    installPackages();
    await whenChanged(
      path.join(ROOT, 'lib/db/generated'),
      within('prisma/schema.prisma', 'package-lock.json'),
      generateClient,
    );
    if (commands)
      await whenChanged(
        path.join(ROOT, 'dist'),
        within('cli', 'workers', 'lib', 'library', 'package.json', 'package-lock.json', 'scripts/setup'),
        buildCommands,
      );
    if (browser) await (await import(pathToFileURL(path.join(ROOT, 'dist/browser.js')).href)).ensureBrowser();
    if (web)
      await whenChanged(
        path.join(ROOT, '.next'),
        within('app', 'lib', 'next.config.js', 'package-lock.json'),
        buildWeb,
      );
  } catch (error) {
    console.error(`Set-up stopped. ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}

function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major >= 24 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19)) return;
  throw new Error(`Pagekin needs Node ${readJson('package.json').engines.node}, and this is ${process.version}.`);
}

function installPackages() {
  const { dependencies, devDependencies } = readJson('package.json');
  const { packages } = readJson('package-lock.json');
  const isInstalled = (/** @type {string} */ name) =>
    fs.existsSync(path.join(ROOT, 'node_modules', name, 'package.json')) &&
    readJson(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version;
  // npm writes this file last, so an install that was cut short lacks it.
  const isWhole = fs.existsSync(path.join(ROOT, 'node_modules/.package-lock.json'));
  if (isWhole && Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  // No package needs its install script, and Prisma's would download an engine.
  run('Installing packages', 'npm', ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund']);
}

function generateClient() {
  // Naming any executable as the schema engine keeps Prisma from downloading its own.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  run('Generating the database client', process.execPath, ['node_modules/prisma/build/index.js', 'generate'], env);
}

async function buildCommands() {
  console.error('Building the commands…');
  await bundle('dist', ENTRIES);
  await bundle('dist/library', { index: 'library/index.ts' });
}

/**
 * @param {string} outdir
 * @param {Record<string, string>} entryPoints
 */
async function bundle(outdir, entryPoints) {
  const { build, stop } = await import('esbuild');
  fs.rmSync(path.join(ROOT, outdir), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    external: UNBUNDLED,
    // CommonJS packages require Node's own modules.
    banner: { js: `const require = (await import('node:module')).createRequire(import.meta.url);` },
    plugins: [weightsAsFiles(outdir)],
    platform: 'node',
    format: 'esm',
    target: 'node20',
    metafile: true,
    logLevel: 'silent',
  }).finally(stop);
  fs.writeFileSync(path.join(ROOT, outdir, 'LICENSES.txt'), licencesOf(Object.keys(metafile.inputs)));
}

/**
 * The notices of the packages that these files belong to.
 * @param {string[]} files
 */
function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders]
    .flatMap((folder) => fs.readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => /\/(licen[cs]e|notice|copying)[^/]*$/i.test(file))
    .map((file) => `${file}\n\n${fs.readFileSync(path.join(ROOT, file), 'utf8')}\n`)
    .join('\n');
}

function buildWeb() {
  run('Building the web app', process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
    NEXT_TELEMETRY_DISABLED: '1',
  });
}

/**
 * Shows what a stage printed only when it fails, and never on stdout, which is a command's answer.
 * @param {string} stage
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
function run(stage, command, args, env = {}) {
  console.error(`${stage}…`);
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: ROOT,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${stage} failed:\n\n${error?.message ?? (stdout + stderr).trim()}`);
}
