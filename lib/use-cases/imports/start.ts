import type { Access } from '@/lib/access';
import { METHOD_INFO } from '@/lib/analyse/types';
import { need, type Actor } from '@/lib/auth/actor';
import { needRoom, newId, storable, toJson, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { PASTED_NAME } from '@/lib/formats/names';
import { parsePageUrl } from '@/lib/formats/urls';
import { queueImport } from '@/lib/jobs/imports/import';
import { triesMarkup } from '@/lib/render-request';
import {
  isList,
  NewCorpus,
  type Import,
  type NewBatch,
  type NewImport,
  type OptionsByKind,
  type Upload,
} from '@/lib/schemas';
import { parse } from '@/lib/schemas/parse';
import { storeAccess } from '@/lib/store/access';
import { findCategory } from '@/lib/store/categories';
import { toImportRecord, type ImportRecord } from '@/lib/store/imports';
import { findCorpus, lookUpCorpus, recipeOf } from '@/lib/store/lookup';
import { checkUploads, storeStream } from '@/lib/store/sources';
import { emptyTally } from '@/lib/store/tally';
import { UrlPasswords } from '@/lib/store/url-passwords';
import { checkQuestion } from '../predictions/question';
import { getImport } from './view';

export type ImportRequest = Exclude<OptionsByKind, { kind: 'crawl' | 'recapture' }> & {
  corpus?: string;
  createCorpus?: boolean;
  access?: Access;
  uploads?: Upload[];
  resumeKey?: string;
};

/** Pages for a corpus, from uploads or pasted text. A worker reads them. */
export function startImport(
  db: Db,
  actor: Actor,
  corpus: string,
  { text, uploads, access, createCorpus, ...options }: NewImport,
): Promise<Import> {
  need(actor, 'curator');
  return startReading(db, actor, { kind: 'import', corpus, createCorpus, options, access }, text, uploads);
}

/** A list to classify, all by one model. */
export function startBatch(
  db: Db,
  actor: Actor,
  { text, uploads, corpus, access, ...options }: NewBatch,
): Promise<Import> {
  need(actor, 'curator');
  return startReading(db, actor, { kind: 'list', corpus, options, access }, text, uploads);
}

/** The caller has checked the actor's role. */
export async function startReading(
  db: Db,
  actor: Actor,
  request: ImportRequest & { name?: string },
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

export async function createImport(
  tx: Tx,
  actor: Actor,
  request: ImportRequest & { name: string },
): Promise<ImportRecord> {
  const { kind, name, options, uploads = [], resumeKey } = request;
  const corpus = isList(request)
    ? await checkQuestion(tx, request.corpus, request.options)
    : await (request.createCorpus ? lookUpCorpus : findCorpus)(tx, request.corpus!);
  if (kind === 'import' && corpus && triesMarkup(options) && !METHOD_INFO[recipeOf(corpus).method].readsMarkup)
    throw new UserError(
      'invalid',
      `The method ${corpus.method} reads only rendered pages. Render these, or give the corpus the method full.`,
    );
  const newCorpus = kind === 'import' && !corpus ? parse(NewCorpus, { name: request.corpus }).name : undefined;
  const category = kind === 'import' ? await categoryNameOf(tx, corpus?.id, options) : undefined;
  const accessId = request.access ? await storeAccess(tx, request.access) : options.accessId;
  const baseUrl = 'baseUrl' in options && options.baseUrl?.includes('@') ? options.baseUrl : undefined;
  const site = baseUrl && (await new UrlPasswords(tx).takeFrom(parsePageUrl(baseUrl)));
  const row = await tx.import.create({
    data: {
      id: newId(),
      kind,
      corpusId: corpus?.id,
      name: storable(name),
      actor: actor.name,
      state: 'reading',
      options: toJson({
        ...options,
        category,
        accessId,
        newCorpus,
        ...(site && { baseUrl: site.url, passwordId: site.passwordId }),
      }),
      uploads: toJson(uploads),
      tally: toJson(emptyTally()),
      resumeKey,
      labelRevision: corpus?.labelRevision,
    },
  });
  return toImportRecord(row);
}

async function categoryNameOf(
  tx: Tx,
  corpusId: string | undefined,
  { category, categoryId }: NewImport,
): Promise<string | undefined> {
  if (category && categoryId) throw new UserError('invalid', 'Give “category” or “categoryId”, but not both.');
  if (categoryId && !corpusId) throw new UserError('invalid', 'A new corpus has no categories, so give “category”.');
  return categoryId ? (await findCategory(tx, { id: categoryId, corpusId }, 'conflict')).name : category;
}
