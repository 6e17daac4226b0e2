import { UserError } from '@/lib/errors';
import { bytesIn, type Damage } from './gunzip';

const MIB = 2 ** 20;

export const SAVED_LIMITS = {
  /** The size of one page or resource. */
  fileBytes: 64 * MIB,
  /** A HAR file is one JSON value, which must be read whole. */
  harBytes: 256 * MIB,
  /** An input may unpack to this many times its size, within the two bounds that follow. */
  expansion: 200,
  leastExpandedBytes: 256 * MIB,
  mostExpandedBytes: 20 * 1024 * MIB,
  /** Files in one folder or zip. */
  files: 500_000,
  /** Archives inside archives, as a WARC in a WACZ in a zip. */
  depth: 3,
} as const;

/** Stops the reading of a whole input. Any other fault stops only the reading of one file in it. */
export class OverLimit extends UserError {
  constructor(message: string) {
    super('too-large', message);
  }
}

/** Counts what is unpacked from one input. */
export class Meter {
  private readonly limit: number;
  private bytes = 0;

  /** A reader that stores nothing needs no `mostBytes`. */
  constructor(packedBytes: number, mostBytes: number = SAVED_LIMITS.mostExpandedBytes) {
    const { expansion, leastExpandedBytes } = SAVED_LIMITS;
    this.limit = Math.min(Math.max(packedBytes * expansion, leastExpandedBytes), mostBytes);
  }

  add(bytes: number): void {
    if ((this.bytes += bytes) <= this.limit) return;
    throw new OverLimit(
      `It unpacks to over ${inMiB(this.limit)}, the limit for an archive of its size. The rest was not read.`,
    );
  }

  async *count<Part extends Buffer | Damage>(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
    for await (const part of parts) {
      this.add(bytesIn(part).length);
      yield part;
    }
  }
}

export function fileTooLarge(limit: number = SAVED_LIMITS.fileBytes): UserError {
  const what = limit === SAVED_LIMITS.harBytes ? 'a HAR file' : 'one page or resource';
  return new UserError('too-large', `It is over the limit of ${inMiB(limit)} for ${what}.`);
}

function inMiB(bytes: number): string {
  return `${Math.round(bytes / MIB).toLocaleString('en')} MiB`;
}
