import { DEFAULT_KEYS, STORED_KEYS } from '@/lib/analyse';
import { enqueue, FARM, type Db, type Tx } from '@/lib/db';
import { ById } from '@/lib/schemas';
import { scheduleTraining } from '@/lib/store/training';
import { defineJob, defineTask, type Job } from './define';
import { deleteCorpusJob } from './delete-corpus';
import { describeOutdated } from './describe-outdated';
import { cancelImportJob } from './imports/cancel';
import { prune } from './prune';
import { updatePageTypes } from './update-page-types';

const EVERY_SECS = 3600;

/** Pruning comes first, so that no fault in describing can keep it from running. */
const tidying = defineTask({
  name: 'upkeep',
  thread: 'background',
  async run(db) {
    await prune(db);
    await enqueue(db, deleteCorpusJob, await deleteCorpusJob.unfinished(db));
    await enqueue(db, cancelImportJob, await cancelImportJob.unfinished(db));
    await updatePageTypes(db);
    await updateDescriptors(db);
  },
});

/**
 * Removes what nothing needs any more, and brings stored page types and descriptors up to this version's.
 * It queues its own next run.
 */
export const maintenanceJob: Job<ById> = defineJob({
  name: 'upkeep',
  payload: ById,
  pool: 'slow',
  async run({ db, call }) {
    await call(tidying, null);
    await scheduleMaintenance(db, EVERY_SECS);
  },
  fail: (db) => scheduleMaintenance(db, EVERY_SECS),
  // Every worker of the farm queues it as it starts.
  unfinished: async () => [],
});

export function scheduleMaintenance(tx: Tx, delaySecs: number): Promise<void> {
  return enqueue(tx, maintenanceJob, [
    { payload: { id: FARM }, owner: FARM, key: 'upkeep', lane: 'upkeep', delaySecs },
  ]);
}

async function updateDescriptors(db: Db): Promise<void> {
  for (const { id } of await db.corpus.findMany({ where: { deletedAt: null }, select: { id: true } })) {
    await describeOutdated(db, id, STORED_KEYS);
    await scheduleTraining(db, id, 0);
  }
  await db.descriptor.deleteMany({
    where: { OR: DEFAULT_KEYS.map(({ kind, version }) => ({ kind, version: { lt: version } })) },
  });
}
