// What a corpus's model borrows from the page-type model: the chance of each type.
import { softmax } from '@/lib/learn';
import type { Descriptors, Modality } from '../types';
import { LEARNED_TYPES, type LearnedType } from './catalogue';
import { logitsIn } from './index';

/** As features, the chances are raised to this power, so that a page's second and third likeliest types count too. */
const SOFTENING = 0.5;

/** What a model that was trained before there was such a type knows its pages as. */
const KNOWN_AS: Partial<Record<LearnedType, LearnedType>> = {
  pricing: 'service',
  faq: 'documentation',
  video: 'other',
  cart: 'other',
  checkout: 'other',
  classified: 'product',
  location: 'contact',
  paper: 'article',
  encyclopedia: 'article',
  course: 'service',
  software: 'product',
  app: 'other',
};

/** The types of a model file that does not list its own. */
export const FIRST_TYPES = LEARNED_TYPES.filter((name) => !(name in KNOWN_AS));

/** Which page-type model a corpus's model reads, and by which types. */
export interface Borrowing {
  types: LearnedType[];
  modality?: Modality;
}

export function typeFeatures(chances: number[]): Float32Array {
  return Float32Array.from(softmax(chances.map((chance) => SOFTENING * Math.log(chance))));
}

export function chancesOf(descriptors: Descriptors, { types, modality }: Borrowing): number[] {
  const chances = types.map(() => 0);
  softmax(logitsIn(descriptors, modality)).forEach((chance, at) => {
    const name = LEARNED_TYPES[at];
    chances[types.indexOf(types.includes(name) ? name : KNOWN_AS[name]!)] += chance;
  });
  return chances;
}
