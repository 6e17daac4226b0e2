// Guesses are made when someone asks for them, so a corpus that nobody looks at costs nothing.
import { enqueue, type Db, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { ANALYSES } from '@/lib/jobs/analyses/define';
import { guesses } from '@/lib/jobs/analyses/guesses';
import { heldOut } from '@/lib/jobs/analyses/held-out';
import { QUICK_TO_TRAIN } from '@/lib/jobs/await-model';
import type { Analysed, Predicted } from '@/lib/schemas';
import { tagsByLabel } from '@/lib/store/categories';
import { recipeOf } from '@/lib/store/lookup';
import { hasSeen, lackOf, latestModel, refuseIfLacking, signatureOf, trainingFailure } from '@/lib/store/models';
import { TRAINING, urgentTraining } from '@/lib/store/training';
import { ask } from '../analyses/ask';
import { readUntil } from '../waiting';

/** `model` is null where none can be had. They are ready once they follow the labels that `corpus` was read with. */
export type Guessing = Analysed<{ model: string | null }>;

/** A model that is slow to train waits for labelling to pause, unless the caller is `urgent`. */
export async function askForGuesses(db: Db, corpus: Rows.Corpus, waitSecs: number, urgent = false): Promise<Guessing> {
  const [corpusId, recipe] = [corpus.id, recipeOf(corpus)];
  const none = { status: 'ready', message: null, result: { model: null } } as const;
  if (await lackOf(db, corpusId, recipe)) {
    if (await db.model.findFirst({ where: { corpusId }, select: { id: true } }))
      await db.guess.deleteMany({ where: { page: { corpusId } } });
    return none;
  }
  let hasQueued = false;
  async function look(): Promise<Guessing> {
    const model = await latestModel(db, corpusId, recipe);
    const isCurrent = model !== null && hasSeen(model, corpus, corpus.labelRevision);
    const failure = isCurrent ? null : await trainingFailure(db, corpus, recipe);
    if (failure)
      return { status: 'failed', message: `The model could not be trained. ${failure.message}`, result: null };
    const isAwaited = !isCurrent && (urgent || (model?.examples ?? 0) <= QUICK_TO_TRAIN);
    if (isAwaited && !hasQueued) await enqueue(db, TRAINING, [urgentTraining(corpus, recipe, ANALYSES)]);
    hasQueued ||= isAwaited;
    if (!model) return { status: 'pending', message: null, result: null };
    const result = { model: model.id };
    const question = { corpusId, modelId: model.id };
    const { status, message } = await ask(
      db,
      guesses,
      question,
      { revision: corpus.revision, waitSecs: 0 },
      () => null,
    );
    if (status === 'failed') return { status, message, result: null };
    // An earlier model's guesses stand until these replace them.
    if (status === 'pending' && !(await db.guess.findFirst({ where: { page: { corpusId } } })))
      return { status, message, result: null };
    return { status: isCurrent && status === 'ready' ? 'ready' : 'stale', message: null, result };
  }
  return readUntil(look, ({ status }) => status === 'ready' || status === 'failed', waitSecs);
}

/** For what is handed on or acted on, and so must not be out of date. Returns their model's id. */
export async function needGuesses(db: Db, corpus: Rows.Corpus, waitSecs: number): Promise<string> {
  await refuseIfLacking(db, corpus, recipeOf(corpus));
  return finished(await askForGuesses(db, corpus, waitSecs, true)).model!;
}

/** By page id. It also brings the other pages' guesses up to date. */
export async function predictionsForLabelled(
  db: Db,
  corpus: Rows.Corpus,
  waitSecs: number,
): Promise<Map<string, Predicted>> {
  await needGuesses(db, corpus, waitSecs);
  const question = { corpusId: corpus.id, signature: signatureOf(recipeOf(corpus)) };
  const answers = finished(
    await ask(db, heldOut, question, { revision: corpus.labelRevision, waitSecs }, (all) => all),
  );
  const tags = await tagsByLabel(db, corpus.id);
  return new Map(
    answers.flatMap(({ page, label, ...rest }) =>
      tags.has(label) ? [[page, { category: tags.get(label)!, ...rest }]] : [],
    ),
  );
}

function finished<Result>({ status, message, result }: Analysed<Result>): Result {
  if (status === 'ready') return result!;
  if (status === 'failed') throw new UserError('conflict', message!);
  throw new UserError('unavailable', 'The guesses are still being worked out. Try again soon.', { retryAfterSecs: 1 });
}
