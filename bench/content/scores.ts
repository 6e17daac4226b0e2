import { countBy, sum } from '@/lib/learn';

const SHINGLE = 4;

function wordsOf(text: string | null | undefined): string[] {
  return text?.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function bagF1(found: string[], truth: string[]): number {
  if (truth.length === 0) return Number(found.length === 0);
  const counts = countBy(truth, String);
  const shared = sum([...countBy(found, String)].map(([item, count]) => Math.min(count, counts.get(item) ?? 0)));
  return (2 * shared) / (found.length + truth.length);
}

/** F1 on the bags of lower-cased words. */
export function wordF1(found: string | null | undefined, truth: string): number {
  return bagF1(wordsOf(found), wordsOf(truth));
}

/** The same on every run of four words, which also judges their order. */
export function shingleF1(found: string | null | undefined, truth: string): number {
  const shinglesOf = (words: string[]): string[] =>
    words.slice(SHINGLE - 1).map((_, at) => words.slice(at, at + SHINGLE).join(' '));
  return bagF1(shinglesOf(wordsOf(found)), shinglesOf(wordsOf(truth)));
}

/** For a field that a page may lack: `F1 (precision, recall)`. A value where the truth has none is wrong. */
export function fieldScore<Found, Truth>(
  pairs: [Found | null | undefined, Truth | null | undefined][],
  isRight: (found: Found, truth: Truth) => boolean,
): string {
  const right = pairs.filter(([found, truth]) => found && truth && isRight(found, truth)).length;
  const [given, wanted] = [0, 1].map((side) => pairs.filter((pair) => pair[side]).length);
  return `${((2 * right) / (given + wanted)).toFixed(3)} (${(right / (given || 1)).toFixed(2)}, ${(right / wanted).toFixed(2)})`;
}

export const isSameAuthor = (found: string, truth: string): boolean => wordF1(found, truth) >= 0.6;

/** A peer may give a date as the page writes it. */
export function isSameDay(found: string, truth: string): boolean {
  return (
    (/^\d{4}-/.test(found) ? found : (new Date(`${found} UTC`).toJSON() ?? '')).slice(0, 10) === truth.slice(0, 10)
  );
}
