// The JSON columns that no API schema describes. What an earlier release stored must go on parsing.
import { z } from 'zod';
import { Count, Id, OutcomeName } from './common';
import { Content } from './content';
import { AnswerOptions, NewBatch } from './imports';
import { Answer, Signal } from './predictions';

export const Question = AnswerOptions.extend({
  similar: NewBatch.shape.similar,
  by: NewBatch.shape.by,
  /** This and the next are the models that answer a whole list. */
  modelId: Id.optional(),
  markupModelId: Id.optional(),
  early: z.boolean().optional(),
  /** The revision of the corpus's labels when the page was submitted. */
  labelRevision: Count.optional(),
  /** The `id` column of a list's table. */
  externalId: z.string().optional(),
});
export type Question = z.infer<typeof Question>;

/** The part of an answer that never changes. The rest is read from its question and its capture. */
export const FrozenAnswer = Answer.omit({
  map: true,
  pageType: true,
  pageTypeSignals: true,
  notes: true,
  probabilities: true,
}).extend({
  rendered: z.boolean().default(true),
  noneOfThese: z.boolean().default(false),
  content: Content.optional(),
});
export type FrozenAnswer = z.infer<typeof FrozenAnswer>;

/** A search for similar pages has neighbours and no category. */
export const StoredAnswer = z.union([FrozenAnswer, z.strictObject({ neighbours: Answer.shape.neighbours })]);
export type StoredAnswer = z.infer<typeof StoredAnswer>;

/** How a capture ends. It is also kept on an import's row until that is added, and as an early answer. */
export const Ending = z.object({
  outcome: OutcomeName,
  message: z.string().nullable(),
  finalUrl: z.string().nullable(),
  httpStatus: Count.nullable(),
  title: z.string().nullable(),
  notes: Answer.shape.notes,
  pageType: Answer.shape.pageType,
  answer: StoredAnswer.nullable(),
});
export type Ending = z.infer<typeof Ending>;

export const StoredSignals = z.array(Signal).nullable();

/** What a capture keeps of a saved page, beside its bytes. */
export const StoredReplay = z.object({
  format: z.enum(['html', 'mhtml']),
  contentType: z.string(),
  replayUrl: z.string(),
  archiveId: Id,
});
export type StoredReplay = z.infer<typeof StoredReplay>;

/** Milliseconds for each stage of a render, and `total`. */
export const Timings = z.record(z.string(), z.number());

/** A value in the queue that names one row. */
export const ById = z.object({ id: Id });
export type ById = z.infer<typeof ById>;
