import { isUserError } from '@/lib/errors';
import type { SavedProblem } from './types';

export const FORMATS = 'HTML, MHTML, WARC, WACZ or a zip of these';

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
