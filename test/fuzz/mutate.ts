const TOKENS = [
  '\0',
  '\r\n',
  '\r\n\r\n',
  '"',
  '<',
  '<!--',
  ',',
  '{',
  '[[[[',
  'null',
  '-1',
  '1e999',
  '99999999999',
  '%',
  '../',
  '\ud800',
  '\xff\xff\xff\xff',
  'PK\x03\x04',
];

/** A few changes of the kinds that broken tools, disks and transfers make. */
export function mutate(given: Buffer, random: () => number): Buffer {
  const below = (limit: number): number => Math.floor(random() * limit);
  const token = (): Buffer => Buffer.from(TOKENS[below(TOKENS.length)], 'latin1');
  let bytes = given;
  for (let changes = 1 + below(3); changes > 0; changes--) {
    const at = below(bytes.length);
    const end = at + 1 + below(2 ** below(8));
    const digits = /\d+/.exec(bytes.toString('latin1', at, at + 200));
    const [from, to, ...put] = [
      () => [at, at + 1, Buffer.from([(bytes[at] ?? 0) ^ (1 << below(8))])],
      () => [at, bytes.length],
      () => [at, end],
      () => [at, at, token()],
      () => [at, at + 4, Buffer.alloc(4, below(2) * 255)],
      () => [at, at, ...Array<Buffer>(2 ** below(12)).fill(bytes.subarray(at, end))],
      () => (digits ? [at + digits.index, at + digits.index + digits[0].length, token()] : [at, at]),
    ][below(7)]() as [number, number, ...Buffer[]];
    bytes = Buffer.concat([bytes.subarray(0, from), ...put, bytes.subarray(to)]);
  }
  return bytes;
}
