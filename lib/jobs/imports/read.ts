import { insertRows, needRoom, newId, storable, toJson, type Db, type Prisma, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { readInputs, type Entry, type InputOptions } from '@/lib/formats/inputs';
import { MAX_NAME_LENGTH, nameKey } from '@/lib/formats/names';
import type { SavedInput } from '@/lib/formats/saved/types';
import type { RejectedRow } from '@/lib/formats/tables/types';
import { withoutCredentials } from '@/lib/formats/urls';
import type { RenderRequest } from '@/lib/render-request';
import type { ImportSettings, Preview } from '@/lib/schemas';
import { bindAccess } from '@/lib/store/access';
import { storeArchive, storedReplay } from '@/lib/store/archives';
import { categoriesOf, MAX_CATEGORIES } from '@/lib/store/categories';
import { endingOf } from '@/lib/store/end-capture';
import { fingerprintOf } from '@/lib/store/fingerprint';
import { requestOf, usesMarkup, type ImportRecord } from '@/lib/store/imports';
import { pageKeyOf } from '@/lib/store/page-status';
import { keysOfSavedNames } from '@/lib/store/saved-names';
import { deleteUploadsOf } from '@/lib/store/sources';
import { countFate, emptyTally } from '@/lib/store/tally';
import { UrlPasswords } from '@/lib/store/url-passwords';
import { sitemapFetch } from '../fetching';
import type { Network } from '../network';
import { answerSaved, type AnsweredEntry } from './answer-saved';
import { previewOf } from './preview';

const ROWS_PER_INSERT = 1000;

interface Surroundings {
  network: Network;
  /** A folder to unpack into, which the caller removes. */
  scratch: string;
  /** Uploaded tables may name only files within this folder. */
  confinedTo?: string;
}

/** Stores an import's inputs as rows. Nothing reaches the corpus until all have been read. */
export async function readRows(
  db: Db,
  record: ImportRecord,
  inputs: SavedInput[],
  { network, scratch, confinedTo }: Surroundings,
): Promise<void> {
  const { id: importId, kind, options } = record;
  const request = requestOf(options);
  const mine = { id: importId, state: 'reading', reader: newId() } as const;
  await db.import.updateMany({ where: { id: importId, state: 'reading' }, data: mine });
  /** False once the import is cancelled, or a second run of its job has taken over. */
  const whileMine = (write: (tx: Tx) => Promise<unknown>): Promise<boolean> =>
    db.$transaction(async (tx) => {
      const { count } = await tx.import.updateMany({ where: mine, data: mine });
      if (count > 0) await write(tx);
      return count > 0;
    });
  // An earlier run may have been cut short.
  await whileMine(async (tx) => {
    await tx.importRow.deleteMany({ where: { importId } });
    await tx.resource.deleteMany({ where: { archiveId: importId } });
  });

  const tally = emptyTally();
  let firstInput: string | undefined;
  let savedKeys: Map<string, string | null> | undefined;
  let heldPassword = false;
  let unbound = options.accessId;
  const passwords = new UrlPasswords(db, 'baseUrl' in options ? options : {});
  const tables: Preview['tables'] = [];
  const categories = new Set(
    kind === 'import' && record.corpusId ? (await categoriesOf(db, record.corpusId)).map(({ key }) => key) : [],
  );
  const waiting: Prisma.ImportRowCreateManyInput[] = [];
  const flush = (): Promise<boolean> => {
    needRoom();
    return whileMine((tx) => insertRows(tx, 'ImportRow', waiting.splice(0)));
  };
  const fetch = (url: string): Promise<Uint8Array> => {
    heldPassword ||= url !== withoutCredentials(url);
    return sitemapFetch(db, network, request)(url);
  };
  const readEntries = (store: InputOptions['storeArchive']): AsyncIterable<Entry> =>
    readInputs(inputs, { ...options, fetch, confinedTo, storeArchive: store, onTable: (table) => tables.push(table) });
  const entries: AsyncIterable<AnsweredEntry> = usesMarkup(record)
    ? answerSaved(db, record, scratch, readEntries)
    : readEntries((saved) => storeArchive(db, importId, saved));
  for await (const entry of entries) {
    const row = toRow(kind === 'import' ? withCategory(entry, options) : entry, importId, ++tally.total, request);
    if ('savedAs' in entry && entry.savedAs && kind === 'import' && record.corpusId) {
      savedKeys ??= await keysOfSavedNames(db, record.corpusId);
      Object.assign(row, forSavedPage(entry.savedAs, savedKeys.get(entry.savedAs.name), options));
    }
    heldPassword ||= Boolean(row.url && row.url !== withoutCredentials(row.url));
    if (row.url) Object.assign(row, await passwords.takeFrom(row.url));
    if (row.reason) countFate(tally, 'rejected');
    firstInput ??= storable(row.input);
    if (unbound && row.url && !row.source) {
      await bindAccess(db, unbound, row.url);
      unbound = undefined;
    }
    if (kind === 'import' && row.category && categories.add(nameKey(row.category)).size > MAX_CATEGORIES) {
      throw new UserError(
        'too-large',
        `This would make more than ${MAX_CATEGORIES} categories. Check that the category column is the right one.`,
      );
    }
    if (waiting.push(row) >= ROWS_PER_INSERT && !(await flush())) return;
  }
  if (!(await flush())) return;
  if (tally.total === 0) throw new UserError('invalid', 'No URL or saved page was found in what you gave.');
  if (tally.total > ROWS_PER_INSERT) await db.$executeRaw`ANALYZE "ImportRow"`;

  const preview = kind === 'import' && options.preview ? toJson(await previewOf(db, record, tally, tables)) : undefined;
  const data = {
    state: preview ? 'preview' : 'adding',
    tally: toJson(tally),
    tables: toJson(tables),
    preview,
    firstInput,
  } as const;
  await db.import.updateMany({ where: mine, data });
  if (heldPassword) await deleteUploadsOf(db, importId);
}

function withCategory(entry: Entry, options: ImportSettings): Entry {
  if ('reason' in entry) return entry;
  const category = entry.category ?? options.category ?? null;
  if (category === null || category.length <= MAX_NAME_LENGTH) return { ...entry, category };
  return {
    row: entry.row,
    text: inputOf(entry),
    reason: `The category’s name is longer than ${MAX_NAME_LENGTH} characters.`,
  };
}

/** What changes in a rejected row, if the corpus has the saved page that it names. */
function forSavedPage(
  { category, site, byModel }: NonNullable<RejectedRow['savedAs']>,
  pageKey: string | null | undefined,
  options: ImportSettings,
): Partial<Prisma.ImportRowCreateManyInput> {
  if (pageKey === null)
    return { reason: 'Several saved pages have this name. Export the corpus again, which tells them apart.' };
  return pageKey
    ? { status: 'pending', reason: null, pageKey, category: category ?? options.category, site, byModel: !!byModel }
    : {};
}

function toRow(
  entry: AnsweredEntry,
  importId: string,
  position: number,
  request: RenderRequest,
): Prisma.ImportRowCreateManyInput {
  const place = { importId, position, row: entry.row, externalId: withoutLogin(entry.id), byModel: false };
  if ('reason' in entry) {
    const { text: input, reason, unreadable, httpStatus } = entry;
    const ending = httpStatus ? endingOf({ outcome: 'http-error', message: reason, httpStatus }) : undefined;
    return { ...place, input, status: unreadable ? 'unreadable' : 'rejected', reason, ending };
  }
  const { url, saved, date, category, site, byModel = false } = entry;
  const source = saved?.source ?? null;
  return {
    ...place,
    input: inputOf(entry),
    status: 'pending',
    url,
    pageKey: pageKeyOf({ url, source }),
    fingerprint: fingerprintOf({ source, date }, request),
    category,
    byModel,
    site: withoutLogin(site),
    date,
    source,
    replay: saved ? toJson(storedReplay(saved, importId)) : undefined,
    ending: entry.ending,
  };
}

/** A table may repeat a row's URL as its id or its site. Other text stays as it is. */
function withoutLogin<Text extends string | null | undefined>(text: Text): Text | string {
  return text && /^https?:\/\//i.test(text) ? withoutCredentials(text) : text;
}

function inputOf({ file, url }: { file: string | null; url: string | null }): string {
  return file ?? withoutCredentials(url!);
}
