import zlib from 'node:zlib';
import { AsyncIterReader } from 'warcio';
import { UserError } from '@/lib/errors';
import { parseHeaders } from './headers';
import type { Headers } from './headers';
import { SAVED_LIMITS, tooLarge } from './limits';

export interface WarcRecord {
  headers: Headers;
  /** Only the start, where the record is over the limit. */
  block: Buffer;
  whole: boolean;
}

const MAX_HEAD_CHARS = 262_144;

/** warcio's own parser loops for ever on a cut-off record, and reads header lines of any length. */
export async function* warcRecords(chunks: AsyncIterable<Buffer>): AsyncGenerator<WarcRecord> {
  const reader = new AsyncIterReader(chunks, null);
  for (let number = 1; ; number++) {
    const broken = (how: string): UserError =>
      new UserError('invalid', `The archive is ${how} at record ${number}. The records before it were read.`);
    let head = '';
    for (let line; head === '' || line?.trim(); head += head || line.trim() ? line : '') {
      line = await reader.readline(MAX_HEAD_CHARS);
      if (line === '' && head === '') return;
      if (head.length + line.length >= MAX_HEAD_CHARS) throw broken('damaged');
      if (!line.endsWith('\n') && (head || line.trim())) throw broken('cut short');
      if (head === '' && line.trim() && !/^\s*WARC\//.test(line)) throw broken('damaged');
    }
    const headers = parseHeaders(head);
    if (!/^\d+$/.test(headers.get('content-length') ?? '')) throw broken('damaged');
    const length = Number(headers.get('content-length'));
    const whole = length <= SAVED_LIMITS.fileBytes;
    const block = length === 0 ? new Uint8Array() : await reader.readSize(whole ? length : MAX_HEAD_CHARS);
    if (block.length + (whole ? 0 : await reader.skipSize(length - block.length)) < length) throw broken('cut short');
    yield { headers, block: Buffer.from(block.buffer, block.byteOffset, block.length), whole };
  }
}

/** Undoes chunking and compression. Some archivers have done so already, and left the headers that say otherwise. */
export function decodeBody(body: Buffer, headers: Headers): Buffer {
  const joined = /chunked/i.test(headers.get('transfer-encoding') ?? '') ? unchunk(body) : body;
  const options = { maxOutputLength: SAVED_LIMITS.fileBytes };
  const encoding = headers.get('content-encoding')?.toLowerCase() ?? '';
  if (encoding === 'zstd' && joined.subarray(0, 4).toString('hex') === '28b52ffd') {
    const { zstdDecompressSync } = zlib as { zstdDecompressSync?: typeof zlib.gunzipSync };
    if (zstdDecompressSync) return zstdDecompressSync(joined, options);
    throw new UserError('invalid', 'It is compressed with Zstandard, which needs Node 22.15 or later.');
  }
  const decoders =
    encoding === 'br'
      ? [zlib.brotliDecompressSync]
      : /gzip|deflate/.test(encoding)
        ? [zlib.unzipSync, zlib.inflateRawSync]
        : [];
  for (const decode of decoders) {
    try {
      return decode(joined, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    }
  }
  return joined;
}

function unchunk(body: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at < body.length;) {
    const line = /^([\da-f]+)[ \t]*(;.*)?\r\n/i.exec(body.toString('latin1', at, at + 100));
    if (!line) return at === 0 ? body : Buffer.concat(parts);
    const start = at + line[0].length;
    const end = start + parseInt(line[1], 16);
    parts.push(body.subarray(start, end));
    at = end + 2;
  }
  return Buffer.concat(parts);
}
