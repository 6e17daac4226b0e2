import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { SavedInput } from '@/lib/formats/saved/types';
import type { Upload } from '../shapes';
import { streamSource } from './sources';

/** Lays uploads out in a scratch folder as they lay on the user's disk, and passes what is at its top to `use`. */
export async function withUploads<T>(
  db: Db,
  uploads: Upload[],
  use: (inputs: SavedInput[], root: string) => Promise<T>,
): Promise<T> {
  const root = await mkdtemp(path.join(os.tmpdir(), 'pagekin-upload-'));
  try {
    const top = new Set<string>();
    for (const { source, name } of uploads) {
      const parts = safeParts(name);
      const file = path.join(root, ...parts);
      try {
        await mkdir(path.dirname(file), { recursive: true });
        await pipeline(streamSource(db, source), createWriteStream(file, { flags: 'wx' }));
      } catch (cause) {
        if (!['EEXIST', 'EISDIR', 'ENOTDIR', 'ENAMETOOLONG'].includes((cause as NodeJS.ErrnoException).code ?? ''))
          throw cause;
        throw new UserError('invalid', `The name “${name}” is too long, or another of the files has it too.`, {
          cause,
        });
      }
      top.add(parts[0]);
    }
    return await use(
      [...top].map((name) => ({ name, path: path.join(root, name) })),
      root,
    );
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

/** A name's folders and file, without whatever could lead out of the scratch folder. */
export function safeParts(name: string): string[] {
  return path.posix
    .normalize(`/${name.replaceAll('\\', '/')}`)
    .split('/')
    .filter(Boolean);
}
