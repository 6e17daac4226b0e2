/** Reads a stream with lookahead. Of parts that are not bytes, each is a stop that reading does not pass until told to. */
export class ByteReader<Stop = never> {
  /** What has been read from the stream, and not yet taken. */
  held: Buffer = Buffer.alloc(0);
  /** What follows `held`, if it is a stop. */
  stop: Stop | undefined;
  private readonly parts: AsyncIterator<Buffer | Stop>;

  constructor(parts: AsyncIterable<Buffer | Stop>) {
    this.parts = parts[Symbol.asyncIterator]();
  }

  /** Gives all that is held, which is less than `bytes` only at a stop or the end. */
  async fill(bytes: number): Promise<Buffer> {
    const chunks = this.held.length > 0 ? [this.held] : [];
    for (let size = this.held.length; size < bytes && this.stop === undefined;) {
      const next = await this.parts.next();
      if (next.done) break;
      if (Buffer.isBuffer(next.value)) size += chunks[chunks.push(next.value) - 1].length;
      else this.stop = next.value;
    }
    return (this.held = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
  }

  /** Of what is held. */
  take(most: number): Buffer {
    const taken = this.held.subarray(0, most);
    this.held = this.held.subarray(most);
    return taken;
  }

  putBack(bytes: Buffer): void {
    const { held } = this;
    const adjoins = bytes.buffer === held.buffer && bytes.byteOffset + bytes.length === held.byteOffset;
    this.held = adjoins
      ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length + held.length)
      : Buffer.concat([bytes, held]);
  }

  /** False if there were fewer. */
  async skip(bytes: number): Promise<boolean> {
    let left = bytes;
    while (left > 0 && (await this.fill(1)).length > 0) left -= this.take(left).length;
    return left === 0;
  }

  /** Passes over all before the mark. False if a stop or the end came first. */
  async skipTo(mark: Buffer): Promise<boolean> {
    for (;;) {
      const at = this.held.indexOf(mark);
      if (at >= 0) return (this.take(at), true);
      this.take(Math.max(this.held.length - mark.length + 1, 0));
      const kept = this.held.length;
      if ((await this.fill(kept + 1)).length === kept) return (this.take(kept), false);
    }
  }
}
