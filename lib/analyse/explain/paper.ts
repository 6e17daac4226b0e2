import { ANGLE_BINS, FEATURE_TAGS } from '@/lib/describe';
import { visibleBoxes } from '@/lib/snapshot';
import type { Snapshot } from '@/lib/snapshot';
import { anglogramIn, rankExamples } from '../paper-model';
import type { PaperModel } from '../paper-model';
import type { Descriptors, Signal } from '../types';

const TAG_NAMES: Record<string, string> = {
  A: 'links',
  FORM: 'forms',
  IMG: 'pictures',
  INPUT: 'input fields',
  LI: 'list items',
  P: 'paragraphs',
  PRE: 'blocks of code',
  TABLE: 'tables',
  TD: 'table cells',
  TR: 'table rows',
  ...Object.fromEntries(['DL', 'OL', 'UL'].map((tag) => [tag, 'lists'])),
  ...Object.fromEntries(['H1', 'H2', 'H3', 'H4', 'H5', 'H6'].map((tag) => [tag, 'headings'])),
};

/** Each tag's part in the intersection with the nearest example of the label. */
export function paperEvidence(
  model: PaperModel,
  snapshot: Snapshot,
  descriptors: Descriptors,
  label: string,
): Signal[] {
  const { anglogram } = rankExamples(model, descriptors).find(({ example }) => example.label === label)!.example;
  const theirs = new Map(Array.from(anglogram.indices, (bin, at) => [bin, anglogram.values[at]]));
  const shared = FEATURE_TAGS.map(() => 0);
  const { indices, values } = anglogramIn(descriptors);
  indices.forEach((bin, at) => (shared[Math.floor(bin / ANGLE_BINS)] += Math.min(values[at], theirs.get(bin) ?? 0)));
  const { elements } = visibleBoxes(snapshot);
  return model.tags.map((tag) => ({
    text: `${TAG_NAMES[tag] ?? 'elements'} (${tag}) arranged as on the nearest page`,
    weight: shared[FEATURE_TAGS.indexOf(tag)],
    boxes: elements.flatMap((box, index) => (box && snapshot.elements[index].tag === tag ? box : [])),
  }));
}
