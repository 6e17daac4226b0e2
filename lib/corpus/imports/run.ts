import type { Actor } from '@/lib/auth/actor';
import { fromJson, type Db } from '@/lib/db';
import { messageOf } from '@/lib/errors';
import type { SavedInput } from '@/lib/formats/saved/types';
import { withUploads } from '../captures/unpack';
import type { Upload } from '../shapes';
import { addRows } from './add';
import type { Reading } from './entries';
import { failImport, readRows } from './read';
import { createImport, queueImport, type ImportRequest } from './start';

/** The job: takes an import from wherever it stands to its preview or its end. */
export async function runImport(db: Db, id: string, fetch: Reading['fetch']): Promise<void> {
  const held = await db.import.findUnique({ where: { id } });
  if (!held) return;
  if (held.state === 'reading') {
    await withUploads(db, fromJson<Upload[]>(held.uploads), (inputs, confinedTo) =>
      readRows(db, held, inputs, { fetch, confinedTo }),
    );
  }
  await addRows(db, id);
}

/**
 * Reads files on this machine straight into an import, and leaves the adding to a job. An
 * unfinished import with the same resume key is taken up instead. Returns the import's id.
 */
export async function importFiles(
  db: Db,
  actor: Actor,
  request: ImportRequest & { resumeKey: string },
  inputs: SavedInput[],
  fetch: Reading['fetch'],
): Promise<{ id: string; resumed: boolean }> {
  const { resumeKey } = request;
  await db.import.deleteMany({ where: { resumeKey, state: 'reading' } });
  const earlier = await db.import.findFirst({ where: { resumeKey, state: { in: ['adding', 'added'] } } });
  const held = earlier ?? (await createImport(db, actor, request));
  try {
    if (!earlier) await readRows(db, held, inputs, { fetch });
  } catch (error) {
    await failImport(db, held.id, messageOf(error));
    throw error;
  }
  await queueImport(db, held.id);
  return { id: held.id, resumed: earlier !== null };
}

/** Its command has seen it to the end, so the same command again starts afresh. */
export async function forgetResumeKey(db: Db, id: string): Promise<void> {
  await db.import.updateMany({ where: { id }, data: { resumeKey: null } });
}
