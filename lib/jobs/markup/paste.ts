// A single page's markup: as its answer, or as an early one to show while it renders.
import { METHOD_INFO } from '@/lib/analyse/types';
import type { MarkupResult } from '@/lib/classify/markup';
import { wantsRender } from '@/lib/classify/routing';
import { FARM, toJson, type Rows } from '@/lib/db';
import { RenderRequest } from '@/lib/render-request';
import { Question } from '@/lib/schemas';
import type { OpenCapture } from '@/lib/store/end-capture';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { storeEndings } from '@/lib/store/markup-answers';
import { isCurrent, latestModel } from '@/lib/store/models';
import { forgetMarkup, setStage } from '@/lib/store/render-queue';
import { scheduleMarkupTraining } from '@/lib/store/training';
import { awaitModel, mustWait, WAITS_FOR_MODEL } from '../await-model';
import type { JobContext, Postponement } from '../define';
import { answererFor, type Answerer } from './answerer';
import { PageReader } from './one-page';

/** Ends the capture, unless it is for the browser after all. */
export async function answerPaste(
  context: JobContext,
  capture: OpenCapture,
): Promise<'ended' | 'render' | Postponement> {
  const { db } = context;
  const { corpusId, options } = capture.prediction!;
  const { method, map, keep, labelRevision, markupModelId } = Question.parse(options);
  const corpus = corpusId && (await findCorpus(db, corpusId));
  let modelId = markupModelId;
  if (corpus && !modelId) {
    if (!METHOD_INFO[recipeOf(corpus, method).method].readsMarkup) return 'render';
    const model = await awaitModel(db, corpus, {
      method,
      way: 'markup',
      labelRevision,
      owner: capture.importId ?? FARM,
    });
    if (mustWait(model)) return setStage(db, capture.id, 'queued', WAITS_FOR_MODEL).then(() => model);
    modelId = model.id;
  }
  const answerer = await answererFor(db, context.classifyMarkup, { corpusId, modelId, map });
  const result = await resultOf(context, answerer, capture);
  if (RenderRequest.parse(capture.request).render === 'auto' && wantsRender(result, !capture.source)) {
    await forgetMarkup(db, [capture.id]);
    return 'render';
  }
  await storeEndings(db, capture.importId, [
    { capture, ending: answerer.endingOf(result), keepsSource: keep !== 'none' },
  ]);
  return 'ended';
}

/** It waits for no training. Until the corpus has a model for markup, it gives the page type alone. */
export async function answerEarly(context: JobContext, capture: OpenCapture): Promise<void> {
  const { db } = context;
  const { id, corpusId, options } = capture.prediction!;
  const { method, map } = Question.parse(options);
  const modelId = corpusId && (await readyModel(context, await findCorpus(db, corpusId), method));
  const hasCategory = !corpusId || modelId !== undefined;
  const answerer = await answererFor(
    db,
    context.classifyMarkup,
    hasCategory ? { corpusId, modelId, map } : { corpusId: null },
  );
  const ending = answerer.endingOf(await resultOf(context, answerer, capture));
  if (!ending.answer || ending.notes.includes('built-by-script')) return;
  const early = toJson({ ...ending, answer: hasCategory ? ending.answer : null });
  await db.prediction.updateMany({ where: { id }, data: { early } });
}

async function readyModel(
  { db }: JobContext,
  corpus: Rows.Corpus,
  method: Question['method'],
): Promise<string | undefined> {
  const recipe = recipeOf(corpus, method, 'markup');
  if (!METHOD_INFO[recipe.method].readsMarkup) return undefined;
  const model = await latestModel(db, corpus.id, recipe);
  if (!model || !isCurrent(model, corpus)) await scheduleMarkupTraining(db, corpus.id);
  return model?.id;
}

async function resultOf(context: JobContext, { classify }: Answerer, capture: OpenCapture): Promise<MarkupResult> {
  const reader = new PageReader(context, classify);
  try {
    return await (
      await reader.read(capture)
    ).result;
  } finally {
    await reader.close();
  }
}
