import { descriptorKeys, MODEL_VERSION, whatIsLacking } from '@/lib/analyse';
import { METHOD_INFO, type Recipe } from '@/lib/analyse/types';
import { digest, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { ModelStatus } from '@/lib/schemas';
import { someExamples, unreadExamples } from './examples';
import { recipeOf } from './lookup';

export type ModelRecord = Omit<Rows.Model, 'bytes'>;

/** A model serves a recipe only while this is the same, so that vectors of different versions never meet. */
export function signatureOf(recipe: Recipe): string {
  const { k, tags, similarity } = recipe.paper;
  const options = METHOD_INFO[recipe.method].readsPaperOptions ? [k, tags, similarity] : [];
  return digest(JSON.stringify([MODEL_VERSION, recipe.method, options, descriptorKeys(recipe)]));
}

export function latestModel(tx: Tx, corpusId: string, recipe: Recipe): Promise<ModelRecord | null> {
  return tx.model.findFirst({
    where: { corpusId, signature: signatureOf(recipe) },
    orderBy: [{ labelRevision: 'desc' }, { partial: 'asc' }, { id: 'desc' }],
    omit: { bytes: true },
  });
}

export function isCurrent(model: ModelRecord, corpus: Rows.Corpus): boolean {
  return !model.partial && model.labelRevision >= corpus.labelRevision;
}

/** Whether a model has learned from the labels as they stood at a revision, or as they stand now if that is earlier. */
export function hasSeen(model: ModelRecord, corpus: Rows.Corpus, revision: number): boolean {
  return model.labelRevision >= Math.min(revision, corpus.labelRevision);
}

/** Why training on the present labels failed, if it did. */
export function trainingFailure(tx: Tx, corpus: Rows.Corpus, recipe: Recipe): Promise<Rows.TrainingFailure | null> {
  return tx.trainingFailure.findFirst({
    where: { corpusId: corpus.id, signature: signatureOf(recipe), labelRevision: { gte: corpus.labelRevision } },
  });
}

export async function lackOf(tx: Tx, corpusId: string, recipe: Recipe): Promise<string | null> {
  const lack = whatIsLacking(await someExamples(tx, corpusId, recipe), recipe);
  return lack && [lack, ...(await unreadExamples(tx, corpusId, recipe))].join(' ');
}

export async function refuseIfLacking(tx: Tx, corpus: Rows.Corpus, recipe: Recipe): Promise<void> {
  const lack = await lackOf(tx, corpus.id, recipe);
  if (lack) throw new UserError('conflict', `The corpus “${corpus.name}” cannot be learned from yet. ${lack}`);
}

export async function modelStatus(tx: Tx, corpus: Rows.Corpus): Promise<ModelStatus> {
  const recipe = recipeOf(corpus);
  const message = await lackOf(tx, corpus.id, recipe);
  if (message) return { state: 'lacking', message, latest: null };
  const model = await latestModel(tx, corpus.id, recipe);
  const current = model !== null && isCurrent(model, corpus);
  const failure = current ? null : await trainingFailure(tx, corpus, recipe);
  return {
    state: current ? 'current' : failure ? 'failed' : 'training',
    message: failure?.message ?? null,
    latest: model && {
      id: model.id,
      examples: model.examples,
      trainedAt: model.createdAt.toISOString(),
      warnings: model.warnings,
    },
  };
}
