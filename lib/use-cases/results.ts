import { need, type Actor } from '@/lib/auth/actor';
import { now, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { counted } from '@/lib/quantities';
import { deleteResults } from '@/lib/jobs/prune';
import type { ResultsChoice, ResultsClearing, StoredResults } from '@/lib/schemas';
import { measureResults } from '@/lib/store/results';

export function getStoredResults(db: Db, actor: Actor, choice: ResultsChoice): Promise<StoredResults> {
  need(actor, 'viewer');
  return measureResults(db, cutOffOf(choice));
}

/** They are everybody's, and cannot be brought back. */
export async function clearResults(
  db: Db,
  actor: Actor,
  { digest, ...choice }: ResultsClearing,
): Promise<{ results: number }> {
  need(actor, 'owner');
  const before = cutOffOf(choice);
  const now = await measureResults(db, before);
  if (now.digest !== digest)
    throw new UserError(
      'conflict',
      `The results have changed since you looked, and this would now delete ${counted(now.results, 'result')}. Nothing was deleted.`,
    );
  return { results: await deleteResults(db, before) };
}

/** Never in the future, or results that end while others are being deleted would go unseen. */
function cutOffOf({ before }: ResultsChoice): Date {
  return new Date(Math.min(now().getTime(), before ? Date.parse(before) : Infinity));
}
