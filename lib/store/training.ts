import { z } from 'zod';
import { MODALITIES, type Recipe } from '@/lib/analyse/types';
import { enqueue, FARM, type JobKind, type NewJob, type Rows, type Tx } from '@/lib/db';
import { ById, Count, Method } from '@/lib/schemas';
import { recipeOf } from './lookup';

const MARKUP_DELAY_SECS = 5;

const Training = ById.extend({
  /** The default is the corpus's own. */
  method: Method.optional(),
  modality: z.enum(MODALITIES).optional(),
  /** A model that has seen this revision will do. The default is the latest. */
  labelRevision: Count.optional(),
  /** False allows a partial model, where describing all examples again would keep someone waiting. */
  whole: z.boolean().optional(),
});
export type Training = z.infer<typeof Training>;

export const TRAINING: JobKind<Training> = { name: 'train', payload: Training, pool: 'training' };

/** Trains the corpus's own method after a delay. Each call starts the delay again. */
export function scheduleTraining(tx: Tx, corpusId: string, delaySecs: number): Promise<void> {
  const key = `train:${corpusId}`;
  return enqueue(tx, TRAINING, [{ payload: { id: corpusId }, owner: FARM, key, lane: key, delaySecs }]);
}

/** A model for markup is trained only where one is asked for. This waits, so as not to slow the render that asked. */
export function scheduleMarkupTraining(tx: Tx, corpusId: string): Promise<void> {
  const key = `train:${corpusId}:markup`;
  const payload = { id: corpusId, method: 'full', modality: 'markup' } as const;
  return enqueue(tx, TRAINING, [{ payload, owner: FARM, key, lane: key, delaySecs: MARKUP_DELAY_SECS }]);
}

/** A training that `owner` waits for. It has a key of its own, so that further labels cannot put it off. */
export function urgentTraining(corpus: Rows.Corpus, recipe: Recipe, owner: string): NewJob<Training> & { key: string } {
  const { method, modality } = recipe;
  const kind = isKeptCurrent(corpus, recipe) ? '' : `:${modality ?? method}`;
  const lane = `train:${corpus.id}${kind}`;
  const payload = { id: corpus.id, method, modality, labelRevision: corpus.labelRevision };
  return { payload, owner, key: `${lane}:${owner}`, lane, urgent: true };
}

/** Whether every change of labels has this model trained again. */
export function isKeptCurrent(corpus: Rows.Corpus, { method, modality }: Recipe): boolean {
  return method === corpus.method && (modality === 'markup') === (recipeOf(corpus).modality === 'markup');
}
