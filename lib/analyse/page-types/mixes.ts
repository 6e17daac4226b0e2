// Which page types each category is made of. That sharpens a model of few labels, and tells pages of no category.
import { groupBy, mean, range, sum } from '@/lib/learn';

/** The page-type model is too sure on unseen sites, so its chances are raised to this power. */
const TEMPER = 0.65;
const ROUNDS = 6;
/** The share of a category's pages that may be of any type. */
const STRAY = 0.15;
const FOLDS = 8;
/** The types count for nothing below the first skill, and fully from the second. At 0 they say no more than chance. */
const SKILL = { from: 0.15, to: 0.35 };
/** As a share of a category's commonest type: a type fits not at all up to the first, and fully from the second. */
const FIT = { from: 0.15, to: 0.7 };
const LEAST_FIT = 0.2;

export interface TypeMixes {
  /** By label and then type. Each row sums to 1. */
  shares: number[][];
  /** From 0, where the categories cut across the types, to 1. */
  trust: number;
}

interface Typed {
  chances: number[];
  label: number;
  group: string;
}

/** `categories` are the labels that the types are to tell apart. */
export function fitMixes(examples: Typed[], labelCount: number, categories: number[]): TypeMixes {
  const groupsByLabel = range(labelCount).map((label) => {
    const own = examples.filter((example) => example.label === label);
    return [...groupBy(own, ({ group }) => group).values()].map((group) =>
      group.map(({ chances }) => tempered(chances)),
    );
  });
  const shares = groupsByLabel.map(mixOf);
  const recalls = categories.flatMap((label) => {
    const groups = groupsByLabel[label];
    if (groups.length < 2) return [];
    const withoutFold = range(FOLDS).map((fold) => mixOf(groups.filter((_, at) => at % FOLDS !== fold)));
    const recallOf = (chances: number[], fold: number): number => {
      const [own, others] = [likelihood(chances, withoutFold[fold]), categories.filter((other) => other !== label)];
      return own / (own + sum(others.map((other) => likelihood(chances, shares[other]))));
    };
    return mean(groups.map((group, at) => mean(group.map((chances) => recallOf(chances, at % FOLDS)))));
  });
  const chance = 1 / categories.length;
  const skill = recalls.length > 0 && chance < 1 ? (mean(recalls) - chance) / (1 - chance) : 0;
  return { shares, trust: ramp(skill, SKILL) };
}

/** What the page's type adds to each label's logit. */
export function mixLogits({ shares, trust }: TypeMixes, chances: number[]): number[] {
  const own = tempered(chances);
  return shares.map((mix) => trust * Math.log(likelihood(own, mix)));
}

/** Below 0 where the page's type is rare in the categories that have these probabilities. */
export function fitOfType({ shares, trust }: TypeMixes, chances: number[], probabilities: number[]): number {
  const fits = shares.map((mix) => {
    const most = Math.max(...mix);
    return dot(
      chances,
      mix.map((share) => ramp(share / most, FIT) ** 2),
    );
  });
  const fit = sum(fits.map((own, label) => own * probabilities[label]));
  return trust * Math.log(Math.max(fit, 1e-9) / LEAST_FIT);
}

/**
 * The likeliest mix, by expectation maximisation, with each group counting once. A page that could be of its category's
 * usual type is put down to that one. So corrections, which are of misleading pages, do not widen a category.
 */
function mixOf(groups: number[][][]): number[] {
  let mix = groups[0][0].map((_, __, { length }) => 1 / length);
  for (let round = 0; round < ROUNDS; round++) {
    const next = mix.map(() => 0);
    for (const group of groups)
      for (const chances of group) {
        const scale = 1 / (dot(chances, mix) * group.length * groups.length);
        for (let type = 0; type < mix.length; type++) next[type] += scale * chances[type] * mix[type];
      }
    mix = next;
  }
  return mix;
}

function likelihood(chances: number[], mix: number[]): number {
  return (1 - STRAY) * dot(chances, mix) + STRAY / mix.length;
}

function ramp(value: number, { from, to }: typeof FIT): number {
  return Math.max(0, Math.min(1, (value - from) / (to - from)));
}

function tempered(chances: number[]): number[] {
  const powers = chances.map((chance) => chance ** TEMPER);
  const total = sum(powers);
  return powers.map((power) => power / total);
}

export function dot(a: number[], b: number[]): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}
