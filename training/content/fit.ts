import { stratifiedFolds } from '@/lib/learn/folds';
import { seededRandom, shuffled } from '@/lib/learn/random';
import { sigmoid } from '@/lib/learn/trees';
import { countBy, groupBy, sum } from '@/lib/learn/vectors';
import { contextRows, genreOf, guessOf, slotOf, SLOTS } from '@/lib/segment/content/model';
import type { ContentModel } from '@/lib/segment/content/model';
import { trainForest } from '../learn/forest';
import type { Boosting } from '../learn/forest';
import type { LabelledText } from './labelled';

const FOREST: Boosting = { trees: 150, depth: 6, rate: 0.1, damping: 100, rowShare: 0.5, featureShare: 0.2 };
const TOKENS = { leastSites: 8, rate: 0.04, epochs: 2 };
const INNER_FOLDS = 3;
/** The share of pages whose type is withheld, so that the model also works with a wrong one. */
const NO_GENRE = 0.15;
const DRAWS_PER_SITE = 45;
/** Each page's draws are divided by its site's pages to this power, so that a large site cannot outweigh the rest. */
const SITE_DAMPING = 0.7;
/** Added to every passage's words when drawing, or headings and cells would hardly be learned. */
const EXTRA_WORDS = 2;
const HEAVIEST = 5;
/** A page's content counts as at least this share of its words, or a page with next to none would supply most draws. */
const LEAST_CONTENT = 0.1;

/** A passage of a page, drawn for training. */
interface Draw {
  page: number;
  at: number;
  weight: number;
  slots: number[];
}

/** The forest learns from the guesses of a linear model that never saw the page's site, as will be the case in use. */
export function trainContentModel(pages: LabelledText[]): ContentModel {
  const random = seededRandom(1);
  const genres = pages.map(({ pageType }) => (random() < NO_GENRE ? 0 : genreOf(pageType)));
  const sites = pages.map(({ site }) => site);
  const folds = stratifiedFolds(genres.map(String), sites, INNER_FOLDS, 1);
  const perSite = countBy(sites, String);
  const draws = shuffled(
    pages.flatMap((page, index) =>
      drawFrom(page, index, genres[index], DRAWS_PER_SITE / perSite.get(page.site)! ** SITE_DAMPING, random),
    ),
    random,
  );
  const linear = Array.from({ length: INNER_FOLDS }, (_, fold) =>
    trainTokens(
      pages,
      draws.filter(({ page }) => folds[page] !== fold),
    ),
  );
  const samples = [...groupBy(draws, ({ page }) => page)].flatMap(([page, own]) => {
    const { evidence, targets } = pages[page];
    const guesses = evidence.map(({ tokens }) => guessOf(linear[folds[page]], tokens, genres[page]));
    const rowAt = contextRows(evidence, guesses, genres[page]);
    return own.map(({ at, weight }) => ({ row: rowAt(at).slice(), target: targets[at], weight }));
  });
  return { tokens: trainTokens(pages, draws), forest: trainForest(samples, FOREST, random) };
}

/** Draws passages as the score weighs them: by their share of the content's words. */
function drawFrom(text: LabelledText, page: number, genre: number, count: number, random: () => number): Draw[] {
  const { evidence, targets } = text;
  const content = sum(evidence.map(({ words }, at) => words * targets[at]));
  const total = sum(evidence.map(({ words }) => words));
  if (content === 0) return [];
  return evidence.flatMap(({ words, tokens }, at) => {
    const weight = (count * (words + EXTRA_WORDS)) / Math.max(content, total * LEAST_CONTENT);
    if (random() >= weight) return [];
    const slots = (genre > 0 ? [0, genre] : [0]).flatMap((own) => Array.from(tokens, (token) => slotOf(token, own)));
    return { page, at, weight: Math.min(Math.max(weight, 1), HEAVIEST), slots };
  });
}

/** Logistic regression by AdaGrad, on the tokens that many sites use. */
function trainTokens(pages: LabelledText[], draws: Draw[]): Int8Array {
  const sites = new Uint16Array(SLOTS);
  for (const own of groupBy(draws, ({ page }) => pages[page].site).values())
    for (const slot of new Set(own.flatMap(({ slots }) => slots))) sites[slot]++;
  const [weights, squares] = [new Float32Array(SLOTS), new Float32Array(SLOTS).fill(1)];
  const known = draws.map(({ slots }) => slots.filter((slot) => sites[slot] >= TOKENS.leastSites));
  for (let epoch = 0; epoch < TOKENS.epochs; epoch++) {
    for (const [draw, { page, at, weight }] of draws.entries()) {
      const slots = known[draw];
      const error =
        weight * (pages[page].targets[at] - sigmoid(slots.reduce((total, slot) => total + weights[slot], 0)));
      for (const slot of slots) weights[slot] += (TOKENS.rate * error) / Math.sqrt((squares[slot] += error ** 2));
    }
  }
  return new Int8Array(weights.map((weight) => Math.round(100 * Math.max(-1.27, Math.min(weight, 1.27)))));
}
