import { createWriteStream, existsSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { UserError } from '@/lib/errors';
import type { SavedInput } from '@/lib/formats/saved/types';
import { parsePageUrl, readPageUrl, withoutCredentials } from '@/lib/formats/urls';

const STDIN = '-';
/** A bare `page.zip` is a missing file, though `.zip` is also a top-level domain. */
const LOOKS_LIKE_A_PATH = /^(\.{0,2}\/(?!\/)|[^.:/]+\/)|^[^/:]*\.(x?html?|mht(ml)?|warc|wacz|gz|zip)$/i;

/** The arguments. A `-`, or no argument at all, stands for the lines of standard input. */
export async function readInputs(given: string[]): Promise<string[]> {
  const inputs: string[] = [];
  for (const input of given.length === 0 && !process.stdin.isTTY ? [STDIN] : given) {
    if (input !== STDIN) inputs.push(input);
    else for await (const line of createInterface({ input: process.stdin })) if (line.trim()) inputs.push(line.trim());
  }
  if (inputs.length === 0)
    throw new UserError('invalid', 'Give at least one URL or saved file, as an argument or on standard input.');
  return inputs;
}

export function isFile(input: string): boolean {
  return existsSync(input) || (LOOKS_LIKE_A_PATH.test(input) && !input.startsWith('localhost/'));
}

export function urlsAmong(inputs: string[]): string[] {
  return inputs
    .filter((input) => !isFile(input))
    .map(readPageUrl)
    .flatMap((reading) => ('url' in reading ? reading.url : []));
}

/** A file argument, where `-` is standard input, and a URL is that of a sitemap or feed. */
export async function fileInput(file: string): Promise<SavedInput> {
  if (file === STDIN) return { path: await scratchFile(process.stdin), name: 'standard input' };
  if (/^https?:\/\//i.test(file)) return indexOf(parsePageUrl(file));
  if (!existsSync(file)) throw new UserError('not-found', `There is no file at ${file}.`);
  return { path: path.resolve(file), name: path.basename(path.resolve(file)) };
}

/** A sitemap index that names just this URL, so that whoever reads the list fetches it, through their guard. */
async function indexOf(url: string): Promise<SavedInput> {
  const escaped = url.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const index = `\ufeff<sitemapindex><sitemap><loc>${escaped}</loc></sitemap></sitemapindex>`;
  return {
    path: await scratchFile([index]),
    name: withoutCredentials(url)
      .replace(/^https?:\/\//i, '')
      .replace(/[/\\]+/g, ' ')
      .trim(),
  };
}

/** Writes typed inputs to a table, so that they are read as any list is. */
export async function tableOf(inputs: string[]): Promise<SavedInput> {
  const row = (input: string): object =>
    isFile(input) ? { file: path.resolve(input) } : { url: input.trim() || '(empty)' };
  const lines = inputs.map((input) => `${JSON.stringify(row(input))}\n`);
  // The byte order mark keeps an encoding that is meant for other files from applying to this one.
  return {
    path: await scratchFile(['\ufeff', ...lines]),
    name: inputs.length === 1 ? 'One input' : `${inputs.length} inputs`,
  };
}

/** A new folder, which is removed when the command ends. */
export function scratchFolder(): string {
  const dir = mkdtempSync(path.join(os.tmpdir(), 'pagekin-input-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

async function scratchFile(content: Iterable<string> | AsyncIterable<Uint8Array>): Promise<string> {
  const dir = scratchFolder();
  await pipeline(content, createWriteStream(path.join(dir, 'input')));
  return path.join(dir, 'input');
}
