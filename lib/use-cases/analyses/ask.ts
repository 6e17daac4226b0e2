import { now, digest, enqueue, toJson, type Db, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { ANALYSES, SCOPES, type Analysis } from '@/lib/jobs/analyses/define';
import type { Analysed } from '@/lib/schemas';
import { readUntil } from '../waiting';

const ASK_AGAIN_AFTER_FAILURE_MS = 5000;

export type Asked<Answer> = Promise<Analysed<Answer>>;

export interface AskOptions {
  /** The answer must have seen this revision of its corpus. */
  revision?: number;
  waitSecs: number;
}

/** Gives the stored answer to a question, and has a worker make one where it is missing or out of date. */
export async function ask<Question, Answer, Result>(
  db: Db,
  analysis: Analysis<Question, Answer>,
  question: NoInfer<Question>,
  { revision = 0, waitSecs }: AskOptions,
  fillIn: (answer: Answer) => Result | Promise<Result>,
): Promise<Analysed<Result>> {
  const { kind, scope } = analysis;
  const id = idOf(analysis, question);
  const read = (): Promise<State | null> => db.analysis.findUnique({ where: { id }, omit: { answer: true } });
  const isReady = (state: State | null): boolean => (state?.answerAt ?? -1) >= revision;

  if (needsAsking(await read(), revision)) {
    await db.$transaction(async (tx) => {
      const asked = { askedAt: revision, message: null, updatedAt: now() };
      await tx.analysis.upsert({
        where: { id },
        create: { id, kind, question: toJson(question), ...asked },
        update: asked,
        select: { id: true },
      });
      // Slow questions of one kind share a lane, so that a stream of labels does not fill every slot with them.
      const lane = scope === 'corpus' || scope === 'guesses' ? kind : undefined;
      await enqueue(tx, SCOPES[scope], [{ payload: { id }, owner: ANALYSES, key: id, lane }]);
    });
  }
  await readUntil(read, (state) => isReady(state) || Boolean(state?.message), waitSecs);

  const row = await db.analysis.findUnique({ where: { id } });
  if (row?.message) return { status: 'failed', message: row.message, result: null };
  if (!row || row.answerAt === null) return { status: 'pending', message: null, result: null };
  const result = await fillIn(analysis.answer.parse(row.answer));
  return { status: isReady(row) ? 'ready' : 'stale', message: null, result };
}

/** For what is handed on or acted on, and so must never come of an answer that is out of date. */
export function readyResult<Result>({ status, message, result }: Analysed<Result>): Result {
  if (status === 'ready') return result!;
  throw new UserError('unavailable', message ?? 'The report is still being worked out.', { retryAfterSecs: 10 });
}

/** The stored answer to a question, however old it is. It asks nothing of a worker. */
export async function lastAnswer<Question, Answer>(
  db: Db,
  analysis: Analysis<Question, Answer>,
  question: NoInfer<Question>,
): Promise<Answer | null> {
  const row = await db.analysis.findUnique({ where: { id: idOf(analysis, question) } });
  return row && row.answerAt !== null ? analysis.answer.parse(row.answer) : null;
}

function idOf({ kind, version }: Pick<Analysis, 'kind' | 'version'>, question: unknown): string {
  return digest(JSON.stringify([kind, version, question]));
}

type State = Omit<Rows.Analysis, 'answer'>;

function needsAsking(state: State | null, revision: number): boolean {
  if (!state || state.askedAt < revision) return true;
  return state.message !== null && now().getTime() - state.updatedAt.getTime() > ASK_AGAIN_AFTER_FAILURE_MS;
}
