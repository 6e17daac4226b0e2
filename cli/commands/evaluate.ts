import { NONE } from '@/lib/analyse/types';
import { turningAwayOf } from '@/lib/report/evaluation';
import { parse } from '@/lib/schemas/parse';
import { NewEvaluation, type Evaluation, type Report } from '@/lib/schemas';
import { UserError } from '@/lib/errors';
import { counted, percent } from '@/lib/quantities';
import { withClient } from '../client';
import { print, table, type Printing } from '../output';
import { Progress } from '../progress';

/** A wider matrix would not fit a terminal. */
const MAX_SHOWN_LABELS = 20;

export async function evaluateCommand(flags: Printing & Partial<NewEvaluation> & { corpus: string }): Promise<void> {
  const { corpus, test, render, method, protocol, target, seed, grid, k, tags, similarity } = flags;
  const body = parse(NewEvaluation, { test, render, method, protocol, target, seed, grid, k, tags, similarity });
  await withClient(async ({ api }) => {
    let evaluation = await api.POST('/corpora/{corpus}/evaluations', { params: { path: { corpus } }, body });
    const progress = new Progress();
    while (!evaluation.report) {
      if (evaluation.state === 'failed')
        throw new UserError('conflict', evaluation.message ?? 'The evaluation failed.');
      progress.update('Evaluating', Math.round(100 * evaluation.progress), 100);
      evaluation = await api.GET('/evaluations/{id}', { params: { path: { id: evaluation.id }, query: { wait: 1 } } });
    }
    const { id, options, report } = evaluation;
    const { colours: _colours, ...figures } = report;
    await print(flags, { id, method: options.method, target: options.target, ...figures }, () =>
      forPeople(options, report),
    );
  });
}

function forPeople({ method, modality }: Evaluation['options'], report: Report): string[] {
  const { protocol, correct, total, failed, accuracy, interval, macroF1, baseline, labels, matrix, perLabel } = report;
  const shown = labels.length <= MAX_SHOWN_LABELS ? labels : [];
  const rows = perLabel.map(({ label, support, precision, recall, f1 }) => [
    `${labels.indexOf(label) + 1} ${label}`,
    ...matrix[labels.indexOf(label)].slice(0, shown.length),
    ...[precision, recall, f1].map((score) => (support > 0 ? score.toFixed(2) : '–')),
  ]);
  return [
    report.headline!,
    ...(report.advice ? [report.advice.text] : []),
    '',
    `${method}${modality ? ' from markup' : ''}, ${protocol}: ${correct} of ${total} right${failed > 0 ? `, beside ${counted(failed, 'page')} that failed to render` : ''}`,
    `Accuracy ${percent(accuracy, 1)} (95% interval ${interval.map((end) => percent(end)).join(' to ')}), macro-F1 ${macroF1.toFixed(3)}`,
    `Always naming the largest would get ${percent(baseline, 1)}`,
    ...(report.noneOfThese ? [`${NONE}: ${turningAwayOf(report.noneOfThese)}`] : []),
    ...report.warnings,
    '',
    ...table([['truth \\ predicted', ...shown.map((_, index) => index + 1), 'precision', 'recall', 'F1'], ...rows]),
  ];
}
