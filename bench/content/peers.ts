// Runs Pagekin and its peers on the same HTML, one after another, each in a process of its own that has no network.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Product } from '@/lib/segment';
import { htmlIn, type PageFile } from '@/training/rendering';

const PYTHON_PEERS = ['trafilatura==2.4.0', 'rs-trafilatura==0.1.1'];
export const EXTRACTORS = ['Pagekin', 'rs-trafilatura', 'Trafilatura', 'Defuddle'] as const;

export interface Extracted {
  text?: string | null;
  authors?: string | null;
  published?: string | null;
  product?: Product | null;
  posts?: number;
  ms: number;
}

export async function extractAll(
  name: (typeof EXTRACTORS)[number],
  pages: PageFile[],
  cacheDir: string,
): Promise<Extracted[]> {
  const command = /trafilatura/i.test(name)
    ? [pythonWithPeers(cacheDir), path.join(import.meta.dirname, 'peers.py')]
    : [process.execPath, '--import', 'tsx', path.join(import.meta.dirname, 'extractor.ts')];
  const child = spawn('unshare', ['--net', '--map-root-user', ...command, name], { stdio: ['pipe', 'pipe', 'ignore'] });
  Readable.from(pages)
    .map((page: PageFile) => `${JSON.stringify({ html: htmlIn(page.file), url: page.url })}\n`)
    .pipe(child.stdin);
  const results: Extracted[] = [];
  for await (const line of createInterface({ input: child.stdout })) results.push(JSON.parse(line) as Extracted);
  if (results.length !== pages.length)
    throw new Error(`${name} ended after ${results.length} of ${pages.length} pages.`);
  return results;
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
