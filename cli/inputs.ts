import { createWriteStream, existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { UserError } from '@/lib/errors';
import type { SavedInput } from '@/lib/formats/saved/types';
import { parsePageUrl, readPageUrl, withoutCredentials } from '@/lib/formats/urls';
import type { NewBatch } from '@/lib/schemas';
import { scratchFolder } from '@/lib/scratch';

const STDIN = '-';
/** A bare `page.zip` is a missing file, though `.zip` is also a top-level domain. */
const LOOKS_LIKE_A_PATH = /^(\.{0,2}\/(?!\/)|[^.:/]+\/)|^[^/:]*\.(x?html?|mht(ml)?|warc|wacz|gz|zip)$/i;

/** What a command was given: arguments, lines of standard input, or the file after `--from`. */
export interface Inputs {
  typed: boolean;
  /** What was typed becomes a table, so that it is read as any list is. Its `id` column counts from 1. */
  list: SavedInput;
  /** Null unless all are files or folders. */
  files: SavedInput[] | null;
  /** Those that were typed. */
  urls: string[];
  /** Known only where nothing but URLs was typed. */
  urlCount?: number;
  options: Pick<NewBatch, 'encoding' | 'ignoreRobots' | 'pasted'>;
  /** Equal for a later run on the same inputs. */
  identity: unknown[];
  /** A typed input is named as it was typed, followed by the page's place in it if it is a folder or archive. */
  lineOf(line: { id?: string; input: string }): { id?: string; input: string };
}

export async function inputsOf(given: string[], flags: { from?: string; ignoreRobots?: boolean }): Promise<Inputs> {
  const { from } = flags;
  if (from === undefined) return typedInputs(given, flags);
  if (given.length > 0) throw new UserError('invalid', 'Give inputs or --from, but not both.');
  const list = await fileInput(from);
  return {
    typed: false,
    list,
    files: [list],
    urls: [],
    options: {},
    identity: [identityOf(from, list)],
    lineOf: (line) => line,
  };
}

async function typedInputs(given: string[], flags: { ignoreRobots?: boolean }): Promise<Inputs> {
  const inputs = await withStandardInput(given);
  const files = inputs.map((input) => (isFile(input) ? path.resolve(input) : null));
  const lines = inputs.map((input, at) => {
    const row = files[at] ? { file: files[at] } : { url: input.trim() || '(empty)' };
    return `${JSON.stringify({ id: String(at + 1), ...row })}\n`;
  });
  const name = inputs.length === 1 ? 'One input' : `${inputs.length} inputs`;
  // robots.txt is meant for crawlers, so it holds for lists and not for pages that a person names.
  const ignoreRobots = flags.ignoreRobots || (given.length > 0 && !given.includes(STDIN));
  return {
    typed: true,
    list: { path: await scratchFile(lines), name },
    files: files.includes(null)
      ? null
      : files.map((file, at) => ({ path: file!, name: inputs[at].replace(/\/+$/, '') })),
    urls: inputs
      .filter((_, at) => !files[at])
      .map(readPageUrl)
      .flatMap((reading) => ('url' in reading ? reading.url : [])),
    urlCount: files.some(Boolean) ? undefined : inputs.length,
    options: { encoding: 'utf-8', ignoreRobots, pasted: inputs.length === 1 || undefined },
    identity: [inputs, process.cwd(), stampsOf(inputs.filter(isFile))],
    lineOf({ id, input }) {
      const [typed, file] = [inputs[Number(id) - 1] ?? input, files[Number(id) - 1]];
      if (!file) return { input: withoutCredentials(typed) };
      return { input: input === file ? typed : input.replace(file, () => typed.replace(/\/+$/, '')) };
    },
  };
}

/** Files, by what would show that they have changed. */
function stampsOf(files: string[]): unknown[] {
  return files.map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return [file, stats?.size, stats?.mtimeMs];
  });
}

/** What makes a file argument the same as in an earlier run. A sitemap's URL has a new scratch file each time. */
export function identityOf(given: string, { path: file }: SavedInput): unknown {
  return /^https?:\/\//i.test(given) ? withoutCredentials(given) : stampsOf([file])[0];
}

/** A `-`, or no argument at all, stands for the lines of standard input. */
async function withStandardInput(given: string[]): Promise<string[]> {
  const inputs: string[] = [];
  for (const input of given.length === 0 && !process.stdin.isTTY ? [STDIN] : given) {
    if (input !== STDIN) inputs.push(input);
    else for await (const line of createInterface({ input: process.stdin })) if (line.trim()) inputs.push(line.trim());
  }
  if (inputs.length === 0)
    throw new UserError('invalid', 'Give at least one URL or saved file, as an argument or on standard input.');
  return inputs;
}

function isFile(input: string): boolean {
  return existsSync(input) || (LOOKS_LIKE_A_PATH.test(input) && !input.startsWith('localhost/'));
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

async function scratchFile(content: Iterable<string> | AsyncIterable<Uint8Array>): Promise<string> {
  const dir = scratchFolder();
  await pipeline(content, createWriteStream(path.join(dir, 'input')));
  return path.join(dir, 'input');
}
