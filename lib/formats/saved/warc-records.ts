import { ByteReader } from './byte-reader';
import type { Damage } from './gunzip';
import { parseHeaders } from './headers';
import type { Headers } from './headers';
import { SAVED_LIMITS } from './limits';

export interface WarcRecord {
  headers: Headers;
  /** The record's content. Only its start is kept if it is over the limit, and then `whole` is false. */
  block: Buffer;
  whole: boolean;
}

/** A stretch that gives no record. */
export interface LostRecord {
  reason: string;
  /** Those that could still be read. */
  headers: Headers;
}

const MAX_HEAD_BYTES = 262_144;
const START = Buffer.from('WARC/1.');
const NEXT_RECORD = /WARC\/1\.\d\r?\n(WARC-|Content-)/i;

/** After damage, it goes on at the next record that is whole. */
export async function* warcRecords(parts: AsyncIterable<Buffer | Damage>): AsyncGenerator<WarcRecord | LostRecord> {
  const reader = new ByteReader(wholeRecordsOf(parts));
  let wasLost = false;
  for (let number = 1; ; number++) {
    while (/^\s/.test((await reader.fill(1)).toString('latin1', 0, 1))) reader.take(1);
    const { held, stop } = reader;
    if (held.length === 0 && !stop) return;
    if (held.length === 0) reader.stop = undefined;
    const record =
      held.length > 0
        ? await readRecord(reader)
        : { reason: 'damaged or cut short', headers: headersIn(stop!.unpacked) };
    const isLost = 'reason' in record;
    // One hole may be met several times before the next record is.
    if (!isLost) yield record;
    else if (wasLost && !record.headers.has('warc-type')) number--;
    else
      yield {
        ...record,
        reason: `The archive is ${record.reason} at record ${number}. All its whole records were read.`,
      };
    wasLost = isLost;
  }
}

/** A file that is gzipped as one piece still gives the records before its damage. */
async function* wholeRecordsOf(parts: AsyncIterable<Buffer | Damage>): AsyncGenerator<Buffer | Damage> {
  for await (const part of parts) {
    const last = Buffer.isBuffer(part) ? -1 : part.unpacked.lastIndexOf(`\r\n\r\n${START.toString()}`);
    if (Buffer.isBuffer(part) || last < 0) yield part;
    else yield* [part.unpacked.subarray(0, last + 4), { unpacked: part.unpacked.subarray(last + 4) }];
  }
}

async function readRecord(reader: ByteReader<Damage>): Promise<WarcRecord | LostRecord> {
  let head = headOf(reader.held);
  if (head === undefined) head = headOf(await reader.fill(MAX_HEAD_BYTES));
  const headers = head === undefined ? headersIn(reader.held) : parseHeaders(Buffer.from(head, 'latin1').toString());
  const lost = async (reason: string): Promise<LostRecord> => {
    reader.take(1);
    await reader.skipTo(START);
    return { reason, headers };
  };
  if (!reader.held.toString('latin1', 0, 5).startsWith('WARC/'))
    return { ...(await lost('damaged')), headers: new Map() };
  if (head === undefined) return lost(reader.held.length < MAX_HEAD_BYTES ? 'cut short' : 'damaged');
  if (!/^\d+$/.test(headers.get('content-length') ?? '') || NEXT_RECORD.test(head.slice(1))) return lost('damaged');

  const end = head.length + Number(headers.get('content-length'));
  if (end - head.length > SAVED_LIMITS.fileBytes) {
    const block = (await reader.fill(MAX_HEAD_BYTES)).subarray(head.length, head.length + MAX_HEAD_BYTES);
    // A length that is only garbled would pass over all the records within it.
    if (NEXT_RECORD.test(block.toString('latin1'))) return lost('damaged');
    return (await reader.skip(end)) ? { headers, block, whole: false } : { reason: 'cut short', headers };
  }
  const bytes = await reader.fill(end + 4);
  if (bytes.length < end) return lost('cut short');
  // A record that lacks its end runs into those after it.
  const isClosed = /^(\r?\n){2}|^\s*$|^\s*WA?R?C?$/.test(bytes.toString('latin1', end, end + 4));
  if (!isClosed && NEXT_RECORD.test(bytes.toString('latin1', head.length, end + 32))) return lost('cut short');
  return { headers, block: reader.take(end).subarray(head.length), whole: true };
}

/** Up to and with its empty line, one character for each byte. */
function headOf(bytes: Buffer): string | undefined {
  for (const size of [4096, MAX_HEAD_BYTES]) {
    const start = bytes.toString('latin1', 0, size);
    const end = /\n\r?\n/.exec(start);
    if (end) return start.slice(0, end.index + end[0].length);
  }
  return undefined;
}

function headersIn(bytes: Buffer): Headers {
  return parseHeaders(
    bytes
      .toString('utf8', 0, 4096)
      .split(/\n\r?\n/, 1)[0]
      .replace(/[^\n]*$/, ''),
  );
}
