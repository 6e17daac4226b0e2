// Unpacks gzip one member at a time. A WARC has a member for each record, so damage to one need cost no other.
// Node's own gunzip runs members together, and ends at the first fault.
import { crc32, createInflateRaw } from 'node:zlib';
import { ByteReader } from './byte-reader';

/** Stands for a member that is damaged or cut short. Nothing vouches for what it `unpacked` to. */
export interface Damage {
  unpacked: Buffer;
}

const MAGIC = Buffer.from([0x1f, 0x8b, 8]);
const FLAG = { checksum: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
const HEADER_BYTES = 4096;
const TRAILER_BYTES = 8;
/** A member is held back until its checksum is seen, unless it is larger than this. */
const HELD_BYTES = 8 * 2 ** 20;
/** A slice of this size unpacks to 32 MiB at the very most. */
const SLICE_BYTES = 32_768;

export function bytesIn(part: Buffer | Damage): Buffer {
  return Buffer.isBuffer(part) ? part : part.unpacked;
}

export async function* gunzip(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer | Damage> {
  const reader = new ByteReader<never>(packed);
  while ((await reader.fill(HEADER_BYTES)).length > 0) {
    if (!(yield* member(reader)) && !(await reader.skipTo(MAGIC))) return;
  }
}

/** False if it is damaged. The reader then stands where the search for the next is to begin. */
async function* member(reader: ByteReader): AsyncGenerator<Buffer | Damage, boolean> {
  const header = headerLength(reader.held);
  if (header === null) {
    // Tapes and some downloads pad a file with zeros.
    if (/[^\0\s]/.test(reader.held.toString('latin1', 0, HEADER_BYTES))) yield { unpacked: Buffer.alloc(0) };
    reader.take(1);
    return false;
  }
  reader.take(header);
  let [unpacked, read]: Buffer[][] = [[], []];
  let [checksum, size, heldFrom, fed] = [0, 0, 0, 0];
  const inflate = createInflateRaw({ chunkSize: 262_144 }).on('data', (chunk: Buffer) => {
    [checksum, size] = [crc32(chunk, checksum), size + chunk.length];
    unpacked.push(chunk);
  });
  let wake = (): void => {};
  inflate.on('error', () => wake());
  try {
    // The stream takes no byte past the member's end.
    while (inflate.bytesWritten === fed && !inflate.destroyed && (await reader.fill(1)).length > 0) {
      const slice = reader.take(SLICE_BYTES);
      fed += slice.length;
      read.push(slice);
      await new Promise<void>((done) => inflate.write(slice, (wake = () => done())));
      if (size - heldFrom < HELD_BYTES) continue;
      yield* unpacked;
      [unpacked, read, heldFrom] = [[], [slice], size];
    }
    const unused = inflate.errored ? 0 : fed - inflate.bytesWritten;
    if (unused > 0) reader.putBack(read.at(-1)!.subarray(-unused));
    const trailer = await reader.fill(TRAILER_BYTES);
    if (unused > 0 && trailer.length >= TRAILER_BYTES && trailer.readUInt32LE() === checksum) {
      reader.take(TRAILER_BYTES);
      yield* unpacked;
      return true;
    }
    // A member that is cut short has swallowed the start of those after it.
    const swallowed = Buffer.concat(read);
    reader.putBack(swallowed.subarray(0, swallowed.length - unused));
    yield { unpacked: Buffer.concat(unpacked) };
    return false;
  } finally {
    inflate.destroy();
  }
}

/** Null if the bytes do not begin with a member's header (RFC 1952, 2.3). */
function headerLength(bytes: Buffer): number | null {
  const flags = bytes[3];
  if (bytes.length < 12 || !bytes.subarray(0, MAGIC.length).equals(MAGIC) || flags & FLAG.reserved) return null;
  let length = 10 + (flags & FLAG.extra ? 2 + bytes.readUInt16LE(10) : 0);
  for (const text of [FLAG.name, FLAG.comment]) if (flags & text) length = bytes.indexOf(0, length) + 1 || Infinity;
  length += flags & FLAG.checksum ? 2 : 0;
  return length <= bytes.length ? length : null;
}
