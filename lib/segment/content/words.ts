// A text's words as numbers, which are made and compared several times faster than strings.

/** A hash of the word in lower case. Its lowest bit says whether it has a digit, and the next three give its length. */
export type Word = number;

const [UNKNOWN, OTHER, LETTER, DIGIT, UNSPACED] = [0, 1, 2, 3, 4];
/** By UTF-16 unit, filled as they are met. */
const kinds = new Uint8Array(65_536);

function kindOf(code: number): number {
  const sign = String.fromCharCode(code);
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(sign)) return UNSPACED;
  return /\p{N}/u.test(sign) ? DIGIT : /[\p{L}\p{M}_]/u.test(sign) ? LETTER : OTHER;
}

/** In scripts that put no spaces between words, every two signs count as one. */
export function wordsIn(text: string): Word[] {
  const lower = text.toLowerCase();
  const words: Word[] = [];
  let [hash, length, digit, last] = [0, 0, 0, OTHER];
  for (let at = 0; at <= lower.length; at++) {
    const code = at < lower.length ? lower.charCodeAt(at) : 32;
    const kind = kinds[code] === UNKNOWN ? (kinds[code] = kindOf(code)) : kinds[code];
    if (length > 0 && (kind === OTHER || (last === UNSPACED ? kind !== UNSPACED || length === 2 : kind === UNSPACED))) {
      words.push(((hash >>> 6) << 4) | (Math.min(length, 7) << 1) | digit);
      length = digit = 0;
    }
    last = kind;
    if (kind === OTHER) continue;
    hash = Math.imul((length++ === 0 ? 0x811c9dc5 : hash) ^ code, 0x01000193);
    hash ^= hash << 13;
    if (kind === DIGIT) digit = 1;
  }
  return words;
}

export function isLongWord(word: Word): boolean {
  return (word & 8) > 0;
}

/** Words with digits are known by their length alone, so that all years are one word. */
export function generalised(word: Word): Word {
  return word & 1 ? word & 15 : word;
}

/** A hash of every run of this many words. */
export function shinglesIn(words: Word[], size: number): number[] {
  const shingles: number[] = [];
  for (let start = 0; start + size <= words.length; start++) {
    let hash = 0;
    for (let at = start; at < start + size; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[at], 0x9e3779b1);
    shingles.push(hash >>> 2);
  }
  return shingles;
}

/** The share of the words that are known. */
export function among(words: number[], known: Set<number>): number {
  let count = 0;
  if (known.size > 0) for (const word of words) if (known.has(word)) count++;
  return count / Math.max(words.length, 1);
}
