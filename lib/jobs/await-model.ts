import type { Recipe } from '@/lib/analyse/types';
import { now, enqueue, FARM, type Db, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { recipeOf } from '@/lib/store/lookup';
import { hasSeen, latestModel, refuseIfLacking, trainingFailure, type ModelRecord } from '@/lib/store/models';
import { isKeptCurrent, TRAINING, urgentTraining } from '@/lib/store/training';
import type { Postponement } from './define';

/** Training on this many examples takes about a second, which is worth waiting for. */
export const QUICK_TO_TRAIN = 300;
/** Only a fallback: the end of the training wakes the job that waits for it. */
const LOOK_AGAIN_SECS = 30;
/** After this long, a question may ask for another try at a training that failed. */
const BELIEVE_FAILURE_MS = 60_000;

export const WAITS_FOR_MODEL = 'It waits for the corpus’s model, which is being trained.';

export interface ModelWanted {
  method?: Recipe['method'];
  modality?: Recipe['modality'];
  /** The model should have seen the labels of this revision. */
  labelRevision?: number;
  /** Wait for those labels even where the corpus is large. */
  patient?: boolean;
  /** The owner of the job that waits. */
  owner: string;
}

/**
 * The model to answer with, or else how to wait for one. Nothing is trained here, so one question
 * never holds up another. A large corpus answers with its last model while the next is trained.
 */
export async function awaitModel(
  db: Db,
  corpus: Rows.Corpus,
  wanted: ModelWanted,
): Promise<ModelRecord | Postponement> {
  const { method, modality, labelRevision = 0, patient = false, owner } = wanted;
  const recipe = recipeOf(corpus, method, modality);
  const latest = await latestModel(db, corpus.id, recipe);
  if (latest && hasSeen(latest, corpus, labelRevision) && !(patient && latest.partial)) return latest;

  await refuseIfLacking(db, corpus, recipe);
  const failure = await trainingFailure(db, corpus, recipe);
  if (failure && now().getTime() - failure.at.getTime() < BELIEVE_FAILURE_MS) {
    if (latest && !patient) return latest;
    throw new UserError(
      'conflict',
      `The ${recipe.method} model of “${corpus.name}” could not be trained. ${failure.message}`,
    );
  }
  const job = urgentTraining(corpus, recipe, owner);
  if (!latest || patient || !(latest.partial || latest.examples > QUICK_TO_TRAIN))
    return {
      delaySecs: LOOK_AGAIN_SECS,
      after: { kind: TRAINING, job: { ...job, payload: { ...job.payload, whole: patient } } },
    };
  if (!isKeptCurrent(corpus, recipe)) await enqueue(db, TRAINING, [urgentTraining(corpus, recipe, FARM)]);
  return latest;
}

export function mustWait(result: ModelRecord | Postponement): result is Postponement {
  return 'delaySecs' in result;
}
