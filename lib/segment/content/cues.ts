// What a stretch of passages is about: the page's own subject, or offers and opinions around it.
import type { Snapshot } from '@/lib/snapshot';
import { PRICE } from '../prices';
import type { Passage } from './passages';
import { among, isLongWord, shinglesIn, wordsIn, type Word } from './words';

export const CUES = ['price', 'date', 'rating', 'firstPerson', 'subject', 'declared', 'review'] as const;

/** The share of the passages from `from` up to `to` that show a cue, which is given by its place in `CUES`. */
export type CueShare = (cue: number, from: number, to: number) => number;

const DATE = /\b(19|20)\d\d\b.{0,12}$|\d[./-]\d{1,4}[./-]\d|\bago$/;
const RATING = /[★☆]|\b[1-5]([.,]\d)? ?(\/ ?5\b|out of 5|stars?\b)|verified (buyer|purchase)/i;
const FIRST_PERSON = new Set(wordsIn('i my ich je'));
const SHINGLE = 3;
const DECLARED_CHARS = 100_000;

export function cuesOf(snapshot: Snapshot, descriptions: string[], passages: Passage[], headline: number): CueShare {
  const json = snapshot.jsonLd.join(' ').slice(0, DECLARED_CHARS);
  const quotable = (texts: string[]): Set<number> => new Set(shinglesIn(wordsIn(texts.join(' ')), SHINGLE));
  const declared = quotable([...descriptions, ...valuesOf(json, 'description|articleBody|text')]);
  const reviews = quotable(valuesOf(json, 'reviewBody'));
  const subject = new Set((passages[headline]?.words ?? wordsIn(snapshot.title)).filter(isLongWord));
  const tests: Record<(typeof CUES)[number], (passage: Passage) => boolean> = {
    price: ({ text, words }) => words.length < 15 && /\d/.test(text) && PRICE.test(text),
    date: ({ text, words }) => words.length < 15 && DATE.test(text),
    rating: ({ text, words }) => words.length < 15 && RATING.test(text),
    firstPerson: ({ words }) => among(words, FIRST_PERSON) > 0,
    subject: ({ words }) => among(words, subject) > 0,
    declared: ({ words }) => isQuoted(words, declared),
    review: ({ words }) => isQuoted(words, reviews),
  };
  const before = CUES.map((cue) => {
    const counts = new Uint32Array(passages.length + 1);
    passages.forEach((passage, at) => (counts[at + 1] = counts[at] + Number(tests[cue](passage))));
    return counts;
  });
  return (cue, from, to) => (to > from ? (before[cue][to] - before[cue][from]) / (to - from) : 0);
}

/** By a pattern, since much JSON-LD is not valid JSON. */
function valuesOf(json: string, keys: string): string[] {
  const values = json.matchAll(new RegExp(String.raw`"(?:${keys})"\s*:\s*"((?:[^"\\]|\\.){0,20000})`, 'g'));
  return [...values].map(([, value]) =>
    value
      .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .replace(/\\.|<[^<>]*>|&#?\w+;/g, ' '),
  );
}

function isQuoted(words: Word[], source: Set<number>): boolean {
  return source.size > 0 && words.length >= SHINGLE && among(shinglesIn(words.slice(0, 16), SHINGLE), source) > 0.5;
}
