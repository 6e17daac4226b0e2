import { calibration, confusionMatrix, effectiveTrials, groupBy, labelScores, mean, wilsonInterval } from '@/lib/learn';
import { NONE, type CurvePoint, type EvaluationReport, type ExampleInfo, type HeldOut } from './types';

const CONFUSED_PAIRS = 10;

export type Scores = Omit<
  EvaluationReport,
  'protocol' | 'headline' | 'tooFew' | 'estimate' | 'noneOfThese' | 'advice' | 'warnings' | 'learningCurve'
>;

/** How many independent pages the answers are worth. Those that share a `unit` tend to be right or wrong together. */
export function trialsIn(heldOut: HeldOut[], infos: ExampleInfo[], unit: 'site' | 'page'): number {
  const groups = new Map(infos.map((info) => [info.id, info[unit]]));
  return effectiveTrials(
    heldOut.map(({ id, truth, predicted }) => ({ group: groups.get(id)!, right: truth === predicted })),
  );
}

export function scoresOf(heldOut: HeldOut[], trials: number): Scores {
  const named = new Set(heldOut.flatMap(({ truth, predicted }) => [truth, predicted]));
  const labels = [...named].sort().sort((a, b) => Number(a === NONE) - Number(b === NONE));
  const marked = heldOut.map(({ truth, predicted, confidence }) => ({
    right: truth === predicted,
    confidence,
    predicted,
  }));
  const matrix = confusionMatrix(labels, heldOut);
  const perLabel = labelScores(matrix).map((scores, index) => ({ label: labels[index], ...scores }));
  const total = heldOut.length;
  const correct = marked.filter(({ right }) => right).length;
  // A confidence is in the nearest category, which a page that is turned away does not get.
  const { bins, error } = calibration(marked.filter(({ predicted }) => predicted !== NONE));
  return {
    total,
    correct,
    accuracy: correct / total,
    interval: wilsonInterval(correct / total, trials),
    macroF1: mean(perLabel.flatMap(({ f1, support }) => (support > 0 ? f1 : []))),
    baseline: Math.max(...perLabel.map(({ support }) => support)) / total,
    labels,
    matrix,
    perLabel,
    calibrationError: error || 0,
    calibration: bins,
    confusedPairs: confusedPairs(matrix, labels),
  };
}

export function recallsOf(heldOut: HeldOut[], labels: string[]): Omit<CurvePoint, 'examples'> {
  const shareRight = (some: HeldOut[]): number => mean(some.map(({ truth, predicted }) => Number(truth === predicted)));
  const byTruth = groupBy(heldOut, ({ truth }) => truth);
  return {
    accuracy: shareRight(heldOut),
    recall: labels.map((label) => (byTruth.has(label) ? shareRight(byTruth.get(label)!) : null)),
  };
}

function confusedPairs(matrix: number[][], labels: string[]): Scores['confusedPairs'] {
  return matrix
    .flatMap((counts, row) =>
      counts.flatMap((count, column) =>
        count > 0 && row !== column ? { truth: labels[row], predicted: labels[column], count } : [],
      ),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, CONFUSED_PAIRS);
}
