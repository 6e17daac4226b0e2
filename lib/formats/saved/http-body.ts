import { isUtf8 } from 'node:buffer';
import zlib from 'node:zlib';
import { UserError } from '@/lib/errors';
import type { Headers } from './headers';
import { SAVED_LIMITS, fileTooLarge } from './limits';
import { fileKindOf, ZSTD_SIGNATURE } from './sniff';

type Decoder = (body: Buffer, options: { maxOutputLength: number; finishFlush?: number }) => Buffer;

const CHUNK_HEAD = /^[\da-f]+[ \t]*(;.*)?\r\n/i;

export interface Body {
  bytes: Buffer;
  /** Whether it ends before its end. */
  isCut: boolean;
}

/** Undoes chunking and compression. Some archivers have done so already, and left the headers that say otherwise. */
export function decodeBody(body: Buffer, headers: Headers): Body {
  const isChunked =
    /chunked/i.test(headers.get('transfer-encoding') ?? '') && CHUNK_HEAD.test(body.toString('latin1', 0, 64));
  const joined = isChunked ? unchunk(body) : { bytes: body, isCut: false };
  const { bytes, isCut } = decompress(joined.bytes, headers.get('content-encoding')?.toLowerCase() ?? '');
  return { bytes, isCut: isCut || joined.isCut };
}

function unchunk(body: Buffer): Body {
  const chunks: Buffer[] = [];
  for (let at = 0, head; (head = CHUNK_HEAD.exec(body.toString('latin1', at, at + 256))); at += 2) {
    const size = parseInt(head[0], 16);
    if (size === 0) return { bytes: Buffer.concat(chunks), isCut: false };
    chunks.push(body.subarray((at += head[0].length), (at += size)));
  }
  return { bytes: Buffer.concat(chunks), isCut: true };
}

function decompress(body: Buffer, encoding: string): Body {
  const signature = body.toString('hex', 0, 4);
  const codec = codecOf(encoding, signature, body);
  if (!codec) return { bytes: body, isCut: false };
  // The second try takes as much as there is.
  for (const finishFlush of [undefined, codec.flush]) {
    try {
      const bytes = codec.decode(body, { maxOutputLength: SAVED_LIMITS.fileBytes, finishFlush });
      if (bytes.length > 0 || finishFlush === undefined) return { bytes, isCut: finishFlush !== undefined };
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw fileTooLarge();
    }
  }
  throw new UserError('invalid', 'Its compressed content is damaged or cut short.');
}

/** Null for a body that is not compressed, whatever its headers say. */
function codecOf(encoding: string, signature: string, body: Buffer): { decode: Decoder; flush: number } | null {
  const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
  if (/gzip|deflate/.test(encoding) && /^(1f8b|78(01|5e|9c|da))/.test(signature))
    return { decode: zlib.unzipSync, flush: Z_SYNC_FLUSH };
  if (encoding === 'zstd' && signature === ZSTD_SIGNATURE) {
    const { zstdDecompressSync } = zlib as { zstdDecompressSync?: Decoder };
    if (zstdDecompressSync) return { decode: zstdDecompressSync, flush: 1 };
    throw new UserError('invalid', 'It is compressed with Zstandard, which needs Node 22.15 or later.');
  }
  if (encoding !== 'br' && encoding !== 'deflate') return null;
  // Brotli and bare deflate have no signature, so they are known by not being text.
  if (fileKindOf(body.subarray(0, 1024), '') === 'html' || isUtf8(body)) return null;
  if (encoding === 'br') return { decode: zlib.brotliDecompressSync, flush: BROTLI_OPERATION_FLUSH };
  return { decode: zlib.inflateRawSync, flush: Z_SYNC_FLUSH };
}
