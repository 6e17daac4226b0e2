import { z } from 'zod';
import type { Db, JobKind } from '@/lib/db';
import { ById, Id } from '@/lib/schemas';
import type { Postponement, ThreadName } from '../define';

/** The owner of every analysis's job. */
export const ANALYSES = 'analyses';

/** Where an analysis runs, by what it reads. */
export const SCOPES = {
  capture: { name: 'quick-analysis', payload: ById, pool: 'quick', thread: 'page' },
  index: { name: 'index-analysis', payload: ById, pool: 'quick', thread: 'index' },
  guesses: { name: 'guess', payload: ById, pool: 'training', thread: 'guess' },
  corpus: { name: 'slow-analysis', payload: ById, pool: 'slow', thread: 'background' },
} satisfies Record<string, JobKind<ById> & { thread: ThreadName }>;

/** A question that a worker answers for a screen or a command. Answers are cached, and name pages by id. */
export interface Analysis<Question = unknown, Answer = unknown> {
  kind: string;
  /** Raise it when the answer changes, so that cached ones are not read. */
  version: number | string;
  scope: keyof typeof SCOPES;
  question: z.ZodType<Question>;
  answer: z.ZodType<Answer>;
  /** It reads other pages of the capture's site, so a change to the corpus outdates its answer. */
  readsSite?: boolean;
  /** It works on a capture that was not rendered too. */
  readsMarkup?: boolean;
  /** Puts the analysis off until what it needs is there. */
  waitFor?(db: Db, question: Question): Promise<Postponement | void>;
  compute(db: Db, question: Question): Promise<NoInfer<Answer>>;
}

export function defineAnalysis<Question, Answer>(analysis: Analysis<Question, Answer>): Analysis<Question, Answer> {
  return analysis;
}

export const OfCapture = z.object({ captureId: Id });
export const OfCorpus = z.object({ corpusId: Id });
