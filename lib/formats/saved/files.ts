import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Readable } from 'node:stream';
import { UserError } from '@/lib/errors';
import { isResourceFolderName } from './html';
import { OverLimit, SAVED_LIMITS } from './limits';

/** A file in a folder or zip. */
export interface TreeFile {
  /** Its path within the folder or zip, with forward slashes. */
  path: string;
  diskPath?: string;
  /** When it last changed, for a file in a zip. */
  date?: Date;
  open(): Promise<Readable>;
}

/** Files that operating systems and tools leave behind. */
export const LITTER = /(^|\/)(__MACOSX|\.git|\.DS_Store|\._[^/]*|node_modules)(\/|$)|(^|\/)hts-cache\/(?!new\.txt$)/;
export const PAGE_NAME = /\.([sx]?html?|mht|mhtml|warc|warc\.gz|wacz|har|zip|webarchive)$/i;

const MOST_BYTES_A_READ = 2 ** 19;

export function diskFile(diskPath: string, path: string): TreeFile {
  const open = async (): Promise<Readable> => {
    const { size } = await stat(diskPath);
    // A page then takes one read, into a buffer of its own size. Larger buffers keep the garbage collector busy.
    return createReadStream(diskPath, size > 0 ? { highWaterMark: MOST_BYTES_A_READ, end: size - 1 } : {});
  };
  return { path, diskPath, open };
}

export async function folderFiles(root: string, prefix = ''): Promise<TreeFile[]> {
  const files: TreeFile[] = [];
  for (const folders = ['']; folders.length > 0;) {
    const folder = folders.pop()!;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      if (LITTER.test(path)) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) files.push(diskFile(join(root, path), posix.join(prefix, path)));
      else files.push({ path: posix.join(prefix, path), open: notAFile });
    }
    checkCount(files.length);
  }
  return inReadingOrder(files);
}

/** Makes a function that gives a path's first sub-folder. Folders that only wrap all the pages are skipped. */
export function subFolders(paths: string[]): (path: string) => string | null {
  const foldersOf = (path: string): string[] =>
    path
      .split('/')
      .slice(0, -1)
      .filter((name) => !/^\.{0,2}$/.test(name));
  const pages = paths
    .filter((path) => PAGE_NAME.test(path))
    .map(foldersOf)
    .filter((folders) => !folders.some(isResourceFolderName));
  let depth = 0;
  while (pages.every((folders) => folders[depth] === pages[0][depth]) && pages.some(({ length }) => length > depth + 1))
    depth++;
  return (path) => foldersOf(path)[depth] ?? null;
}

/** Puts a folder's own files before those below it, so that a page is read before its resources. An index comes first. */
export function inReadingOrder(files: TreeFile[]): TreeFile[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const rank = (path: string): number =>
    path.split('/').length * 2 - Number(/(^|\/)(index\.html?|pages\.jsonl)$/i.test(path));
  return files
    .map((file) => ({ file, rank: rank(file.path) }))
    .sort((a, b) => a.rank - b.rank || compare(a.file.path, b.file.path))
    .map(({ file }) => file);
}

export function checkCount(files: number): void {
  if (files > SAVED_LIMITS.files)
    throw new OverLimit(`It holds over ${SAVED_LIMITS.files.toLocaleString('en')} files. Split it up.`);
}

async function notAFile(): Promise<never> {
  throw new UserError('invalid', 'It is a link or a device. Only plain files in a folder are read.');
}
