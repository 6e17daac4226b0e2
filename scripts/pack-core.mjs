// Packs the library alone, as `pagekin-core`, and prints the tarball's path. Pagekin must be built.
//   node scripts/pack-core.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const destination = path.resolve(process.argv[2] ?? '.');
const { version, license, type, engines, dependencies } = JSON.parse(
  fs.readFileSync(path.join(root, 'package.json'), 'utf8'),
);
const manifest = {
  name: 'pagekin-core',
  version,
  description: 'Tells a web page’s type, and extracts its content and fields, with no browser.',
  license,
  type,
  engines,
  types: './api.d.ts',
  exports: { '.': { types: './api.d.ts', default: './index.js' }, './package.json': './package.json' },
  // All others are bundled. This one is loaded only for bytes of an unknown encoding.
  dependencies: { jschardet: dependencies.jschardet },
};

const folder = fs.mkdtempSync(path.join(tmpdir(), 'pagekin-core-'));
try {
  const copies = {
    'dist/library': '.',
    'library/api.d.ts': 'api.d.ts',
    LICENSE: 'LICENSE',
    'docs/library.md': 'README.md',
  };
  for (const [from, to] of Object.entries(copies))
    fs.cpSync(path.join(root, from), path.join(folder, to), { recursive: true });
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], {
    cwd: folder,
    encoding: 'utf8',
  });
  console.log(path.join(destination, name.trim()));
} finally {
  fs.rmSync(folder, { recursive: true });
}
