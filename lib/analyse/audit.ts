// What a corpus can tell of its own faults.
import { bagOverlap, cluster, evenSample, groupBy, meanSimilarity, overlap, quantile } from '@/lib/learn';
import type { Counts } from '@/lib/learn';
import { answersOf, splitsBy } from './held-out';
import { fit } from './model';
import { blockIn, bytesIn } from './signals';
import { chooseTrainingSet, countOf, groupsOf, thinLabels, whatIsLacking } from './training-set';
import type { ThinLabel } from './training-set';
import type { Example, Recipe } from './types';

const DUPLICATE_SIMILARITY = 0.85;

/** An outlier is under this share as near its label's other pages as they usually are to each other. */
const OUTLIER_SHARE = 0.65;
const OUTLIER_MIN_PAGES = 5;
const OUTLIER_REFERENCES = 200;

export interface Audit {
  /** Likely wrong labels, worst first. `score` is the suggestion's lead over the label given, from 0 to 1. */
  suspects: { id: string; suggested: string; confidence: number; score: number }[];
  /** Captures of different pages, most alike first. */
  duplicates: { ids: string[]; similarity: number }[];
  /** Oddest first, each with its similarity to the nearest other page of its label. */
  outliers: { id: string; similarity: number }[];
  thin: ThinLabel[];
}

export function auditCorpus(examples: Example[], recipe: Recipe): Audit {
  // The paper's method is wrong too often to doubt a curator, so it judges only where there are too many labels for `full`.
  const candidates: Recipe[] = recipe.method === 'paper' ? [{ ...recipe, method: 'full' }, recipe] : [recipe];
  const judge = candidates.find((candidate) => !whatIsLacking(examples, candidate));
  return {
    suspects: judge ? suspectsOf(examples, judge) : [],
    duplicates: duplicatesOf(examples),
    outliers: outliersOf(examples),
    thin: thinLabels(examples),
  };
}

function suspectsOf(examples: Example[], recipe: Recipe): Audit['suspects'] {
  // The paper's method knows a page by its site's template, so it is asked with the site's other pages present.
  const groups = recipe.method === 'paper' ? 'page' : groupsOf(examples);
  return splitsBy(examples, groups, 0)
    .flatMap(({ training, held }) => {
      if (training.length === 0) return [];
      const model = fit(chooseTrainingSet(training, recipe), recipe);
      return answersOf(model, held).filter(({ truth }) => model.labels.includes(truth));
    })
    .map(({ id, predicted, confidence, truthProbability }) => {
      return { id, suggested: predicted, confidence, score: confidence - truthProbability };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

/** The same words in the same layout. Two products of one shop share the layout only. */
function duplicatesOf(examples: Example[]): Audit['duplicates'] {
  const texts = examples.map(({ descriptors }) => blockIn(descriptors, 'text') as Counts);
  const layouts = examples.map(({ descriptors }) => bytesIn(descriptors, 'layout'));
  const similarity = (a: number, b: number): number => {
    const words = bagOverlap(texts[a], texts[b]);
    return words < DUPLICATE_SIMILARITY ? words : Math.min(words, overlap(layouts[a], layouts[b]));
  };
  return cluster(texts, similarity, DUPLICATE_SIMILARITY)
    .map((members) => [...groupBy(members, (member) => examples[member].page).values()].map(([first]) => first))
    .filter((members) => members.length > 1)
    .map((members) => ({
      ids: members.map((member) => examples[member].id),
      similarity: meanSimilarity(members.slice(0, 1), members.slice(1), similarity),
    }))
    .sort((a, b) => b.similarity - a.similarity);
}

function outliersOf(examples: Example[]): Audit['outliers'] {
  return [...groupBy(examples, ({ label }) => label).values()]
    .filter((own) => countOf(own, 'page') >= OUTLIER_MIN_PAGES)
    .flatMap((own) => {
      const references = evenSample(own, OUTLIER_REFERENCES);
      const rated = own.map((example) => ({ id: example.id, similarity: nearness(example, references) }));
      const similarities = rated.map(({ similarity }) => similarity);
      const floor = OUTLIER_SHARE * quantile(similarities, 0.5);
      return rated.filter(({ similarity }) => similarity < floor);
    })
    .sort((a, b) => a.similarity - b.similarity);
}

function nearness({ page, descriptors }: Example, others: Example[]): number {
  const layout = bytesIn(descriptors, 'layout');
  const elsewhere = others.filter((other) => other.page !== page);
  return Math.max(0, ...elsewhere.map((other) => overlap(layout, bytesIn(other.descriptors, 'layout'))));
}
