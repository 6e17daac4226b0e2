// The paper's method: the most frequent label among the k pages with the most similar anglograms.
import { ANGLE_BINS, FEATURE_TAGS } from '@/lib/describe';
import { deviations, intersectionWith, range, sum, tally } from '@/lib/learn';
import type { Counts } from '@/lib/learn';
import { bagsIn } from './signals';
import type { Descriptors, Example, PaperOptions, Verdict } from './types';
import { verdictOf } from './verdict';

const REDUCED_TAGS = 3;
const NEAREST_SHOWN = 12;

/** Pages of one template overlap by more than this. */
const WEAK_OVERLAP = 0.4;

export interface PaperModel {
  method: 'paper';
  labels: string[];
  options: PaperOptions;
  /** The feature tags in use. */
  tags: string[];
  examples: { id: string; label: string; anglogram: Counts }[];
}

export function trainPaper(training: Example[], labels: string[], options: PaperOptions): PaperModel {
  const examples = training.map(({ id, label, descriptors }) => ({ id, label, anglogram: anglogramIn(descriptors) }));
  const tags = options.tags === 'all' ? [...FEATURE_TAGS] : mostDeviating(examples.map(({ anglogram }) => anglogram));
  return { method: 'paper', labels, options, tags, examples };
}

function mostDeviating(anglograms: Counts[]): string[] {
  const deviation = deviations(anglograms, FEATURE_TAGS.length, ANGLE_BINS);
  const ranked = range(FEATURE_TAGS.length).sort((a, b) => deviation[b] - deviation[a]);
  return ranked.slice(0, REDUCED_TAGS).map((index) => FEATURE_TAGS[index]);
}

export function anglogramIn(descriptors: Descriptors): Counts {
  return bagsIn(descriptors, 'anglogram')[0];
}

/** The model's examples, nearest first. Of two that contain the query equally, the one with less besides is nearer. */
export function rankExamples(
  { examples, tags, options }: PaperModel,
  descriptors: Descriptors,
): { example: PaperModel['examples'][number]; similarity: number; symmetric: number }[] {
  const kept = new Uint8Array(FEATURE_TAGS.length * ANGLE_BINS);
  FEATURE_TAGS.forEach((tag, at) => kept.fill(Number(tags.includes(tag)), at * ANGLE_BINS, (at + 1) * ANGLE_BINS));
  const compare = intersectionWith(anglogramIn(descriptors), kept);
  return examples
    .map((example) => {
      const overlap = compare(example.anglogram);
      return { example, similarity: overlap[options.similarity], symmetric: overlap.symmetric };
    })
    .sort((a, b) => b.similarity - a.similarity || b.symmetric - a.symmetric);
}

export function classifyByPaper(model: PaperModel, descriptors: Descriptors, skip?: (id: string) => boolean): Verdict {
  const ranked = rankExamples(model, descriptors).filter(({ example }) => !skip?.(example.id));
  const nearest = ranked.filter(({ similarity }) => similarity > 0);
  if (nearest.length === 0) return withoutNeighbours(model, descriptors);
  const voters = nearest.slice(0, model.options.k);
  const votes = new Map(tally(voters.map(({ example }) => example.label)));

  // The paper gives no confidence. A vote counts as far as the voters really overlap the page; the rest is spread.
  const trust = sum(voters.map(({ symmetric }) => symmetric)) / voters.length;
  const labels = [...new Set([...votes.keys(), ...model.labels])];
  const shares = labels.map((label) => (trust * (votes.get(label) ?? 0)) / voters.length + (1 - trust) / labels.length);
  const doubt = trust < WEAK_OVERLAP ? 'No page of the corpus is laid out much like this one.' : null;
  const shown = nearest.slice(0, Math.max(NEAREST_SHOWN, voters.length));
  return {
    ...verdictOf(labels, shares, doubt),
    nearest: shown.map(({ example, similarity }) => ({ id: example.id, similarity })),
  };
}

/** With nothing to go by, the best guess is the largest label. */
function withoutNeighbours({ examples }: PaperModel, descriptors: Descriptors): Verdict {
  const sizes = new Map(tally(examples.map(({ label }) => label)));
  const doubt =
    anglogramIn(descriptors).indices.length === 0
      ? 'The page has no layout to compare: no feature tag covers enough of it.'
      : 'The page’s layout has nothing in common with any page of the corpus.';
  const shares = [...sizes.values()].map((size) => size / examples.length);
  return { ...verdictOf([...sizes.keys()], shares, doubt), nearest: [] };
}
