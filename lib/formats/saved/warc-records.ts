import { AsyncIterReader } from 'warcio';
import { UserError } from '@/lib/errors';
import { parseHeaders } from './headers';
import type { Headers } from './headers';
import { SAVED_LIMITS } from './limits';

export interface WarcRecord {
  headers: Headers;
  /** The record's content. Only its start is kept if it is over the limit, and then `whole` is false. */
  block: Buffer;
  whole: boolean;
}

const MAX_HEAD_CHARS = 262_144;

/** Records are parsed here, because warcio's parser loops for ever on a cut-off one, and reads header lines of any length. */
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
