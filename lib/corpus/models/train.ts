import { chooseTrainingSet, descriptorKeys, encodeModel, trainModel } from '@/lib/analyse';
import type { Method, Recipe } from '@/lib/analyse/types';
import { newId, toBytes, toJson, type Db, type Rows } from '@/lib/db';
import { categoriesOf, toTag } from '../curation/categories';
import { recipeOf } from '../curation/lookup';
import { withDescriptors } from './descriptors';
import { listExamples } from './examples';
import { isCurrent, lackOf, latestModel, refuseIfLacking, signatureOf, type ModelRecord } from './status';

const KEPT_MODELS = 3;

/** The debounced job: trains the corpus's own method, if its labels have changed and are enough. */
export async function retrain(db: Db, corpusId: string): Promise<void> {
  const corpus = await db.corpus.findUnique({ where: { id: corpusId } });
  if (corpus && !(await lackOf(db, corpusId, recipeOf(corpus)))) await currentModel(db, corpus);
}

/** A model that has seen every label, trained now if need be. */
export async function currentModel(db: Db, corpus: Rows.Corpus, method?: Method): Promise<ModelRecord> {
  const recipe = recipeOf(corpus, method);
  const latest = await latestModel(db, corpus.id, recipe);
  return latest && isCurrent(latest, corpus) ? latest : train(db, corpus, recipe);
}

/** `corpus` was read before the examples, so the model never claims a revision that it has not seen. */
export async function train(
  db: Db,
  corpus: Rows.Corpus,
  recipe: Recipe,
  describeAtMost?: number,
): Promise<ModelRecord> {
  await refuseIfLacking(db, corpus, recipe);
  const chosen = chooseTrainingSet(await listExamples(db, corpus.id), recipe);
  const examples = await withDescriptors(db, chosen, descriptorKeys(recipe), describeAtMost);
  const categories = (await categoriesOf(db, corpus.id)).map(toTag);
  const model = trainModel(examples, recipe, (label) => categories.find(({ id }) => id === label)?.name ?? label);
  const record = await db.model.create({
    data: {
      id: newId(),
      corpusId: corpus.id,
      method: recipe.method,
      signature: signatureOf(recipe),
      labelRevision: corpus.labelRevision,
      partial: examples.length < chosen.length,
      examples: examples.length,
      categories: toJson(categories),
      warnings: model.warnings,
      bytes: toBytes(encodeModel(model)),
    },
    omit: { bytes: true },
  });
  await dropOldModels(db, record);
  return record;
}

/** A batch keeps its model for as long as it has inputs to answer. */
async function dropOldModels(db: Db, { corpusId, method }: ModelRecord): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Model"
    WHERE id IN (
      SELECT id FROM "Model" WHERE "corpusId" = ${corpusId} AND method = ${method} ORDER BY id DESC OFFSET ${KEPT_MODELS}
    ) AND NOT EXISTS (
      SELECT FROM "Import" AS batch WHERE batch."modelId" = "Model".id AND (batch.state = 'adding' OR EXISTS (
        SELECT FROM "Capture" WHERE "importId" = batch.id AND status IN ('queued', 'rendering', 'comparing'))))`;
}
