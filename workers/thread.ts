// What a worker runs off its event loop, so that heartbeats and browsers are never kept waiting.
import { runAnalysis } from '@/lib/corpus/analyses/run';
import { storeRender, type GoodRender } from '@/lib/corpus/captures/store';
import { runEvaluation } from '@/lib/corpus/evaluations/run';
import { runUpkeep } from '@/lib/corpus/farm/upkeep';
import { runImport } from '@/lib/corpus/imports/run';
import { indexesOf } from '@/lib/corpus/models/neighbours';
import { servingStarter } from '@/lib/corpus/models/serving';
import { retrain } from '@/lib/corpus/models/train';
import { connect } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import { sitemapFetch, type Guard } from './network';

const db = connect();

const calls = {
  storeRender: (id: string, render: GoodRender) => storeRender(db, id, render),
  analyse: (id: string) => runAnalysis(db, id),
  import: (id: string, guard: Guard) => runImport(db, id, sitemapFetch(guard)),
  evaluate: (id: string, progress: Float32Array) => runEvaluation(db, id, (share) => (progress[0] = share)),
  train: (id: string) => retrain(db, id),
  upkeep: () => runUpkeep(db),
  async load(indexes: boolean) {
    servingStarter();
    if (indexes) await indexesOf(db, null);
  },
};

export type Calls = typeof calls;

export interface Call {
  name: keyof Calls;
  values: unknown[];
}

/** A UserError comes back as its message, since an error loses its class between threads. */
export default async function run({ name, values }: Call): Promise<string | null> {
  try {
    await (calls[name] as (...values: unknown[]) => Promise<void>)(...values);
    return null;
  } catch (error) {
    if (isUserError(error)) return error.message;
    throw error;
  }
}
