import { need, type Actor } from '@/lib/auth/actor';
import { enqueue, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { cancelImportJob, cancelSome } from '@/lib/jobs/imports/cancel';
import { resumeImport } from '@/lib/jobs/imports/import';
import { chunkedJobFor } from '@/lib/jobs/chunks';
import type { Import, ImportChange } from '@/lib/schemas';
import { stopCrawl } from '@/lib/store/crawls';
import { changeImport, withCurrentCategory } from '@/lib/store/imports';
import { emptyTally } from '@/lib/store/tally';
import { getImport } from './view';

/** Goes on from a preview. */
export async function confirmImport(db: Db, actor: Actor, id: string, { version }: ImportChange = {}): Promise<Import> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { record } = await changeImport(tx, actor.name, id, version);
    if (record.state !== 'preview') throw new UserError('conflict', 'This import is not waiting at a preview.');
    // Refuses now, rather than in the job, if its category has been merged or deleted.
    await withCurrentCategory(tx, record, []);
    await resumeImport(tx, id);
  });
  return getImport(db, actor, id);
}

/**
 * What has rendered stays. So do waiting pages, as failed, and rows that were not added, so that a retry can take
 * them up. A small import is cancelled here, and a job takes the further chunks for a large one.
 */
export async function cancelImport(db: Db, actor: Actor, id: string, { version }: ImportChange = {}): Promise<Import> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { record } = await changeImport(tx, actor.name, id, version);
    const wasCrawling = await stopCrawl(tx, id, `${actor.name} stopped it.`);
    const hasEnded =
      !wasCrawling &&
      !(record.kind === 'recapture' && record.state === 'added' && record.checksLinks) &&
      ['added', 'failed', 'cancelled'].includes(record.state) &&
      !(await tx.capture.findFirst({ where: { importId: id, outcome: null }, select: { id: true } }));
    if (hasEnded) return;
    const tally = record.state === 'preview' ? emptyTally() : undefined;
    await tx.import.updateMany({ where: { id }, data: { state: 'cancelling', resumeKey: null, message: null, tally } });
    if (!(await cancelSome(tx, id))) await enqueue(tx, cancelImportJob, [chunkedJobFor({ id })]);
  });
  return getImport(db, actor, id);
}
