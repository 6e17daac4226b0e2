import { predictForest, sigmoid } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { groupBy, sum } from '@/lib/learn/vectors';
import { share } from '../features';
import type { Evidence } from './evidence';
import { TOKEN_SIGNS } from './tokens';

/** A linear model guesses from each passage's tokens. A forest then corrects each guess from those around it. */
export interface ContentModel {
  genres: string[];
  tokens: Map<string, number>;
  forest: Forest;
}

const WINDOWS = [1, 2, 5, 15];
const SHORT_WORDS = 12;
const EVENING = 0.5;
/** Half of the training pages, so the general weights are its own. */
const COMMONEST_GENRE = 'article';

/** A token counts once for all pages, and once more for pages of its genre: "reviews" are no part of a product. */
export function withGenre(tokens: string[], genre: string): string[] {
  return genre && genre !== COMMONEST_GENRE ? [...tokens, ...tokens.map((token) => `${token}:${genre}`)] : tokens;
}

/** The linear model's chance, followed by what each kind of token added to it. */
export function guessOf(weights: Map<string, number>, tokens: string[]): number[] {
  const parts = new Array<number>(TOKEN_SIGNS.length + 1).fill(0);
  for (const token of tokens) parts[TOKEN_SIGNS.indexOf(token[0]) + 1] += weights.get(token) ?? 0;
  return [sigmoid(sum(parts)), ...parts];
}

/** Makes a function that gives a passage's own features, the genre, and what has been guessed of it and of its surroundings. */
export function contextRows(page: Evidence[], guesses: number[][], genre: boolean[]): (at: number) => Float32Array {
  const chances = guesses.map(([chance]) => chance);
  const [words, content] = [new Float64Array(page.length + 1), new Float64Array(page.length + 1)];
  const kinds: { words: number; content: number; count: number }[] = [];
  page.forEach((passage, at) => {
    words[at + 1] = words[at] + passage.words;
    content[at + 1] = content[at] + passage.words * chances[at];
    const kind = (kinds[passage.kind] ??= { words: 0, content: 0, count: 0 });
    kind.words += passage.words;
    kind.content += passage.words * chances[at];
    kind.count++;
  });
  const total = content[page.length];
  const mean = (from: number, to: number): number => share(content[to] - content[from], words[to] - words[from]);
  const genreFlags = genre.map(Number);

  return (at) => {
    const { row, ranges, kind } = page[at];
    const peers = kinds[kind];
    const context = [...genreFlags, ...guesses[at], total, share(total, words[page.length]), share(content[at], total)];
    context.push(share(peers.content, peers.words), share(peers.content, total), peers.count);
    for (const size of WINDOWS)
      context.push(mean(Math.max(at - size, 0), at), mean(at + 1, Math.min(at + 1 + size, page.length)));
    for (let scale = 0; scale < ranges.length; scale += 2) {
      const [from, to] = [ranges[scale], ranges[scale + 1]];
      context.push(mean(from, to), share(content[to] - content[from], total));
    }
    const whole = new Float32Array(row.length + context.length);
    whole.set(row);
    whole.set(context, row.length);
    return whole;
  };
}

/** Each passage's chance of being main content. A genre that the model does not know counts as none. */
export function contentChances(model: ContentModel, page: Evidence[], genre: string): number[] {
  const flags = model.genres.map((known) => known === genre);
  const guesses = page.map(({ tokens }) => guessOf(model.tokens, withGenre(tokens, genre)));
  const rowAt = contextRows(page, guesses, flags);
  return evenOut(
    page,
    page.map((_, at) => predictForest(model.forest, rowAt(at))),
  );
}

/** Moves each chance toward the mean of similar passages, so that every record of a listing keeps the same fields. */
function evenOut(page: Evidence[], chances: number[]): number[] {
  const keys = page.map(({ kind, words }) => 2 * kind + Number(words > SHORT_WORDS));
  const kinds = groupBy([...chances.keys()], (at) => keys[at]);
  const means = new Map([...kinds].map(([key, all]) => [key, sum(all.map((at) => chances[at])) / all.length]));
  return chances.map((chance, at) => chance + EVENING * (means.get(keys[at])! - chance));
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
