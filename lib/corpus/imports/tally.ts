import type { Tally } from '../shapes';

export type Fate = 'added' | 'duplicate' | 'labelled' | 'conflict' | 'rejected';

export function emptyTally(): Tally {
  return { total: 0, added: 0, duplicates: 0, labelled: 0, rejected: 0, conflicts: 0 };
}

export function count(tally: Tally, fate: Fate): void {
  if (fate === 'added') tally.added++;
  if (fate === 'duplicate' || fate === 'labelled') tally.duplicates++;
  if (fate === 'labelled') tally.labelled++;
  if (fate === 'rejected' || fate === 'conflict') tally.rejected++;
  if (fate === 'conflict') tally.conflicts++;
}
