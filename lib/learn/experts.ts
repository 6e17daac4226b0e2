// Sets the problems that the classifier's experts learn from: first all blocks together, then each alone.
import { encode, fitEncoder, widthOf } from './encoders';
import type { Block, Encoder } from './encoders';
import type { Problem } from './svm';
import { groupBy, sum } from './vectors';
import type { Sparse } from './vectors';

export interface Lesson {
  blocks: Block[];
  label: number;
  /** Examples of one group are alike for reasons other than their label, and are held out together. */
  group: string;
}

export function expertsOf(lessons: Lesson[], labelCount: number): { encoders: Encoder[]; problems: Problem[] } {
  const labels = lessons.map(({ label }) => label);
  const groups = lessons.map(({ group }) => group);
  const columns = lessons[0].blocks.map((_, block) => lessons.map(({ blocks }) => blocks[block]));
  const encoders = columns.map((column) => fitEncoder(column, groups));
  const widths = encoders.map(widthOf);
  const rows = encoders.map((encoder, block) => columns[block].map((value) => encode(encoder, value)));
  const joint = lessons.map((_, row) =>
    joined(
      rows.map((ofBlock) => ofBlock[row]),
      widths,
    ),
  );
  const common = { labels, labelCount, costs: balanced(groupShares(lessons), labels) };
  const singles = rows.map((ofBlock, block) => ({ ...common, rows: ofBlock, width: widths[block] }));
  return { encoders, problems: [{ ...common, rows: joint, width: sum(widths) }, ...singles] };
}

/** The blocks side by side, scaled back to unit length. */
export function joined(blocks: Sparse[], widths: number[]): Sparse {
  const size = sum(blocks.map(({ indices }) => indices.length));
  const result = { indices: new Uint32Array(size), values: new Float32Array(size) };
  for (let block = 0, filled = 0, start = 0; block < blocks.length; start += widths[block++]) {
    const { indices, values } = blocks[block];
    for (let at = 0; at < indices.length; at++, filled++) {
      result.indices[filled] = start + indices[at];
      result.values[filled] = values[at] / Math.sqrt(blocks.length);
    }
  }
  return result;
}

/** A group's n examples of one label count as √n, so that one large site does not define a label. */
export function groupShares(lessons: Lesson[]): number[] {
  const keyOf = ({ label, group }: Lesson): string => `${label} ${group}`;
  const alike = groupBy(lessons, keyOf);
  return lessons.map((lesson) => 1 / Math.sqrt(alike.get(keyOf(lesson))!.length));
}

/** Evens out the labels' total weights as if each had `extra` more, keeping the sum. The default makes them equal. */
export function balanced(weights: number[], labels: number[], extra = 1e9): number[] {
  const totals = new Map<number, number>();
  labels.forEach((label, index) => totals.set(label, (totals.get(label) ?? 0) + weights[index]));
  const scale = sum(weights) / (sum(weights) + extra * totals.size);
  return weights.map((weight, index) => weight * scale * (1 + extra / totals.get(labels[index])!));
}
