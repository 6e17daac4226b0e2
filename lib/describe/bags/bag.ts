// Bags of tokens, hashed so that neither a stored descriptor nor a model holds a page's words.
import type { Box } from '@/lib/snapshot';
import type { Look } from '../look';

/** Counts by ascending index. */
export interface Bag {
  indices: Uint32Array;
  values: Uint32Array;
}

/** `box` is where the token shows on the page, if anywhere. */
type Emit = (token: string, box?: Box | null, times?: number) => void;
export type Tokeniser = (look: Look, emit: Emit) => void;

const HASH_BITS = 22;

/** A bag keeps its commonest tokens, which bounds what one huge page costs. */
const MAX_TOKENS = 2000;

/** FNV-1a, folded. */
export function hashToken(token: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < token.length; at++) hash = Math.imul(hash ^ token.charCodeAt(at), 0x01000193);
  return ((hash >>> HASH_BITS) ^ hash) & ((1 << HASH_BITS) - 1);
}

/** Counts by hash, all zero between calls. It is several times as fast as a map. */
const counts = new Uint32Array(1 << HASH_BITS);

export function bagOf(look: Look, tokenise: Tokeniser): Bag {
  const hashes: number[] = [];
  try {
    tokenise(look, (token, _, times = 1) => {
      const hash = hashToken(token);
      if (counts[hash] === 0) hashes.push(hash);
      counts[hash] += times;
    });
    if (hashes.length > MAX_TOKENS) hashes.sort((a, b) => counts[b] - counts[a]);
    const indices = new Uint32Array(hashes.slice(0, MAX_TOKENS)).sort();
    return { indices, values: indices.map((hash) => counts[hash]) };
  } finally {
    for (const hash of hashes) counts[hash] = 0;
  }
}

/** Each bag is its size, then the step to each index and its count, all as variable-length integers. */
export function encodeBags(bags: Bag[]): Uint8Array {
  const bytes: number[] = [];
  const write = (value: number): void => {
    for (; value >= 128; value >>>= 7) bytes.push((value & 127) | 128);
    bytes.push(value);
  };
  for (const { indices, values } of bags) {
    write(indices.length);
    indices.forEach((index, at) => {
      write(index - (at > 0 ? indices[at - 1] : 0));
      write(values[at]);
    });
  }
  return new Uint8Array(bytes);
}

export function decodeBags(bytes: Uint8Array): Bag[] {
  let position = 0;
  const read = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = bytes[position++];
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  };
  const bags: Bag[] = [];
  while (position < bytes.length) {
    const size = read();
    const bag = { indices: new Uint32Array(size), values: new Uint32Array(size) };
    for (let at = 0, index = 0; at < size; at++) {
      bag.indices[at] = index += read();
      bag.values[at] = read();
    }
    bags.push(bag);
  }
  return bags;
}
