import type { Access } from '@/lib/access';
import { need, type Actor } from '@/lib/auth/actor';
import { needRoom, newId, storable, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { PASTED_NAME } from '@/lib/formats/names';
import { queueImport } from '@/lib/jobs/imports/import';
import type { Import, ImportSettings, NewBatch, NewImport, Upload } from '@/lib/schemas';
import { storeAccess } from '@/lib/store/access';
import { findCategory } from '@/lib/store/categories';
import { findCorpus } from '@/lib/store/lookup';
import { checkUploads, storeStream } from '@/lib/store/sources';
import { emptyTally } from '@/lib/store/tally';
import { checkQuestion } from '../predictions/question';
import { getImport } from './view';

export interface ImportRequest {
  purpose: Import['purpose'];
  corpus?: string;
  name: string;
  options: ImportSettings;
  access?: Access;
  uploads?: Upload[];
  resumeKey?: string;
  /** For an import that has nothing to read. */
  state?: 'adding' | 'added';
}

/** Pages for a corpus, from uploads or pasted text. A worker reads them. */
export function startImport(
  db: Db,
  actor: Actor,
  corpus: string,
  { text, uploads, access, ...options }: NewImport,
): Promise<Import> {
  need(actor, 'curator');
  return startReading(db, actor, { purpose: 'pages', corpus, options, access }, text, uploads);
}

/** A list to classify, all by one model. */
export function startBatch(
  db: Db,
  actor: Actor,
  { text, uploads, corpus, access, ...options }: NewBatch,
): Promise<Import> {
  need(actor, 'curator');
  return startReading(db, actor, { purpose: 'predictions', corpus, options, access }, text, uploads);
}

/** The caller has checked the actor's role. */
export async function startReading(
  db: Db,
  actor: Actor,
  request: Omit<ImportRequest, 'name'> & { name?: string },
  text?: string,
  given: Upload[] = [],
): Promise<Import> {
  needRoom();
  const pasted = text?.trim() ? [{ name: PASTED_NAME, source: await storeStream(db, [Buffer.from(text)]) }] : [];
  const uploads = [...pasted, ...given];
  if (uploads.length === 0) throw new UserError('invalid', 'Paste some URLs, or upload a file.');
  await checkUploads(db, uploads);
  const name = uploads.length === 1 ? uploads[0].name : `${uploads[0].name} and ${uploads.length - 1} more`;
  const { id } = await db.$transaction(async (tx) => {
    const created = await createImport(tx, actor, { name, ...request, uploads });
    await queueImport(tx, created.id);
    return created;
  });
  return getImport(db, actor, id);
}

export async function createImport(tx: Tx, actor: Actor, request: ImportRequest): Promise<Rows.Import> {
  const { purpose, name, options, uploads = [], resumeKey, state = 'reading' } = request;
  const corpus =
    purpose === 'pages' ? await findCorpus(tx, request.corpus!) : await checkQuestion(tx, request.corpus, options);
  if (options.category && options.categoryId)
    throw new UserError('invalid', 'Give “category” or “categoryId”, but not both.');
  const category = options.categoryId
    ? (await findCategory(tx, { id: options.categoryId, corpusId: corpus!.id }, 'conflict')).name
    : options.category;
  const accessId = request.access ? await storeAccess(tx, request.access) : options.accessId;
  return tx.import.create({
    data: {
      id: newId(),
      purpose,
      corpusId: corpus?.id,
      name: storable(name),
      actor: actor.name,
      state,
      options: toJson({ ...options, category, accessId }),
      uploads: toJson(uploads),
      tally: toJson(emptyTally()),
      resumeKey,
      labelRevision: corpus?.labelRevision,
    },
  });
}
