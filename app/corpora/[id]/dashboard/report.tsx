'use client';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrl } from '@/app/_client/api';
import { useParam } from '@/app/_client/hooks';
import { Tag } from '@/app/_ui/category';
import { Section, Stats, DataTable } from '@/app/_ui/layout';
import { DownloadLink } from '@/app/_ui/link';
import { Bar, Notice } from '@/app/_ui/status';
import { Switch } from '@/app/_ui/tabs';
import { LocalTime } from '@/app/_ui/time';
import { NONE } from '@/lib/analyse/types';
import { turningAwayOf } from '@/lib/report/evaluation';
import type { Evaluation, Report } from '@/lib/schemas';
import { counted, number, percent } from '@/lib/quantities';
import { CellPages } from './cell-pages';
import { Curves } from './curves';
import { methodOf, testOf, countedUnitOf } from './describe';
import { Matrix, type MatrixCell } from './matrix';

const SHOWN_PAIRS = 5;

export function EvaluationView({
  run,
  report,
  actions,
}: {
  run: Evaluation;
  report: Report;
  actions: ReactNode;
}): ReactNode {
  const { labels, colours, total, correct, failed, accuracy, interval, macroF1, baseline, tooFew, noneOfThese } =
    report;
  const [truth, setTruth] = useParam('truth');
  const [predicted, setPredicted] = useParam('predicted');
  const [as, setAs] = useParam('as');
  const unit = countedUnitOf(run);
  const units = unit === 'page' ? 'Pages' : 'Captures';
  const cell = truth !== undefined && predicted !== undefined ? { truth, predicted } : undefined;
  const choose = (next?: MatrixCell): void => (setTruth(next?.truth), setPredicted(next?.predicted));
  const tag = (name: string): ReactNode => <Tag category={{ name, colour: colours[labels.indexOf(name)] }} />;
  const exportOf = (part: string): string => apiUrl(`/evaluations/${run.id}/export?part=${part}`);

  return (
    <>
      <Section
        title={`Method ${methodOf(run)}`}
        hint={
          <>
            Predicting the {testOf(run)}. Run on <LocalTime at={run.createdAt} />.
            {unit === 'capture' && ' This test counts captures, so a page that was captured twice counts twice.'}
          </>
        }
        actions={
          <>
            <DownloadLink href={exportOf('matrix')} text="Matrix" />
            <DownloadLink href={exportOf('pages')} text={units} />
            {actions}
          </>
        }
      >
        <Stats
          items={[
            {
              label: 'Accuracy',
              value: tooFew ? 'Too few labels' : percent(accuracy, 1),
              hint: `95% interval ${percent(interval[0])} to ${percent(interval[1])}`,
            },
            {
              label: `${units} predicted correctly`,
              value: `${number(correct)} of ${number(total)}`,
              hint: failed > 0 && `${counted(failed, 'more page')} failed to render`,
            },
            { label: 'Macro-F1', value: macroF1.toFixed(2), hint: 'Every label has the same weight' },
            { label: 'Baseline', value: percent(baseline, 1), hint: 'Always guessing the commonest label' },
          ]}
        />
        {noneOfThese && (
          <p>
            <b className="font-semibold">{NONE}.</b> {turningAwayOf(noneOfThese)}
          </p>
        )}
        <Notice tone="warn">{report.warnings.join(' ')}</Notice>
      </Section>
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Section
          title="Confusion matrix"
          hint={`Choose a cell to see its ${unit}s.`}
          actions={
            <Switch
              label="Show"
              options={{ counts: 'Counts', shares: 'Shares' }}
              value={as === 'shares' ? 'shares' : 'counts'}
              onChange={setAs}
            />
          }
        >
          <Matrix report={report} unit={unit} shares={as === 'shares'} chosen={cell} onChoose={choose} />
        </Section>
        <div className="flex flex-col gap-6">
          <Section
            title={`By ${run.options.target}`}
            hint="Precision is the share of a label’s predictions that were right. Recall is the share of its examples that were found."
          >
            <DataTable label="Scores" columns={['Label', units, 'Precision', 'Recall', 'F1']}>
              {report.perLabel
                .filter(({ support }) => support > 0)
                .map(({ label, support, precision, recall, f1 }) => (
                  <tr key={label}>
                    <th scope="row" className="max-w-44">
                      {tag(label)}
                    </th>
                    <td>{number(support)}</td>
                    <td>{precision.toFixed(2)}</td>
                    <td>{recall.toFixed(2)}</td>
                    <td>
                      <span className="flex items-center gap-2">
                        {f1.toFixed(2)}{' '}
                        <span className="flex-1 max-sm:hidden">
                          <Bar share={f1} colour={colours[labels.indexOf(label)]} />
                        </span>
                      </span>
                    </td>
                  </tr>
                ))}
            </DataTable>
          </Section>
          {report.confusedPairs.length > 0 && (
            <Section title="Most confused">
              <div className="card p-1">
                {report.confusedPairs.slice(0, SHOWN_PAIRS).map((pair) => (
                  <button
                    key={JSON.stringify(pair)}
                    onClick={() => choose(pair)}
                    className="flex w-full items-center gap-2 rounded-lg px-2 py-1.5 hover:bg-sunken"
                  >
                    {tag(pair.truth)} <ArrowRight role="img" aria-label="predicted as" className="text-muted" />{' '}
                    {tag(pair.predicted)}
                    <span className="ml-auto text-muted tabular-nums">{number(pair.count)}</span>
                  </button>
                ))}
              </div>
            </Section>
          )}
        </div>
      </div>
      {cell && (
        <CellPages key={JSON.stringify([run.id, cell])} runId={run.id} cell={cell} tag={tag} onClose={() => choose()} />
      )}
      <Curves report={report} />
    </>
  );
}
