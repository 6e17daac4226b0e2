import { categoriesAmong, groupsOf, newestCaptures } from './examples';
import { classify, fit } from './model';
import { splitsBy } from './splits';
import { chooseTrainingSet } from './training-set';
import type { Example, Recipe, Verdict } from './types';

/** By page: the verdict of a model that learned neither from it nor, where its label has enough sites, from its site. */
export function heldOutVerdicts(captures: Example[], recipe: Recipe): Map<string, Verdict> {
  const examples = newestCaptures(captures);
  const groups = groupsOf(examples);
  const grouped = examples.map((example, at) => ({ ...example, page: groups[at], own: example }));
  const verdicts = new Map<string, Verdict>();
  for (const split of splitsBy(grouped, 'page', 1)) {
    const [training, test] = [split.training, split.test].map((some) => some.map(({ own }) => own));
    if (categoriesAmong(training).length === 0) continue;
    const model = fit(chooseTrainingSet(training, recipe), recipe);
    for (const { page, descriptors } of test) verdicts.set(page, classify(model, descriptors));
  }
  return verdicts;
}
