import { bagOverlap, cluster, groupBy, meanSimilarity } from '@/lib/learn';
import { keyOf } from './descriptors';
import { decodedIn } from './features';
import type { Descriptors } from './types';
import { sectionsOf, tellingPatterns, urlPatternOf } from './url-pattern';

/**
 * How much of their skeletons the pages of one template share. Two plain templates of one site have much in common, while
 * a page of very many parts, such as a newspaper's front, changes many of them from day to day.
 */
const PLAIN = { tokens: 50, overlap: 0.65 };
const RICH = { tokens: 130, overlap: 0.25 };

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
  const skeletons = items.map(({ descriptors }) => decodedIn(descriptors, 'template').skeleton);
  // Scaled so that the threshold for a pair of any size becomes that for plain pages.
  const similarity = (a: number, b: number): number => {
    const tokens = Math.min(skeletons[a].indices.length, skeletons[b].indices.length);
    const richness = Math.min(1, Math.max(0, (tokens - PLAIN.tokens) / (RICH.tokens - PLAIN.tokens)));
    const threshold = PLAIN.overlap + richness * (RICH.overlap - PLAIN.overlap);
    return bagOverlap(skeletons[a], skeletons[b]) ** (Math.log(PLAIN.overlap) / Math.log(threshold));
  };
  const patternsOf = tellingPatterns(items.map(({ url }) => url));
  return withPins(cluster(skeletons, similarity, PLAIN.overlap), items, similarity).map((members) => ({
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
