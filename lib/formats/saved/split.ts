import { lstat, stat } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { UserError } from '@/lib/errors';
import { diskFile, folderFiles } from './files';
import type { TreeFile } from './files';
import { isResourceFolderName } from './html';
import { FORMATS, problemOf } from './problems';
import { Splitter } from './splitter';
import { normal, FileTree } from './tree';
import type { SavedEntry, SavedInput, SourceStore } from './types';

/**
 * Splits the inputs of one import into pages and resources, whose bytes go to the store as they are read.
 * Pages come last, in the order of the inputs, so that all they need is known by then.
 */
export async function* splitSaved(inputs: SavedInput[], store: SourceStore): AsyncIterable<SavedEntry> {
  let onlyResources = true;
  for await (const entry of splitEach(inputs, store)) {
    onlyResources &&= entry.kind === 'resource';
    yield entry;
  }
  if (!onlyResources) return;
  const reason = `No saved page (${FORMATS}) was found in it.`;
  for (const { name, path } of inputs) yield { kind: 'problem', name, location: path, reason, empty: true };
}

async function* splitEach(inputs: SavedInput[], store: SourceStore): AsyncGenerator<SavedEntry> {
  const splitter = new Splitter(store, new Set(inputs.flatMap(({ except }) => except ?? [])), inputs[0]?.encoding);
  const loose = new FileTree({ name: '', identity: '', files: inputs.map(({ path, name }) => diskFile(path, name)) });
  const names = new Set<string>();
  const given = new Set(inputs.map(({ path }) => resolve(path)));

  for (const [index, { path, name }] of inputs.entries()) {
    const file = diskFile(path, name);
    // Two inputs of one name must not share their resources.
    const identity = names.has(normal(name)) ? `${name} ${index}` : name;
    names.add(normal(name));
    try {
      const stats = await stat(path);
      if (stats.isFile()) {
        const tree = identity === name ? loose : new FileTree({ name: '', identity, files: [file] });
        for (const folder of yield* splitter.readFile(file, tree)) {
          if (!given.has(resolve(dirname(path), folder))) yield* splitter.readFiles(await beside(file, folder), tree);
        }
      } else if (!stats.isDirectory()) {
        throw new UserError('invalid', 'It is a pipe or a device, not a file.');
      } else if (isResourceFolderName(name) && loose.isResource({ ...file, path: `${name}/file` })) {
        yield* splitter.readFiles(await folderFiles(path, name), loose);
      } else {
        yield* splitter.readTree(new FileTree({ name, identity, location: path, files: await folderFiles(path) }));
      }
    } catch (error) {
      yield problemOf(name, path, error);
    }
  }
  yield* splitter.finish();
}

async function beside({ path, diskPath }: TreeFile, folder: string): Promise<TreeFile[]> {
  const root = join(dirname(diskPath!), folder);
  const stats = await lstat(root).catch(() => null);
  return stats?.isDirectory() ? folderFiles(root, posix.join(posix.dirname(path), folder)) : [];
}
