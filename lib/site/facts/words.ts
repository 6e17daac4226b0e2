// Text as comparisons read it.
import { LRUCache } from 'lru-cache';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
export const WORD = new RegExp(String.raw`[${UNSPACED}\p{Sc}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');
/** Running text is matched by shingles of this many words. */
export const SHINGLE = 3;
/** A passage this short is a label or a byline. Themes reorder those, so they are matched word by word. */
export const LABEL_WORDS = 10;

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.normalize().toLowerCase());
}

/** Equal for texts that differ only in case, spacing and punctuation. */
export function keyOf(text: string): string {
  return wordsOf(text).join(' ');
}

export function shinglesOf(words: string[]): string[] {
  return words.slice(SHINGLE - 1).map((_, at) => words.slice(at, at + SHINGLE).join(' '));
}

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Between them, these take every plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21];
const ENGLISH = String.raw`((about|over|almost|less than) )?((an?|one|a few|\d+) ?(s|m|h|d|w|y|mo|(sec(ond)?|min(ute)?|h(ou)?r|day|week|month|year|moment)s?),? )+ago|just now`;
const patterns = new LRUCache<string, RegExp>({ max: 50 });

/** Matches "3 hours ago" and "yesterday", in English and in this language. */
export function relativeTimes(language: string): RegExp {
  const locale = /^[a-z]{2,3}(?![a-z])/i.exec(language)?.[0] ?? 'en';
  if (patterns.has(locale)) return patterns.get(locale)!;
  const phrases = [locale, 'en'].flatMap((name) =>
    (['long', 'short'] as const).flatMap((style) => {
      const [counting, naming] = (['always', 'auto'] as const).map(
        (numeric) => new Intl.RelativeTimeFormat(name, { style, numeric }),
      );
      const counted = UNITS.flatMap((unit) => COUNTS.map((count) => counting.format(-count, unit)));
      return [...counted, naming.format(0, 'day'), naming.format(-1, 'day')];
    }),
  );
  const sources = phrases.map((phrase) =>
    phrase
      .replace(/[.*+?()[\]\\]/g, '\\$&')
      .replace(/\p{N}+/gu, String.raw`\p{N}{1,3}`)
      .replace(/\s/g, String.raw`\s`),
  );
  const longestFirst = [...new Set(sources)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    String.raw`(?<![\p{sc=Latin}\p{N}])(${[ENGLISH, ...longestFirst].join('|')})(?!\p{sc=Latin})`,
    'giu',
  );
  patterns.set(locale, pattern);
  return pattern;
}
