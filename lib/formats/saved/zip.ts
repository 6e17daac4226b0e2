import { isUtf8 } from 'node:buffer';
import { rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { scratchFolder } from '@/lib/scratch';
import { createInterface } from 'node:readline';
import { PassThrough, pipeline, Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { isUserError, UserError } from '@/lib/errors';
import { TextDecoder } from '../encoding';
import { checkCount, inReadingOrder, LITTER } from './files';
import type { TreeFile } from './files';
import { isSingleFileZip, withoutRootFolder } from './single-file';

const OFFICE_PART = /^(\[Content_Types\]\.xml|mimetype|xl\/workbook\.\w+)$/;

export interface Zip {
  files: TreeFile[];
  /** Workbooks and documents are zips too. */
  kind: 'office' | 'wacz' | 'single-file' | 'plain';
  /** The paths whose encoding the zip does not give. */
  guessedNames: string[];
  close(): void;
}

/** A zip's index is at its end, so one that is not on disk is first written to a scratch file. */
export async function* withZip<T>(
  diskPath: string | undefined,
  chunks: AsyncIterable<Buffer> | Buffer,
  encoding: string | undefined,
  read: (zip: Zip) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const scratch = diskPath ? '' : scratchFolder();
  let zip: Zip | undefined;
  try {
    if (scratch) await writeFile(join(scratch, 'zip'), chunks);
    zip = await openZip(diskPath ?? join(scratch, 'zip'), encoding);
    yield* read(zip);
  } finally {
    zip?.close();
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/** The URLs in a WACZ's list of pages. */
export async function* listedUrls(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const line of createInterface({ input: Readable.from(chunks), crlfDelay: Infinity })) {
    try {
      const { url } = JSON.parse(line);
      if (typeof url === 'string') yield url;
    } catch {
      // A bad line is skipped. If no line is good, the pages are found among the records.
    }
  }
}

/** `encoding` is for names that are not in Unicode. The default is the format's own, code page 437. */
export async function openZip(path: string, encoding?: string): Promise<Zip> {
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false }).catch(damaged);
  const files: TreeFile[] = [];
  const guessedNames: string[] = [];
  try {
    checkCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry, encoding);
      if (name.endsWith('/') || LITTER.test(name)) continue;
      files.push({ path: name, date: entry.getLastModDate(), open: () => openEntry(zip, entry) });
      if (!hasUnicodeName(entry)) guessedNames.push(name);
    }
  } catch (error) {
    zip.close();
    throw isUserError(error) ? error : damaged(error);
  }
  return {
    files: inReadingOrder(files),
    kind: kindOfZip(files),
    guessedNames,
    close: () => zip.close(),
  };
}

function kindOfZip(files: TreeFile[]): Zip['kind'] {
  const has = (name: RegExp): boolean => files.some(({ path }) => name.test(path));
  if (has(OFFICE_PART)) return 'office';
  const names = withoutRootFolder(files).map(({ path }) => path);
  if (isSingleFileZip(names)) return 'single-file';
  return has(/^archive\/.*\.warc/) && has(/^(pages\/|datapackage\.json$)/) ? 'wacz' : 'plain';
}

/** macOS writes names in UTF-8 without saying so. */
function hasUnicodeName({ fileNameRaw, extraFields }: yauzl.Entry): boolean {
  const UNICODE_PATH = 0x7075;
  return isUtf8(fileNameRaw) || extraFields.some(({ id }) => id === UNICODE_PATH);
}

/** No name can lead out of the zip's own folder. */
function nameOf(entry: yauzl.Entry, encoding: string | undefined): string {
  const UTF8_FLAG = 0x800;
  const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  const name =
    encoding && !hasUnicodeName(entry)
      ? new TextDecoder(encoding).decode(fileNameRaw).replaceAll('\\', '/')
      : yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  return posix.normalize(`/${name.replaceAll('\0', '')}`).slice(1);
}

async function openEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Readable> {
  if (entry.isEncrypted()) throw new UserError('invalid', 'It is locked with a password. Unpack the zip first.');
  const stream = await zip.openReadStreamPromise(entry).catch(damaged);
  // yauzl only emits its errors, which a reader who comes late would wait for in vain. A pipeline keeps them.
  return Readable.from(
    checked(
      pipeline(stream, new PassThrough(), () => {}),
      entry.crc32,
    ),
  );
}

/** yauzl checks sizes but not contents. */
async function* checked(stream: Readable, expected: number): AsyncGenerator<Buffer> {
  let sum = 0;
  try {
    for await (const chunk of stream) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
  } catch (cause) {
    damaged(cause);
  }
  if (sum !== expected) damaged('The checksum is wrong.');
}

function damaged(cause: unknown): never {
  throw new UserError('invalid', 'The zip file is damaged or cut short. Copy or make it again.', { cause });
}
