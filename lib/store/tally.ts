import type { Tally } from '@/lib/schemas';

/** What becomes of a row. A `relabelled` page is a deleted one that is restored under another label. */
export type Fate = 'added' | 'restored' | 'relabelled' | 'duplicate' | 'labelled' | 'updated' | 'conflict' | 'rejected';

export function emptyTally(): Tally {
  return { total: 0, added: 0, duplicates: 0, labelled: 0, rejected: 0, conflicts: 0, restored: 0, relabelled: 0 };
}

export function countFate(tally: Tally, fate: Fate): void {
  if (fate === 'added' || fate === 'restored' || fate === 'relabelled') tally.added++;
  if (fate === 'restored' || fate === 'relabelled') tally.restored++;
  if (fate === 'relabelled') tally.relabelled++;
  if (fate === 'duplicate' || fate === 'labelled' || fate === 'updated') tally.duplicates++;
  if (fate === 'updated') tally.updated = (tally.updated ?? 0) + 1;
  if (fate === 'labelled') tally.labelled++;
  if (fate === 'rejected' || fate === 'conflict') tally.rejected++;
  if (fate === 'conflict') tally.conflicts++;
}
