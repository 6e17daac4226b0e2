import { stratifiedFolds } from '@/lib/learn/folds';
import { seededRandom, shuffled } from '@/lib/learn/random';
import { predictForest } from '@/lib/learn/trees';
import type { Forest } from '@/lib/learn/trees';
import { trainForest } from '@/lib/learn/trees-training';
import type { Boosting } from '@/lib/learn/trees-training';
import { contextRows, tokenChance } from '@/lib/segment/content/model';
import type { ContentModel } from '@/lib/segment/content/model';
import type { LabelledText } from './labelled';

export const T = {
  STAGES: [{ trees: 150, depth: 6, rate: 0.1, damping: 100, rowShare: 0.5, featureShare: 0.25 }] as Boosting[],
  PER_PAGE: 60,
  SITES: 12,
  RATE: 0.04,
  EPOCHS: 2,
  NO_GENRE: 0.15,
};
const INNER_FOLDS = 3;

/** A passage of a page, drawn for training. */
interface Draw {
  page: number;
  at: number;
  weight: number;
}

/** Each stage learns from guesses made by a model that never saw the site, as its guesses in use will be. */
export function trainContentModel(pages: LabelledText[]): ContentModel {
  const random = seededRandom(1);
  const genres = [...new Set(pages.map(({ genre }) => genre))].sort();
  const flags = pages
    .map(({ genre }) => (random() < T.NO_GENRE ? '' : genre))
    .map((genre) => genres.map((known) => known === genre));
  const folds = stratifiedFolds(
    pages.map(({ genre }) => genre),
    pages.map(({ site }) => site),
    INNER_FOLDS,
    1,
  );
  const draws = shuffled(
    pages.flatMap((page, index) => drawFrom(page, index, random)),
    random,
  );
  const withoutEachFold = <Model>(train: (draws: Draw[]) => Model): Model[] =>
    Array.from({ length: INNER_FOLDS }, (_, fold) => train(draws.filter(({ page }) => folds[page] !== fold)));

  const linear = withoutEachFold((some) => trainTokens(pages, some));
  let chances = pages.map(({ evidence }, page) =>
    evidence.map(({ tokens }) => tokenChance(linear[folds[page]], tokens)),
  );
  const forests: Forest[] = [];
  for (const options of T.STAGES) {
    const rows = pages.map(({ evidence }, page) => contextRows(evidence, chances[page], flags[page]));
    const train = (some: Draw[]): Forest =>
      trainForest(
        some.map(({ page, at, weight }) => ({ row: rows[page][at], target: pages[page].targets[at], weight })),
        options,
        random,
      );
    if (forests.push(train(draws)) === T.STAGES.length) break;
    const inner = withoutEachFold(train);
    chances = rows.map((own, page) => own.map((row) => predictForest(inner[folds[page]], row)));
  }
  return { genres, tokens: trainTokens(pages, draws), forests };
}

/** Every page counts alike in the score, and a passage by its words against those of the page's content. */
function drawFrom({ evidence, targets }: LabelledText, page: number, random: () => number): Draw[] {
  const content = evidence.reduce((sum, { words }, at) => sum + words * targets[at], 0);
  const total = evidence.reduce((sum, { words }) => sum + words, 0);
  if (content === 0) return [];
  return evidence.flatMap(({ words }, at) => {
    const weight = (T.PER_PAGE * words) / Math.max(content, total / 4) / 1.5;
    return random() < weight ? { page, at, weight: Math.min(Math.max(weight, 1), 5) } : [];
  });
}

/** Logistic regression by AdaGrad, on the tokens that many sites use. */
function trainTokens(pages: LabelledText[], draws: Draw[]): Map<string, number> {
  const sites = new Map<string, Set<string>>();
  for (const { page, at } of draws) {
    for (const token of pages[page].evidence[at].tokens) {
      if (!sites.get(token)?.add(pages[page].site)) sites.set(token, new Set([pages[page].site]));
    }
  }
  const weights = new Map([...sites].filter(([, users]) => users.size >= T.SITES).map(([token]) => [token, 0]));
  const squares = new Map<string, number>();
  for (let epoch = 0; epoch < T.EPOCHS; epoch++) {
    for (const { page, at, weight } of draws) {
      const tokens = pages[page].evidence[at].tokens.filter((token) => weights.has(token));
      const error = weight * (pages[page].targets[at] - tokenChance(weights, tokens));
      for (const token of tokens) {
        const square = (squares.get(token) ?? 1) + error ** 2;
        squares.set(token, square);
        weights.set(token, weights.get(token)! + (T.RATE * error) / Math.sqrt(square));
      }
    }
  }
  const rounded = [...weights].map(([token, weight]) => [token, Math.round(weight * 100) / 100] as const);
  return new Map(rounded.filter(([, weight]) => weight !== 0));
}
