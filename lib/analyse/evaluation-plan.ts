// Decides what an evaluation tests and how it splits the corpus, or says why it cannot run.
import { UserError } from '@/lib/errors';
import { groupBy } from '@/lib/learn';
import { counted, listed } from '@/lib/quantities';
import { countOf, labelsOf, newestCaptures } from './examples';
import { METHOD_TABLE } from './methods';
import { FOLDS, splitsBy } from './splits';
import type { Split } from './splits';
import { methodsForLabels, whatIsLacking } from './training-set';
import { NONE, type EvaluationRecipe, type EvaluationReport, type Example } from './types';

const MIN_PAGES = 4;

/** These folds stand in for leave-one-out where that would take too long. */
const STAND_IN_FOLDS = 10;

const FLATTERS =
  'Leave-one-out flatters the model, because other pages of the same site stay in training. Expect lower scores on new sites.';
const BY_PAGE =
  'There are too few sites to test on sites that the model has not seen, so it was tested on other pages of the same sites. The scores are valid for these sites only.';

export interface Plan {
  examples: Example[];
  protocol: EvaluationReport['protocol'];
  warnings: string[];
  /** Null to leave out each example in turn. */
  splits: Split<Example>[] | null;
}

export function planEvaluation(captures: Example[], options: EvaluationRecipe, testSet: Example[] = []): Plan {
  const examples = examplesOf(captures, options);
  check(examples, options);
  if (options.protocol === 'test-set') return onTestSet(examples, newestCaptures(testSet));
  const plan = options.protocol === 'leave-one-out' ? leaveOneOut(examples, options) : inFolds(examples, options);
  return { ...plan, warnings: [...(options.protocol === 'by-page' ? [] : unknownSites(examples)), ...plan.warnings] };
}

function unknownSites(examples: Example[]): string[] {
  const pages = countOf(
    examples.filter(({ siteUnknown }) => siteUnknown),
    'page',
  );
  if (pages < 2) return [];
  return [
    `${pages} saved pages have no known site, so each counts as a site of its own. If some share a site, the scores are too high. Import them again with a table that gives each one’s url or site.`,
  ];
}

function examplesOf(captures: Example[], { method, protocol, target }: EvaluationRecipe): Example[] {
  const examples =
    protocol === 'leave-one-out' && METHOD_TABLE[method].leaveOneOut.countsCaptures
      ? captures.map((capture) => ({ ...capture, page: capture.id }))
      : newestCaptures(captures);
  return target === 'site' ? examples.map((example) => ({ ...example, label: example.site })) : examples;
}

function check(examples: Example[], options: EvaluationRecipe): void {
  const { protocol, target, method } = options;
  if (protocol === 'by-site' && target === 'site') {
    throw new UserError(
      'invalid',
      'A by-site test keeps each tested site out of training, so that site cannot be named. Use leave-one-out to predict sites.',
    );
  }
  const lacking = whatIsLacking(examples, options);
  if (lacking && target === 'site' && examples.length > 0) {
    const sites = labelsOf(examples).length;
    throw new UserError(
      'conflict',
      sites === 1
        ? 'All labelled pages come from one site. Predicting the site needs at least two.'
        : `The ${method} method cannot tell ${sites} sites apart. Use the ${methodsForLabels(sites)} method.`,
    );
  }
  if (lacking) throw new UserError('conflict', lacking);
  if (examples.length < MIN_PAGES) {
    throw new UserError(
      'conflict',
      `An evaluation needs at least ${MIN_PAGES} labelled pages, and there are ${examples.length}.`,
    );
  }
}

function leaveOneOut(examples: Example[], { target, method, seed }: EvaluationRecipe): Plan {
  const plan = { examples, protocol: 'leave-one-out' as const, warnings: target === 'category' ? [FLATTERS] : [] };
  if (METHOD_TABLE[method].leaveOneOut.isAffordable(examples.length, labelsOf(examples).length)) {
    return { ...plan, splits: null };
  }
  plan.warnings.push(
    `Training the ${method} method once for every page would take too long, so a tenth was left out at a time instead of one page.`,
  );
  return { ...plan, splits: splitsBy(examples, 'page', seed, STAND_IN_FOLDS) };
}

/** A label that the model has no example of while its one site or page is held out would always fail, and is not scored. */
function inFolds(examples: Example[], { protocol, seed }: EvaluationRecipe): Plan {
  const byLabel = [...groupBy(examples, ({ label }) => label)];
  const scoredBy = (field: 'site' | 'page'): Set<Example> =>
    new Set(byLabel.flatMap(([label, own]) => (label === NONE || countOf(own, field) > 1 ? own : [])));
  const hasSites = countOf(examples, 'site') >= FOLDS && 2 * scoredBy('site').size > examples.length;
  const field = protocol === 'by-site' && hasSites ? 'site' : 'page';
  const scored = scoredBy(field);
  if (scored.size === 0) throw new UserError('conflict', 'An evaluation needs a category with at least two pages.');
  const warnings = byLabel.flatMap(([label, own]) => {
    const count = countOf(own, field);
    const result = scored.has(own[0])
      ? `it is tested in only ${count} of the ${FOLDS} rounds, and its score is rough`
      : `nothing can be said of it on other ${field}s, and it is not scored`;
    return count < FOLDS ? `“${label}” has only ${counted(count, field)}, so ${result}.` : [];
  });
  if (protocol === 'by-site' && !hasSites) warnings.unshift(BY_PAGE);
  const splits = splitsBy(examples, field, seed)
    .map(({ training, test }) => ({ training, test: test.filter((example) => scored.has(example)) }))
    .filter(({ test }) => test.length > 0);
  return { examples, protocol: `by-${field}`, warnings, splits };
}

function onTestSet(examples: Example[], testSet: Example[]): Plan {
  const [taught, sites] = [new Set([NONE, ...labelsOf(examples)]), new Set(examples.map(({ site }) => site))];
  const untaught = labelsOf(testSet).filter((label) => !taught.has(label));
  if (testSet.every(({ label }) => untaught.includes(label)))
    throw new UserError('conflict', 'The test set has none of the corpus’s categories. They are matched by name.');
  const known = testSet.filter(({ site, siteUnknown }) => !siteUnknown && sites.has(site)).length;
  const warnings = [
    untaught.length > 0 &&
      `The model has no examples of ${listed(untaught.map((label) => `“${label}”`))}, so those pages count as “${NONE}”.`,
    known > 0 && `${counted(known, 'test page is', 'test pages are')} of sites that the model learned from.`,
  ].filter((warning) => warning !== false);
  const test = testSet.map((example) => (taught.has(example.label) ? example : { ...example, label: NONE }));
  return { examples, protocol: 'test-set', warnings, splits: [{ training: examples, test }] };
}
