// How the page-type model is trained. The settings were chosen on the public pages and the test bed's training half.
import { PAGE_TYPE_NAMES } from '@/lib/analyse';
import { featureSetsIn, kindOf } from '@/lib/analyse/features';
import type { PageTypeModel } from '@/lib/analyse/page-types/model';
import type { FeatureSetName } from '@/lib/describe';
import { groupBy, sum, trainLogistic } from '@/lib/learn';
import type { SetPlan } from '@/lib/learn';
import type { TypedExample } from './examples';
import { NAMING_TIES, WORDING_TIES } from './ties';

const PLANS: Partial<Record<FeatureSetName, SetPlan>> = {
  naming: { checklist: true, gain: 1, dropout: 0.2, ties: NAMING_TIES },
  forms: { checklist: true, gain: 0.3, dropout: 0.1 },
  wording: { checklist: true, gain: 0.14, dropout: 0.2, ties: WORDING_TIES },
  makeup: { checklist: true, gain: 0.1, dropout: 0.2 },
  measures: { gain: 3, dropout: 0.4 },
  sequences: { gain: 3, dropout: 0.4 },
  outlines: { gain: 3, dropout: 0.4 },
  names: { gain: 20, dropout: 0.4 },
  declarations: { gain: 3, dropout: 0.4 },
  title: { gain: 6, dropout: 0.4 },
  text: { gain: 15, dropout: 0.4 },
  labels: { gain: 15, dropout: 0.4 },
  address: { gain: 10, dropout: 0.4 },
  links: { gain: 2, dropout: 0.4 },
};

/** Among n pages of a type that share a site, a source or just the type, each weighs n to the minus this. */
const DAMPING = { site: 0.5, source: 0.25, type: 0.75 };
const MAX_WEIGHT = 4;

/** It learns from those of the feature sets that the examples have. */
export function trainPageTypes(examples: TypedExample[]): PageTypeModel {
  const sets = (Object.keys(PLANS) as FeatureSetName[]).filter((set) => kindOf(set) in examples[0].descriptors);
  const weights = weightsOf(examples);
  const training = examples.flatMap(({ descriptors, copies, type, site }, at) =>
    [descriptors, ...copies].map((version) => ({
      featureSets: featureSetsIn(version, sets),
      label: PAGE_TYPE_NAMES.indexOf(type),
      group: site,
      weight: weights[at],
    })),
  );
  return {
    sets,
    classifier: trainLogistic(
      training,
      PAGE_TYPE_NAMES.length,
      sets.map((set) => PLANS[set]!),
    ),
  };
}

/** Keeps a large site or source from defining a type, and a large type from drowning a small one. */
function weightsOf(examples: TypedExample[]): number[] {
  const damped = (weights: number[], field: keyof typeof DAMPING): number[] => {
    const keyOf = (at: number): string => `${examples[at].type} ${examples[at][field]}`;
    const alike = groupBy([...examples.keys()], keyOf);
    const totals = new Map([...alike].map(([key, own]) => [key, sum(own.map((at) => weights[at]))]));
    return weights.map((weight, at) => weight / totals.get(keyOf(at))! ** DAMPING[field]);
  };
  const weights = (['site', 'source', 'type'] as const).reduce(damped, Array<number>(examples.length).fill(1));
  const mean = sum(weights) / weights.length;
  return weights.map((weight) => Math.min(MAX_WEIGHT, weight / mean));
}
