// Runs Pagekin and its peers on the same HTML, one at a time, each in a process of its own that has no network.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Product } from '@/lib/segment';
import { htmlIn, type PageFile } from '@/training/rendering';

const PYTHON_PEERS = ['trafilatura==2.4.0', 'rs-trafilatura==0.1.1'];
const PAGES_A_TURN = 30;
export const EXTRACTORS = ['Pagekin', 'rs-trafilatura', 'Trafilatura', 'Defuddle'] as const;

export interface Extracted {
  text?: string | null;
  authors?: string | null;
  published?: string | null;
  product?: Product | null;
  posts?: number;
  ms: number;
}

type Name = (typeof EXTRACTORS)[number];

/** They take turns, so that each meets the same changes in the machine's speed. */
export async function extractAll(
  names: readonly Name[],
  pages: PageFile[],
  cacheDir: string,
): Promise<[Name, Extracted[]][]> {
  const runs = names.map((name) => {
    const command = /trafilatura/i.test(name)
      ? [pythonWithPeers(cacheDir), path.join(import.meta.dirname, 'peers.py')]
      : [process.execPath, '--import', 'tsx', path.join(import.meta.dirname, 'extractor.ts')];
    const { stdin, stdout } = spawn('unshare', ['--net', '--map-root-user', ...command, name], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    return { name, stdin, lines: createInterface({ input: stdout })[Symbol.asyncIterator](), found: [] as Extracted[] };
  });
  for (let from = 0; from < pages.length; from += PAGES_A_TURN) {
    const asked = pages
      .slice(from, from + PAGES_A_TURN)
      .map(({ file, url }) => JSON.stringify({ html: htmlIn(file), url }));
    for (const { name, stdin, lines, found } of runs) {
      for (const line of asked) {
        stdin.write(`${line}\n`);
        const { done, value } = await lines.next();
        if (done) throw new Error(`${name} ended after ${found.length} of ${pages.length} pages.`);
        found.push(JSON.parse(value) as Extracted);
      }
    }
  }
  for (const { stdin } of runs) stdin.end();
  return runs.map(({ name, found }) => [name, found]);
}

/** rs-trafilatura is compiled as it is installed, which needs Rust. */
function pythonWithPeers(cacheDir: string): string {
  const python = path.join(cacheDir, 'peers', 'bin', 'python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', path.join(cacheDir, 'peers')]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...PYTHON_PEERS], {
    stdio: 'inherit',
  });
  return python;
}
