import { chooseTrainingSet, descriptorKeys, encodeModel, trainModel } from '@/lib/analyse';
import type { Recipe } from '@/lib/analyse/types';
import { now, newId, storable, toBytes, toJson, type Db, type Rows } from '@/lib/db';
import { categoriesOf, toTag } from '@/lib/store/categories';
import { withDescriptors } from '@/lib/store/descriptors';
import { listExamples, unreadExamples } from '@/lib/store/examples';
import { recipeOf } from '@/lib/store/lookup';
import { hasSeen, lackOf, latestModel, signatureOf, type ModelRecord } from '@/lib/store/models';
import { isKeptCurrent, TRAINING, type Training } from '@/lib/store/training';
import { QUICK_TO_TRAIN } from './await-model';
import { defineJob, defineTask } from './define';

const KEPT_MODELS = 3;

const training = defineTask({ name: 'train', thread: 'background', run: trainIfDue });

export const trainJob = defineJob({
  ...TRAINING,
  run: ({ call }, payload) => call(training, payload),
  isWanted: async (db, { id }) => (await liveCorpus(db, id)) !== null,
  async fail(db, { id: corpusId, method, modality }, message) {
    const corpus = await liveCorpus(db, corpusId);
    if (!corpus) return;
    const key = { corpusId, signature: signatureOf(recipeOf(corpus, method, modality)) };
    const update = { labelRevision: corpus.labelRevision, message: storable(message), at: now() };
    await db.trainingFailure.upsert({ where: { corpusId_signature: key }, create: { ...key, ...update }, update });
  },
  // Maintenance queues a training for every corpus.
  unfinished: async () => [],
});

async function trainIfDue(
  db: Db,
  { id, method, modality, labelRevision = Infinity, whole = true }: Training,
): Promise<void> {
  const corpus = await liveCorpus(db, id);
  if (!corpus) return;
  const recipe = recipeOf(corpus, method, modality);
  const latest = await latestModel(db, id, recipe);
  if (latest && hasSeen(latest, corpus, labelRevision) && !(whole && latest.partial)) return;
  if (await lackOf(db, id, recipe)) return;
  // Only the corpus's own method is trained again in whole afterwards, by maintenance.
  await train(db, corpus, recipe, whole || !isKeptCurrent(corpus, recipe) ? Infinity : QUICK_TO_TRAIN);
}

function liveCorpus(db: Db, id: string): Promise<Rows.Corpus | null> {
  return db.corpus.findUnique({ where: { id, deletedAt: null } });
}

/** `corpus` was read before the examples, so the model never claims a revision that it has not seen. */
async function train(db: Db, corpus: Rows.Corpus, recipe: Recipe, describeAtMost: number): Promise<void> {
  const chosen = chooseTrainingSet(await listExamples(db, corpus.id, recipe), recipe);
  const examples = await withDescriptors(db, chosen, descriptorKeys(recipe), describeAtMost);
  const categories = (await categoriesOf(db, corpus.id)).map(toTag);
  const model = trainModel(examples, recipe, (label) => categories.find(({ id }) => id === label)?.name ?? label);
  const record = await db.model.create({
    data: {
      id: newId(),
      corpusId: corpus.id,
      method: recipe.method,
      markup: recipe.modality === 'markup',
      signature: signatureOf(recipe),
      labelRevision: corpus.labelRevision,
      partial: describeAtMost < Infinity && examples.length < chosen.length,
      examples: examples.length,
      categories: toJson(categories),
      warnings: [...(await unreadExamples(db, corpus.id, recipe)), ...model.warnings],
      bytes: toBytes(encodeModel(model)),
    },
    omit: { bytes: true },
  });
  await db.trainingFailure.deleteMany({ where: { corpusId: corpus.id, signature: record.signature } });
  await dropOldModels(db, record);
}

/** A list keeps its model for as long as the list is kept, since any of its rows may be tried again. */
async function dropOldModels(db: Db, { corpusId, method, markup }: ModelRecord): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Model"
    WHERE id IN (
      SELECT id FROM "Model" WHERE "corpusId" = ${corpusId} AND method = ${method} AND markup = ${markup}
      ORDER BY id DESC OFFSET ${KEPT_MODELS}
    ) AND NOT EXISTS (SELECT FROM "Import" WHERE "Model".id IN ("modelId", "markupModelId"))`;
}
