'use client';
import type { ReactNode } from 'react';
import { Bar, BarChart, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, MARGIN, TOOLTIP } from '../_ui/charts';

const when = (ago: unknown): string => (ago === 0 ? 'now' : `${String(ago)} min ago`);

export function Throughput({ counts }: { counts: number[] }): ReactNode {
  const data = counts.map((renders, index) => ({ ago: counts.length - 1 - index, renders }));
  return (
    <div className="card p-3">
      <BarChart responsive width="100%" height={120} data={data} margin={MARGIN} aria-label="Renders by minute">
        <XAxis {...AXIS} dataKey="ago" ticks={[20, 10, 0]} tickFormatter={when} height={18} />
        <YAxis {...AXIS} width={36} allowDecimals={false} tickCount={3} />
        <Tooltip {...TOOLTIP} labelFormatter={when} />
        <Bar
          dataKey="renders"
          name="Renders"
          fill="var(--color-accent)"
          radius={[2, 2, 0, 0]}
          isAnimationActive={false}
        />
      </BarChart>
    </div>
  );
}
