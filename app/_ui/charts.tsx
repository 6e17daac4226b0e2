import type { ReactNode } from 'react';

/** What every chart shares, so that all follow the theme. */
export const AXIS = {
  stroke: 'var(--color-line)',
  tickLine: false,
  tick: { fill: 'var(--color-muted)', fontSize: 11 },
} as const;

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { fill: 'var(--color-sunken)', stroke: 'var(--color-edge)' },
  contentStyle: {
    background: 'var(--color-surface)',
    border: '1px solid var(--color-line)',
    borderRadius: 8,
    fontSize: 12,
    padding: '4px 8px',
  },
  itemStyle: { color: 'var(--color-ink)', padding: 0 },
} as const;

export const MARGIN = { top: 6, right: 16, bottom: 0, left: 0 } as const;

export function ChartCard({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <figure className="card flex min-w-0 flex-col gap-2 p-3">
      <figcaption className="flex items-baseline justify-between gap-2 text-xs">
        <span className="font-semibold">{title}</span>
        <span className="text-right text-muted tabular-nums">{aside}</span>
      </figcaption>
      {children}
    </figure>
  );
}
