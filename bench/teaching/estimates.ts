// Labels part of a corpus, asks for an estimate, and holds it against the model's answers for the rest.
import { evaluate, NONE, uncertaintyOf, type Example, type Protocol } from '@/lib/analyse';
import { planEvaluation } from '@/lib/analyse/evaluation-plan';
import { headlineOf } from '@/lib/analyse/headline';
import { runPlan } from '@/lib/analyse/run-plan';
import { mean, range, sampleInterval, seededRandom, shuffled, tally } from '@/lib/learn';
import { SPOT_CHECK_PAGES } from '@/lib/schemas';
import { figure, printHeader, printRow } from '../genres/table';
import { drawn, unseen } from './few-labels';
import { RECIPE, shareOf, testPages, trialsOf, type Folders, type Page, type Trial } from './pages';

const DRAWS = 40;
/** The intervals were chosen on the draws before this one. */
const FIRST_SEED = 200;
const ADVICE_DRAWS = 24;
const LABELS = 60;
const CHECKS_EACH = 20;

interface Estimate {
  /** Null where the evaluation says that there are too few labels. */
  interval: number[] | null;
  truth: number;
}

export async function intervals(folders: Folders): Promise<void> {
  const all = await testPages(folders);
  const rows = new Map<string, Estimate[]>();
  const note = (title: string, estimate: Estimate): unknown => rows.set(title, [...(rows.get(title) ?? []), estimate]);
  for (const seed of range(DRAWS).map((draw) => FIRST_SEED + draw)) {
    const corpus = shuffled(corpusOf(all, seed), seededRandom(seed));
    const restOf = (labelled: Example[]): Page[] => corpus.filter((page) => !labelled.includes(page));
    const atRandom = corpus.slice(0, LABELS);
    const inReview = reviewed(corpus);
    const foreign = shuffled(all, seededRandom(seed))
      .filter(({ id, label }) => !corpus.some((own) => own.id === id || own.label === label))
      .slice(0, corpus.length / 5);
    const estimate = (labelled: Page[], protocol: Protocol, test: Page[], unlabelled: Page[]): Estimate => {
      const options = { ...RECIPE, protocol, target: 'category', seed: 1 } as const;
      const { scores, estimate } = runPlan(planEvaluation(labelled, options), options, unlabelled, () => {});
      const { tooFew } = headlineOf({ protocol, estimate, ...scores }, 'category');
      return { interval: tooFew ? null : estimate.interval, truth: accuracyOf(trialsOf(labelled, test)) };
    };
    const forRest = (labelled: Page[], rest: Page[]): Estimate => estimate(labelled, 'by-page', rest, rest);
    const onNewSites = unseen(corpus, atRandom);
    note('New sites; no unlabelled pages', estimate(atRandom, 'by-site', onNewSites, []));
    note('New sites', estimate(atRandom, 'by-site', onNewSites, restOf(atRandom)));
    note('The rest', forRest(atRandom, restOf(atRandom)));
    if (!byLanguage(seed))
      note('The rest, with pages of no category', forRest(atRandom, [...restOf(atRandom), ...foreign]));
    note('The rest; labels in Review’s order', forRest(inReview, restOf(inReview)));
    const guesses = trialsOf(inReview, restOf(inReview));
    for (const check of range(CHECKS_EACH)) {
      const sample = shuffled(guesses, seededRandom(1000 * seed + check)).slice(0, SPOT_CHECK_PAGES);
      const right = sample.filter(({ answer, truth }) => answer === truth).length;
      const interval = sampleInterval(right, sample.length, guesses.length);
      note('30 random guesses; labels in Review’s order', { interval, truth: accuracyOf(guesses) });
    }
  }
  printHeader('Estimate', 'No figure', 'Holds the truth', 'Truth above it', 'Width');
  for (const [title, estimates] of rows) {
    const given = estimates.flatMap(({ interval, truth }) =>
      interval ? { low: interval[0], high: interval[1], truth } : [],
    );
    printRow(
      title,
      figure(1 - given.length / estimates.length),
      figure(shareOf(given, ({ low, high, truth }) => low <= truth && truth <= high)),
      figure(shareOf(given, ({ high, truth }) => truth > high)),
      figure(mean(given.map(({ low, high }) => high - low))),
    );
  }
}

/** Adds a few labels, of the categories that the advice names first or of the others. */
export async function advice(folders: Folders): Promise<void> {
  const all = await testPages(folders);
  const gains = range(ADVICE_DRAWS).flatMap((seed) => {
    const corpus = shuffled(corpusOf(all, seed), seededRandom(seed));
    const [labelled, spare, test] = [
      corpus.slice(0, LABELS),
      corpus.slice(LABELS, 2 * LABELS),
      corpus.slice(2 * LABELS),
    ];
    const { categories } = evaluate(labelled, {
      ...RECIPE,
      protocol: 'by-page',
      target: 'category',
      seed: 1,
    }).report.advice!;
    const [advised, others] = [true, false].map((is) => spare.filter(({ label }) => categories.includes(label) === is));
    const size = Math.min(15, advised.length, others.length);
    const before = accuracyOf(trialsOf(labelled, test));
    const gainBy = (more: Page[]): number => accuracyOf(trialsOf([...labelled, ...more], test)) - before;
    return size > 0
      ? {
          doubled: gainBy(spare),
          advised: gainBy(advised.slice(0, size)),
          others: gainBy(others.slice(0, size)),
        }
      : [];
  });
  printHeader('Draws', 'Twice the labels gain', 'Up to 15 as advised', 'As many of the others');
  const kinds = ['doubled', 'advised', 'others'] as const;
  printRow(String(gains.length), ...kinds.map((key) => figure(mean(gains.map((one) => one[key])))));
}

/** The pages of six of the ten largest types, or in every third draw of six languages. */
function corpusOf(all: Page[], seed: number): Page[] {
  const pages = byLanguage(seed)
    ? all.flatMap((page) => (page.language ? { ...page, label: page.language } : []))
    : all;
  const largest = tally(pages.map(({ label }) => label)).slice(0, 10);
  const chosen = shuffled(largest, seededRandom(seed))
    .slice(0, 6)
    .map(([label]) => label);
  return pages.flatMap((page) => (chosen.includes(page.label) && page.label !== NONE ? { ...page, also: '' } : []));
}

function byLanguage(seed: number): boolean {
  return seed % 3 === 2;
}

/** Two of each category, and then the least sure, ten at a time. */
function reviewed(corpus: Page[]): Page[] {
  const labelled = drawn(corpus, Infinity, 2, 0);
  while (labelled.length < LABELS) {
    const trials = trialsOf(
      labelled,
      corpus.filter((page) => !labelled.includes(page)),
    );
    labelled.push(
      ...trials
        .sort((a, b) => uncertaintyOf(b.verdict) - uncertaintyOf(a.verdict))
        .slice(0, 10)
        .map(({ page }) => page),
    );
  }
  return labelled;
}

function accuracyOf(trials: Trial[]): number {
  return shareOf(trials, ({ answer, truth }) => answer === truth);
}
