import { UserError } from '@/lib/errors';
import { bytesIn, gunzip, type Damage } from './gunzip';
import { SAVED_LIMITS, fileTooLarge } from './limits';

const HEAD_BYTES = 65_536;

export interface Peeked {
  head: Buffer;
  /** All of the bytes, the head included. */
  parts: AsyncIterable<Buffer | Damage>;
}

/** Reads the start of a stream, which is gunzipped if need be. The caller must close `source`. */
export async function peekUnpacked(source: AsyncIterable<Buffer>): Promise<Peeked & { gzipped: boolean }> {
  const raw = await peek(source);
  const gzipped = raw.head[0] === 0x1f && raw.head[1] === 0x8b;
  return { ...(gzipped ? await peek(gunzip(undamaged(raw.parts))) : raw), gzipped };
}

/** For a reader that cannot go on after damage. */
export async function* undamaged(parts: Peeked['parts']): AsyncGenerator<Buffer> {
  for await (const part of parts) {
    if (!Buffer.isBuffer(part)) throw new UserError('invalid', 'The gzip data is damaged or cut short.');
    yield part;
  }
}

export async function readWhole(
  chunks: AsyncIterable<Buffer>,
  limit: number = SAVED_LIMITS.fileBytes,
): Promise<Buffer> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > limit) throw fileTooLarge(limit);
    parts.push(chunk);
  }
  return parts.length === 1 ? parts[0] : Buffer.concat(parts);
}

async function peek(source: Peeked['parts']): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const read: (Buffer | Damage)[] = [];
  let fault: unknown;
  try {
    for (let bytes = 0, next; bytes < HEAD_BYTES && read.length < 1000 && !(next = await iterator.next()).done;)
      bytes += bytesIn(read[read.push(next.value) - 1]).length;
  } catch (error) {
    if (read.length === 0) throw error;
    fault = error;
  }
  async function* parts(): Peeked['parts'] {
    yield* read.splice(0);
    if (fault) throw fault;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return {
    head: Buffer.concat(read.map((part) => bytesIn(part).subarray(0, HEAD_BYTES))).subarray(0, HEAD_BYTES),
    parts: parts(),
  };
}
