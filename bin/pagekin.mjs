#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
process.env.PAGEKIN_ROOT = root;
// For the processes that it starts, where it was not itself started by pagekin.cjs.
process.env.UV_THREADPOOL_SIZE ??= '64';
process.env.NEXT_TELEMETRY_DISABLED = '1';

// A checkout builds what has changed. An installed package comes built, and without its scripts.
if (existsSync(`${root}/scripts/setup/stages.mjs`)) {
  const { setUp } = await import('../scripts/setup/stages.mjs');
  const serves = process.argv.includes('serve') && !process.argv.some((word) => /^(-h|--help|help)$/.test(word));
  await setUp({ browser: serves, web: serves });
}
await import(pathToFileURL(`${root}/dist/cli.js`).href);
