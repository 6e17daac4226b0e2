import { cluster, groupBy, meanSimilarity } from '@/lib/learn';
import { keyOf } from './descriptors';
import { ONE_TEMPLATE, templateLikeness } from './template-likeness';
import type { Descriptors } from './types';
import { sectionsOf, tellingPatterns, urlPatternOf } from './url-pattern';

export const TEMPLATE_KEYS = [keyOf('template')];

export interface TemplateGroup {
  /** Most typical first. */
  ids: string[];
  /** One pattern that all of its URLs fit. */
  urlPattern: string;
  /** A few that tell its URLs from the others. */
  urlPatterns: string[];
  pinned: boolean;
}

export interface Groupable {
  id: string;
  url: string | null;
  descriptors: Descriptors;
  /** Pages with one pin are in one group, and pages with different pins never are. */
  pin?: string | null;
}

/** Largest group first. */
export function groupByTemplate(items: Groupable[]): TemplateGroup[] {
  const { bags, similarity } = templateLikeness(items);
  const patternsOf = tellingPatterns(items.map(({ url }) => url));
  return withPins(cluster(bags, similarity, ONE_TEMPLATE), items, similarity).map((members) => ({
    ids: members
      .map((member) => ({ id: items[member].id, typicality: meanSimilarity([member], members, similarity) }))
      .sort((a, b) => b.typicality - a.typicality)
      .map(({ id }) => id),
    urlPattern: urlPatternOf(members.map((member) => items[member].url)),
    urlPatterns: patternsOf(members),
    pinned: members.some((member) => items[member].pin),
  }));
}

/** A page without a pin goes with pinned pages of its cluster: those whose URLs are most like its own, and then whose skeletons are. */
function withPins(clusters: number[][], items: Groupable[], similarity: (a: number, b: number) => number): number[][] {
  const keyed = clusters.flatMap((members, index) => {
    const parts = [...groupBy(members, (member) => items[member].pin)].filter(([pin]) => pin);
    const sections = parts.map(([, pinned]) => new Set(pinned.flatMap((member) => sectionsOf(items[member].url))));
    const nearestPin = (member: number): string | undefined =>
      parts
        .map(([pin, pinned], at) => {
          const shared = sectionsOf(items[member].url).filter((section) => sections[at].has(section)).length;
          return { pin: pin!, likeness: shared + meanSimilarity([member], pinned, similarity) / 2 };
        })
        .sort((a, b) => b.likeness - a.likeness)[0]?.pin;
    return members.map((member) => ({ member, key: items[member].pin ?? nearestPin(member) ?? index }));
  });
  return [...groupBy(keyed, ({ key }) => key).values()]
    .map((group) => group.map(({ member }) => member))
    .sort((a, b) => b.length - a.length);
}
