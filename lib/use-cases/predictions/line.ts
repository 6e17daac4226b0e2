// The flat fields that a single answer and a list's line have in common.
import type { Rows } from '@/lib/db';
import { StoredAnswer, type AnswerLine, type FlatAnswer, type FrozenAnswer } from '@/lib/schemas';
import { outcomeOf } from '@/lib/store/outcomes';
import { toTypeAndNotes, type TypeAndNotesRow } from '@/lib/store/page-types';

export type LineRow = Pick<Rows.Capture, 'name' | 'outcome' | 'message' | 'finalUrl'> & TypeAndNotesRow;

export function toAnswerLine(capture: LineRow, answer: unknown): AnswerLine {
  const { name, outcome, message, finalUrl } = capture;
  const line = { input: name, outcome: outcome ? outcomeOf(outcome) : ('waiting' as const) };
  const stored = StoredAnswer.nullable().parse(answer);
  if (!stored) return { ...line, message: message ?? '' };
  const verdict = 'category' in stored ? { ...toVerdict(stored), content: stored.content } : { rendered: true };
  return { ...line, finalUrl: finalUrl ?? '', ...verdict, neighbours: stored.neighbours, ...toTypeAndNotes(capture) };
}

export function toVerdict(answer: FrozenAnswer): Omit<FlatAnswer, 'pageType' | 'notes'> {
  const { model, category, confidence, unsure, unsureReason, noneOfThese, ranking, rendered } = answer;
  const probabilities = Object.fromEntries(ranking.map((entry) => [entry.category, entry.probability]));
  return { model, category, confidence, unsure, unsureReason, probabilities, noneOfThese, rendered };
}
