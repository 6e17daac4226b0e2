// Finds a corpus's likely faults: wrong labels, near-duplicates, outliers and thin categories.
import { ByteTable, evenSample, groupBy, quantile } from '@/lib/learn';
import { nearDuplicates } from './duplicates';
import { newestCaptures } from './examples';
import { measuresIn } from './features';
import { METHOD_TABLE } from './methods';
import { chooseTrainingSet, thinLabels, whatIsLacking } from './training-set';
import type { ThinLabel } from './training-set';
import { NONE, type Example, type Recipe } from './types';

/** A page is an outlier when its similarity to the nearest page of its label is under this share of the median. */
const OUTLIER_SHARE = 0.65;
const OUTLIER_MIN_PAGES = 5;
const OUTLIER_REFERENCES = 200;

export interface Audit {
  /** Likely wrong labels, worst first. `score` is the suggestion's lead over the label given, from 0 to 1. */
  suspects: { id: string; suggested: string; confidence: number; score: number }[];
  /** Sets of pages that are nearly the same, most alike first. */
  duplicates: { ids: string[]; similarity: number }[];
  /** Oddest first, each with its similarity to the nearest other page of its label. */
  outliers: { id: string; similarity: number }[];
  thin: ThinLabel[];
}

/** Looks at each page's newest capture. `captures` holds each page's captures from oldest to newest. */
export function auditCorpus(captures: Example[], recipe: Recipe): Audit {
  const examples = newestCaptures(captures);
  return {
    suspects: suspectsOf(examples, recipe),
    duplicates: nearDuplicates(examples),
    outliers: outliersOf(examples),
    thin: thinLabels(examples),
  };
}

function suspectsOf(examples: Example[], recipe: Recipe): Audit['suspects'] {
  const preferred = { ...recipe, method: METHOD_TABLE[recipe.method].auditedBy ?? recipe.method };
  const judge = [preferred, recipe].find((candidate) => !whatIsLacking(examples, candidate));
  if (!judge) return [];
  return METHOD_TABLE[judge.method]
    .crossValidate(chooseTrainingSet(examples, judge), judge)
    .map(({ id, predicted, confidence, truthProbability }) => {
      return { id, suggested: predicted, confidence, score: confidence - truthProbability };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

function outliersOf(examples: Example[]): Audit['outliers'] {
  return [...groupBy(examples, ({ label }) => label).values()]
    .filter((own) => own.length >= OUTLIER_MIN_PAGES && own[0].label !== NONE)
    .flatMap((own) => {
      const rated = withNearest(own);
      const similarities = rated.map(({ similarity }) => similarity);
      const floor = OUTLIER_SHARE * quantile(similarities, 0.5);
      return rated.filter(({ similarity }) => similarity < floor);
    })
    .sort((a, b) => a.similarity - b.similarity);
}

/** Each example's similarity to the nearest other one. Of very many, only a sample is searched. */
function withNearest(examples: Example[]): Audit['outliers'] {
  const references = evenSample(examples, OUTLIER_REFERENCES);
  const table = new ByteTable();
  references.forEach(({ descriptors }, row) => table.put(row, measuresIn(descriptors)));
  return examples.map(({ id, descriptors }) => {
    const others = table.similarities(measuresIn(descriptors)).filter((_, row) => references[row].id !== id);
    return { id, similarity: Math.max(0, ...others) };
  });
}
