import { METHOD_INFO, NONE, type Modality } from '@/lib/analyse/types';
import type { Actor } from '@/lib/auth/actor';
import { unpacked, type PackedModel } from '@/lib/answer/packed-model';
import { encodeModelFile } from '@/lib/answer/model-file';
import { enqueue, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { ANALYSES } from '@/lib/jobs/analyses/define';
import { awaitModel, mustWait } from '@/lib/jobs/await-model';
import { recipeOf } from '@/lib/store/lookup';
import { servingModel } from '@/lib/store/serving';
import { readUntil } from './waiting';
import { corpusSeenBy } from './visibility';

/** The corpus's models as one file. Those that lack a label are trained first, and it waits so long for them. */
export async function exportModel(
  db: Db,
  actor: Actor,
  corpusRef: string,
  waitSecs: number,
): Promise<{ name: string; text: string }> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  const { method } = recipeOf(corpus);
  const modalities: Modality[] = METHOD_INFO[method].readsMarkup ? ['rendered', 'markup'] : ['rendered'];
  const queued = new Set<Modality>();

  async function idOf(modality: Modality): Promise<string | null> {
    const model = await awaitModel(db, corpus, {
      modality,
      labelRevision: corpus.labelRevision,
      patient: true,
      owner: ANALYSES,
    });
    if (!mustWait(model)) return model.id;
    if (!queued.has(modality)) await enqueue(db, model.after!.kind, [model.after!.job]);
    queued.add(modality);
    return null;
  }

  const ids = await readUntil(
    () => Promise.all(modalities.map(idOf)),
    (found) => found.every(Boolean),
    waitSecs,
  );
  if (!ids.every(Boolean))
    throw new UserError('unavailable', `The model of “${corpus.name}” is still being trained. Ask again soon.`, {
      retryAfterSecs: 1,
    });
  const [rendered, markup] = await Promise.all(ids.map(async (id) => withOwnNames((await servingModel(db, id)).own!)));
  return { name: corpus.name, text: encodeModelFile({ corpus: corpus.name, method, rendered, markup }) };
}

/** A category that has no pages is none of the model's. */
function withOwnNames(packed: PackedModel): PackedModel {
  const { labels } = unpacked(packed).model;
  return {
    ...packed,
    names: Object.fromEntries(labels.flatMap((label) => (label === NONE ? [] : [[label, packed.names[label]]]))),
  };
}
