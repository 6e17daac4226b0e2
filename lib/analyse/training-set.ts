// What can be said of a corpus before its descriptors are loaded.
import { groupBy, interleave, seededRandom, shuffled } from '@/lib/learn';
import type { ExampleInfo, NameOf, Recipe } from './types';

/** Past these, more examples cost time and memory and add next to nothing. */
const MAX_EXAMPLES = { paper: 10_000, layout: 6000, full: 6000 };

/** A linear model holds weights for every label. */
const MAX_LINEAR_LABELS = 200;

const FEW_PAGES = 5;
const FEW_SITES = 3;
const DOMINANT_SHARE = 0.5;

export interface ThinLabel {
  label: string;
  pages: number;
  sites: number;
  problem: 'few-pages' | 'few-sites' | 'one-site-dominates';
}

export function labelsOf(infos: ExampleInfo[]): string[] {
  return [...new Set(infos.map(({ label }) => label))].sort();
}

export function countOf(infos: ExampleInfo[], field: 'page' | 'site'): number {
  return new Set(infos.map((info) => info[field])).size;
}

/** What is held out together: a site, or for a label with too few of those a page, or else a capture. */
export function groupsOf(examples: ExampleInfo[]): string[] {
  const fields = new Map<string, 'site' | 'page' | 'id'>();
  for (const [label, own] of groupBy(examples, (example) => example.label)) {
    fields.set(label, countOf(own, 'site') >= FEW_SITES ? 'site' : countOf(own, 'page') > 1 ? 'page' : 'id');
  }
  return examples.map((example) => example[fields.get(example.label)!]);
}

/** All of a corpus of ordinary size. Of a huge one, turns go round the labels, their sites and their pages. */
export function chooseTrainingSet<Info extends ExampleInfo>(infos: Info[], { method }: Recipe): Info[] {
  if (infos.length <= MAX_EXAMPLES[method]) return infos;
  const inTurns = (some: Info[], [field, ...rest]: ('label' | 'site' | 'page')[]): Info[] =>
    field ? interleave([...groupBy(some, (info) => info[field]).values()].map((part) => inTurns(part, rest))) : some;
  const order = inTurns(shuffled(infos, seededRandom(0)), ['label', 'site', 'page']);
  const chosen = new Set(order.slice(0, MAX_EXAMPLES[method]));
  return infos.filter((info) => chosen.has(info));
}

/** Why no model can be trained, or null. */
export function whatIsLacking(infos: ExampleInfo[], { method }: Recipe, nameOf: NameOf = String): string | null {
  const labels = labelsOf(infos);
  if (labels.length === 0) return 'There are no labelled pages yet. Label pages in at least two categories.';
  if (labels.length === 1) {
    return `Every labelled page is in “${nameOf(labels[0])}”. Label pages in a second category.`;
  }
  if (method !== 'paper' && labels.length > MAX_LINEAR_LABELS) {
    return `The ${method} method tells up to ${MAX_LINEAR_LABELS} categories apart, and there are ${labels.length}. Merge some, or use the paper method.`;
  }
  return null;
}

/** The labels that have too little to learn from, each with its gravest problem. */
export function thinLabels(infos: ExampleInfo[]): ThinLabel[] {
  return [...groupBy(infos, ({ label }) => label)].flatMap(([label, own]): ThinLabel[] => {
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
      return `${name} comes from only ${counted(sites, 'site')}, so its confidence holds for the corpus’s sites only.`;
    }
    return `One site supplies most of ${name}, so its pages count for less each. Add pages from other sites.`;
  });
  return oneSite ? ['All pages come from one site, so the model is valid for this site only.', ...warnings] : warnings;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
