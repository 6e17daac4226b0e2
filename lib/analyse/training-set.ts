// Which examples to learn from, and whether they are enough. None of this needs their descriptors.
import { groupBy, interleave, seededRandom, shuffled } from '@/lib/learn';
import { counted } from '@/lib/quantities';
import { categoriesAmong, countOf, FEW_SITES, newestCaptures } from './examples';
import { METHOD_TABLE } from './methods';
import { METHODS, NONE } from './types';
import type { ExampleInfo, NameOf, Recipe } from './types';

const FEW_PAGES = 5;
const DOMINANT_SHARE = 0.5;

export interface ThinLabel {
  label: string;
  pages: number;
  sites: number;
  problem: 'few-pages' | 'few-sites' | 'one-site-dominates';
}

/**
 * Each page's newest capture. Where that is more than the method can use, each label in turn gives one, taken in turn
 * from each of its sites, so that only the largest labels and sites lose pages.
 */
export function chooseTrainingSet<Info extends ExampleInfo>(captures: Info[], { method }: Recipe): Info[] {
  const infos = newestCaptures(captures);
  const { maxExamples } = METHOD_TABLE[method];
  if (infos.length <= maxExamples) return infos;
  const byLabel = [...groupBy(shuffled(infos, seededRandom(0)), ({ label }) => label).values()];
  const order = interleave(byLabel.map((own) => interleave(groupBy(own, ({ site }) => site).values())));
  const chosen = new Set(order.slice(0, maxExamples));
  return infos.filter((info) => chosen.has(info));
}

/** Why no model can be trained, or null if one can. */
export function whatIsLacking(infos: ExampleInfo[], { method }: Recipe, nameOf: NameOf = String): string | null {
  const labels = categoriesAmong(infos);
  if (labels.length === 0) return 'There are no labelled pages yet. Label pages in at least two categories.';
  if (labels.length === 1) {
    return `Every labelled page is in “${nameOf(labels[0])}”. Label pages in a second category.`;
  }
  const { maxLabels } = METHOD_TABLE[method];
  if (labels.length > maxLabels) {
    return `The ${method} method can learn up to ${maxLabels} categories, and there are ${labels.length}. Merge some, or use the ${methodsForLabels(labels.length)} method.`;
  }
  return null;
}

/** The names of the methods that can learn so many labels, for a message. */
export function methodsForLabels(count: number): string {
  return METHODS.filter((method) => METHOD_TABLE[method].maxLabels >= count).join(' or ');
}

/** The labels that have too little to learn from, each with its gravest problem. */
export function thinLabels(infos: ExampleInfo[]): ThinLabel[] {
  return [...groupBy(infos, ({ label }) => label)].flatMap(([label, own]): ThinLabel[] => {
    if (label === NONE) return [];
    const counts = { label, pages: countOf(own, 'page'), sites: countOf(own, 'site') };
    if (counts.pages < FEW_PAGES) return [{ ...counts, problem: 'few-pages' }];
    if (counts.sites < FEW_SITES) return [{ ...counts, problem: 'few-sites' }];
    const bySite = [...groupBy(own, ({ site }) => site).values()];
    const dominated = bySite.some((ofSite) => countOf(ofSite, 'page') > DOMINANT_SHARE * counts.pages);
    return dominated ? [{ ...counts, problem: 'one-site-dominates' }] : [];
  });
}

export function trainingWarnings(infos: ExampleInfo[], nameOf: NameOf): string[] {
  const oneSite = countOf(infos, 'site') === 1;
  const warnings = thinLabels(infos).flatMap(({ label, pages, sites, problem }) => {
    const name = `“${nameOf(label)}”`;
    if (problem === 'few-pages') return `${name} has only ${counted(pages, 'page')}. Add more for steadier answers.`;
    if (oneSite) return [];
    if (problem === 'few-sites') {
      return `${name} comes from only ${counted(sites, 'site')}, so the model may be less reliable on other sites than its confidence suggests.`;
    }
    return `One site supplies most of ${name}, so each of that site’s pages counts for less. Add pages from other sites.`;
  });
  return oneSite ? ['All pages come from one site, so the model is valid for this site only.', ...warnings] : warnings;
}
