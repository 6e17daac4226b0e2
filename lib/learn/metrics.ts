import { groupBy, mean, range, sum } from './vectors';

const CALIBRATION_BINS = 10;

interface LabelScores {
  support: number;
  precision: number;
  recall: number;
  f1: number;
}

/** Rows are the truth. */
export function confusionMatrix(labels: string[], answers: { truth: string; predicted: string }[]): number[][] {
  const place = new Map(labels.map((label, index) => [label, index]));
  const matrix = labels.map(() => labels.map(() => 0));
  for (const { truth, predicted } of answers) matrix[place.get(truth)!][place.get(predicted)!]++;
  return matrix;
}

export function labelScores(matrix: number[][]): LabelScores[] {
  return matrix.map((row, index) => {
    const [right, support, named] = [row[index], sum(row), sum(matrix.map((other) => other[index]))];
    const share = (whole: number): number => (whole > 0 ? right / whole : 0);
    return { support, precision: share(named), recall: share(support), f1: share((named + support) / 2) };
  });
}

/** Wilson's 95% interval for a share seen in `trials` independent trials. */
export function wilsonInterval(share: number, trials: number): [number, number] {
  const spread = 1.96 ** 2 / trials;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/** The 95% interval for a share in a population, from a random sample of it. A sample of all leaves no doubt. */
export function sampleInterval(right: number, size: number, population: number): [number, number] {
  if (size >= population) return [right / size, right / size];
  const [low, high] = wilsonInterval(right / size, size);
  // Wilson's upper end is too low after a single miss, which is common here.
  const most = 1 - (size - right) / population;
  return [Math.max(low, right / population), size - right <= 1 ? most : Math.min(high, most)];
}

/** How many independent trials the answers are worth, given that those of one group tend to be right together. */
export function effectiveTrials(answers: { group: string; right: boolean }[]): number {
  const share = answers.filter(({ right }) => right).length / answers.length;
  const groups = [...groupBy(answers, ({ group }) => group).values()];
  const squares = sum(groups.map((group) => sum(group.map(({ right }) => Number(right) - share)) ** 2));
  if (share === 0 || share === 1) return groups.length;
  return Math.min(answers.length, (share * (1 - share) * answers.length ** 2) / squares);
}

/** Accuracy against confidence in bins of equal width, and the mean gap between the two. */
export function calibration(answers: { confidence: number; right: boolean }[]): {
  bins: { confidence: number; accuracy: number; count: number }[];
  error: number;
} {
  const byBin = groupBy(answers, ({ confidence }) =>
    Math.min(CALIBRATION_BINS - 1, Math.floor(confidence * CALIBRATION_BINS)),
  );
  const bins = range(CALIBRATION_BINS)
    .map((bin) => byBin.get(bin) ?? [])
    .filter((members) => members.length > 0)
    .map((members) => ({
      confidence: mean(members.map(({ confidence }) => confidence)),
      accuracy: members.filter(({ right }) => right).length / members.length,
      count: members.length,
    }));
  const error = sum(bins.map((bin) => bin.count * Math.abs(bin.confidence - bin.accuracy))) / answers.length;
  return { bins, error };
}
