import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { now, needRoom, newId, Prisma, toBytes, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { SourceStore } from '@/lib/formats/saved/types';
import { MAX_UPLOAD_BYTES, type Upload } from '@/lib/schemas';

const CHUNK_BYTES = 1 << 20;

/** A condition on a source: no page is made of it. It is then an upload as it arrived, such as a list or an archive. */
export const HOLDS_NO_PAGE = Prisma.sql`NOT EXISTS (SELECT FROM "Capture" WHERE source = hash)
  AND NOT EXISTS (SELECT FROM "Resource" WHERE source = hash)
  AND NOT EXISTS (SELECT FROM "ImportRow" WHERE source = hash)`;

/** Returns the hash, which is set last. Maintenance removes a source that an interruption leaves without one. */
export async function storeStream(db: Db, body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<string> {
  needRoom();
  const { id } = await db.source.create({ data: { id: newId() } });
  const hasher = createHash('sha256');
  let size = 0;
  let position = 0;
  for await (const bytes of rechunk(body)) {
    size += bytes.length;
    if (size > MAX_UPLOAD_BYTES)
      throw new UserError('too-large', `A file can be at most ${MAX_UPLOAD_BYTES / 1e9} GB.`);
    needRoom();
    hasher.update(bytes);
    await db.sourceChunk.createMany({ data: { sourceId: id, position: position++, bytes: toBytes(bytes) } });
  }
  const hash = hasher.digest('hex');
  try {
    await db.source.update({ where: { id }, data: { hash, size } });
  } catch (error) {
    // The hash is unique, so this is how we learn that the same bytes are already here.
    if (!(await touch(db, hash))) throw error;
    await db.source.delete({ where: { id } });
  }
  return hash;
}

export function sourceStore(db: Db): SourceStore {
  return {
    async put(bytes) {
      const hash = createHash('sha256').update(bytes).digest('hex');
      return (await touch(db, hash)) ? hash : storeStream(db, [bytes]);
    },
  };
}

export async function* streamSource(tx: Tx, hash: string): AsyncGenerator<Uint8Array> {
  const source = await tx.source.findUnique({ where: { hash } });
  if (!source) throw missingUpload();
  for (let position = 0; position * CHUNK_BYTES < source.size; position++) {
    const where = { sourceId_position: { sourceId: source.id, position } };
    yield (await tx.sourceChunk.findUniqueOrThrow({ where })).bytes;
  }
}

export function readSource(tx: Tx, hash: string): Promise<Uint8Array> {
  return buffer(streamSource(tx, hash));
}

export async function checkUploads(tx: Tx, uploads: Upload[]): Promise<void> {
  const hashes = [...new Set(uploads.map(({ source }) => source))];
  const { count } = await tx.source.updateMany({ where: { hash: { in: hashes } }, data: { usedAt: now() } });
  if (count < hashes.length) throw missingUpload();
}

/** Deletes an import's uploads now, rather than in a day. Those stay that are pages, or that another has yet to read. */
export async function deleteUploadsOf(tx: Tx, importId: string): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM "Source" WHERE ${HOLDS_NO_PAGE} AND hash IN (
      SELECT upload->>'source' FROM "Import", jsonb_array_elements(uploads) AS upload WHERE id = ${importId}
      EXCEPT SELECT upload->>'source' FROM "Import", jsonb_array_elements(uploads) AS upload WHERE state = 'reading')`;
}

function missingUpload(): UserError {
  return new UserError('not-found', 'An uploaded file is no longer here. Upload it again.');
}

async function touch(tx: Tx, hash: string): Promise<boolean> {
  return (await tx.source.updateMany({ where: { hash }, data: { usedAt: now() } })).count > 0;
}

async function* rechunk(body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let parts: Uint8Array[] = [];
  let buffered = 0;
  for await (const part of body) {
    parts.push(part);
    buffered += part.length;
    if (buffered < CHUNK_BYTES) continue;
    let rest = Buffer.concat(parts);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
    parts = [rest];
    buffered = rest.length;
  }
  if (buffered > 0) yield Buffer.concat(parts);
}
