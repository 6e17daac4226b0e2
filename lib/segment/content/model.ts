import { predictForest, sigmoid } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { share } from '../features';
import type { Evidence } from './evidence';
import { TOKEN_KINDS } from './tokens';

/** A linear model guesses from each passage's tokens. A forest then corrects each guess from those around it. */
export interface ContentModel {
  /** In hundredths, by `slotOf` a token. */
  tokens: Int8Array;
  forest: Forest;
}

/** Page types whose content is cut alike. The first is that of any other type, and the second has half the training pages. */
const GENRES = [
  [],
  ['article', 'paper', 'recipe'],
  ['documentation', 'faq', 'legal'],
  ['forum'],
  ['listing', 'forum_index', 'search_results'],
  ['collection'],
  ['product', 'classified'],
  ['service', 'home', 'pricing', 'course', 'about'],
  ['job_posting', 'event', 'profile', 'contact'],
];
const WINDOWS = [1, 2, 5, 15];
const SHORT_WORDS = 12;
const EVENING = 0.5;
/** A third of all passages get a lower guess, and the forest hardly ever keeps one, so it is not asked. */
const HOPELESS = 0.02;
export const SLOTS = 2 ** 22;

export function genreOf(pageType: string): number {
  return Math.max(
    GENRES.findIndex((types: string[]) => types.includes(pageType)),
    0,
  );
}

/** A token has one weight for all pages, and may have another for a genre: "reviews" are no part of a product. */
export function slotOf(token: number, genre = 0): number {
  return ((token >>> 3) + genre * 0x2f0b4d) & (SLOTS - 1);
}

/** The linear model's chance, followed by what each kind of token added to it. */
export function guessOf(weights: ContentModel['tokens'], tokens: ArrayLike<number>, genre: number): number[] {
  const guess = new Array<number>(TOKEN_KINDS + 1).fill(0);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    guess[1 + (token & 7)] += weights[slotOf(token)] + (genre > 0 ? weights[slotOf(token, genre)] : 0);
  }
  guess[0] = sigmoid(guess.reduce((total, part) => total + part) / 100);
  return guess;
}

/**
 * Makes a function that gives a passage's own features, the genre, and what has been guessed of it and of its surroundings.
 * Each call overwrites the row that the last gave.
 */
export function contextRows(page: Evidence[], guesses: number[][], genre: number): (at: number) => Float32Array {
  const [words, content] = [new Float64Array(page.length + 1), new Float64Array(page.length + 1)];
  const kinds: { words: number; content: number; count: number; first: number; last: number }[] = [];
  page.forEach((passage, at) => {
    const expected = passage.words * guesses[at][0];
    words[at + 1] = words[at] + passage.words;
    content[at + 1] = content[at] + expected;
    const kind = (kinds[passage.kind] ??= { words: 0, content: 0, count: 0, first: at, last: at });
    kind.words += passage.words;
    kind.content += expected;
    kind.count++;
    kind.last = at;
  });
  const total = content[page.length];
  // Most often the paragraphs of the text, or the bodies of the posts.
  const main = kinds.reduce((best, kind) => (kind.content > best.content ? kind : best), kinds[0]);
  const middle = content.findIndex((before) => before >= total / 2) - 1;
  const mean = (from: number, to: number): number => share(content[to] - content[from], words[to] - words[from]);

  const values = new Float32Array(512);
  let size = 0;
  const add = (value: number): void => void (values[size++] = value);
  return (at) => {
    const { row, ranges, kind } = page[at];
    const peers = kinds[kind];
    values.set(row);
    size = row.length;
    for (let known = 0; known < GENRES.length; known++) add(Number(known === genre));
    guesses[at].forEach(add);
    add(total);
    add(share(total, words[page.length]));
    add(share(content[at], total));
    add(share(peers.content, peers.words));
    add(share(peers.content, total));
    add(peers.count);
    add(share(main.content, total));
    add(at - main.first);
    add(at - main.last);
    add(at > middle ? mean(Math.max(middle, 0), at) : mean(at, middle + 1));
    for (const reach of WINDOWS) {
      add(mean(Math.max(at - reach, 0), at));
      add(mean(at + 1, Math.min(at + 1 + reach, page.length)));
    }
    for (let scale = 0; scale < ranges.length; scale += 2) {
      const [from, to] = [ranges[scale], ranges[scale + 1]];
      add(mean(from, to));
      add(share(content[to] - content[from], total));
      add(Number(from <= main.first && main.last < to));
    }
    return values.subarray(0, size);
  };
}

/** Each passage's chance of being main content. */
export function contentChances(model: ContentModel, page: Evidence[], pageType: string): number[] {
  const genre = genreOf(pageType);
  const guesses = page.map(({ tokens }) => guessOf(model.tokens, tokens, genre));
  const rowAt = contextRows(page, guesses, genre);
  return evenOut(
    page,
    guesses.map(([guess], at) => (guess < HOPELESS ? guess : predictForest(model.forest, rowAt(at)))),
  );
}

/** Moves each chance toward the mean of similar passages, so that every record of a listing keeps the same fields. */
function evenOut(page: Evidence[], chances: number[]): number[] {
  const keys = page.map(({ kind, words }) => 2 * kind + Number(words > SHORT_WORDS));
  const [sums, counts] = [new Float64Array(2 * page.length), new Uint32Array(2 * page.length)];
  keys.forEach((key, at) => ((sums[key] += chances[at]), counts[key]++));
  return chances.map((chance, at) => chance + EVENING * (sums[keys[at]] / counts[keys[at]] - chance));
}

/** Keeps the likeliest passages, as many as give the best expected F1 on words. */
export function keepLikeliest(page: Evidence[], chances: number[]): boolean[] {
  const expected = page.reduce((sum, { words }, at) => sum + words * chances[at], 0);
  let [found, taken, best, threshold] = [0, 0, 0, Infinity];
  for (const at of [...page.keys()].sort((a, b) => chances[b] - chances[a])) {
    found += page[at].words * chances[at];
    taken += page[at].words;
    if (found / (taken + expected) > best) [best, threshold] = [found / (taken + expected), chances[at]];
  }
  return chances.map((chance) => chance >= threshold);
}
