import type { ReactNode } from 'react';
import { CartesianGrid, Legend, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, ChartCard, MARGIN, TOOLTIP } from '@/app/_ui/charts';
import type { Report } from '@/lib/schemas';
import { counted, percent } from '@/lib/quantities';

const SHARE = {
  ...AXIS,
  type: 'number',
  domain: [0, 1] as [number, number],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormatter: (share: number) => percent(share),
} as const;
const GUIDE = { stroke: 'var(--color-muted)', strokeDasharray: '4 4' };

function Curve({
  name,
  data,
  labelOf,
  children,
}: {
  name: string;
  data: object[];
  labelOf(x: number): string;
  children: ReactNode;
}): ReactNode {
  return (
    <LineChart responsive width="100%" height={200} data={data} margin={MARGIN} aria-label={name}>
      <CartesianGrid stroke="var(--color-line)" vertical={false} />
      <YAxis {...SHARE} width={42} />
      {children}
      <Tooltip
        {...TOOLTIP}
        formatter={(share) => percent(Number(share), 1)}
        labelFormatter={(x) => labelOf(Number(x))}
      />
      <Line
        dataKey="accuracy"
        name="Accuracy"
        stroke="var(--color-accent)"
        strokeWidth={2}
        dot={{ fill: 'var(--color-surface)' }}
        isAnimationActive={false}
      />
    </LineChart>
  );
}

export function Curves({
  report: { calibration, calibrationError, learningCurve, baseline, advice, labels, colours },
}: {
  report: Report;
}): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
      <ChartCard
        title="Calibration: accuracy by confidence"
        aside={`error ${calibrationError.toFixed(3)}; a perfect model follows the dashed line`}
      >
        <Curve
          name="Calibration"
          data={calibration.filter(({ count }) => count > 0)}
          labelOf={(confidence) => `At ${percent(confidence)} confidence`}
        >
          <XAxis {...SHARE} dataKey="confidence" height={20} />
          <ReferenceLine
            {...GUIDE}
            segment={[
              { x: 0, y: 0 },
              { x: 1, y: 1 },
            ]}
          />
        </Curve>
      </ChartCard>
      <ChartCard
        title="Learning curve: accuracy by examples"
        aside={
          advice?.categories.length
            ? 'thin lines: the categories with most to gain'
            : 'if it still rises, more labels will help'
        }
      >
        {learningCurve.length > 0 ? (
          <Curve
            name="Learning curve"
            data={learningCurve}
            labelOf={(examples) => counted(Math.round(examples), 'example')}
          >
            <XAxis {...AXIS} type="number" dataKey="examples" allowDecimals={false} height={20} />
            <ReferenceLine {...GUIDE} y={baseline} />
            {advice?.categories.map((name) => (
              <Line
                key={name}
                dataKey={`recall.${labels.indexOf(name)}`}
                name={name}
                stroke={colours[labels.indexOf(name)]}
                dot={false}
                isAnimationActive={false}
              />
            ))}
            <Legend />
          </Curve>
        ) : (
          <p className="m-auto py-8 text-muted">This run has no learning curve. Evaluate by site to get one.</p>
        )}
      </ChartCard>
    </div>
  );
}
