import { descriptorKeys, MODEL_VERSION, whatIsLacking } from '@/lib/analyse';
import type { Recipe } from '@/lib/analyse/types';
import { digest, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { recipeOf } from '../curation/lookup';
import type { ModelStatus } from '../shapes';
import { someExamples } from './examples';

export type ModelRecord = Omit<Rows.Model, 'bytes'>;

/** A model serves a recipe only while this is the same, so that vectors of different versions never meet. */
export function signatureOf(recipe: Recipe): string {
  const { k, tags, similarity } = recipe.paper;
  const options = recipe.method === 'paper' ? [k, tags, similarity] : [];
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

export async function lackOf(tx: Tx, corpusId: string, recipe: Recipe): Promise<string | null> {
  return whatIsLacking(await someExamples(tx, corpusId), recipe);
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
  return {
    state: model && isCurrent(model, corpus) ? 'current' : 'training',
    message: null,
    latest: model && {
      id: model.id,
      examples: model.examples,
      trainedAt: model.createdAt.toISOString(),
      warnings: model.warnings,
    },
  };
}
