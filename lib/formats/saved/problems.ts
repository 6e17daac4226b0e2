import { isUserError, UserError } from '@/lib/errors';
import { PAGE_NAME } from './files';
import type { TreeFile } from './files';
import type { Tree } from './tree';
import type { SavedProblem } from './types';

export const FORMATS = 'HTML, MHTML, WARC, WACZ or a zip of these';

/** A folder may hold other things too, but a file that was given by itself, or is named like a page, must be one. */
export function refuseIfMeantAsPage(file: TreeFile, tree: Tree, head?: Buffer): void {
  if (tree.options.name && !PAGE_NAME.test(file.path)) return;
  if (head?.length === 0) throw new UserError('invalid', 'The file is empty.');
  const safari = head?.toString('latin1', 0, 6) === 'bplist' ? " Safari's web archives cannot be read." : '';
  throw new UserError('invalid', `This is not a saved page (${FORMATS}).${safari}`);
}

/** Throws again what is no fault of the file, such as a failure of the store. */
export function problemOf(name: string, error: unknown): SavedProblem {
  const { code, path } = error as NodeJS.ErrnoException;
  if (isUserError(error)) return { kind: 'problem', name, reason: error.message };
  if (!path || !['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'].includes(code ?? '')) throw error;
  return {
    kind: 'problem',
    name,
    reason: code === 'ENOENT' ? 'There is no such file.' : `It cannot be read (${code}).`,
  };
}
