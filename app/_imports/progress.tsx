import type { ReactNode } from 'react';
import { number } from '@/lib/quantities';
import { rowsLeft, type Import } from '@/lib/schemas';
import { Bar } from '../_ui/status';

const STATES: Record<Import['state'], string> = {
  reading: 'Reading',
  preview: 'Waiting at its preview',
  adding: 'Queueing',
  rendering: 'Rendering',
  done: 'Done',
  cancelled: 'Cancelled',
  failed: 'Failed',
};

export function ImportProgress({
  purpose,
  state,
  tally,
  renders,
  paused,
  cancelling,
  diskFull,
  checkingLinks,
}: Import): ReactNode {
  // A list counts its rejected rows among its failures.
  const [failed, rejected] = [renders.failed, purpose === 'pages' ? tally.rejected : 0];
  if (state !== 'adding' && state !== 'rendering' && !cancelling)
    return [STATES[state], failed > 0 && `${number(failed)} failed`, rejected > 0 && `${number(rejected)} rejected`]
      .filter(Boolean)
      .join(', ');
  if (checkingLinks && !paused) return 'Checking links';
  const ended = renders.ok + renders.failed;
  const [done, total] =
    state === 'adding' ? [tally.total - rowsLeft(tally), tally.total] : [ended, ended + renders.waiting];
  const doing = cancelling
    ? 'Cancelling'
    : diskFull
      ? 'Waiting for disk space'
      : paused && state === 'rendering'
        ? 'Paused'
        : purpose === 'predictions' && state === 'rendering'
          ? 'Classifying'
          : STATES[state];
  return (
    <span className="flex flex-col gap-1">
      <span>
        {doing}: {number(done)} of {number(total)}
      </span>
      <Bar share={done / (total || 1)} />
    </span>
  );
}
