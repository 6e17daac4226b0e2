import { digest, enqueue, fromJson, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { SEGMENT_VERSION } from '@/lib/segment/types';
import type { Analysed } from '../shapes';
import { readUntil } from '../waiting';
import { ANALYSES, SLOW_KINDS, type Analyses, type Kind } from './kinds';

/** Raise it when an answer's shape changes, so that cached ones are not read. */
const ANSWERS_VERSION = 1;
const ASK_AGAIN_AFTER_FAILURE_MS = 5000;

export interface Asking {
  /** The answer must have seen this revision of its corpus. */
  revision?: number;
  waitSecs: number;
}

/** Gives the stored answer to a question, and has a worker make one where it is missing or out of date. */
export async function ask<K extends Kind, Result>(
  db: Db,
  kind: K,
  question: Analyses[K]['question'],
  { revision = 0, waitSecs }: Asking,
  fillIn: (answer: Analyses[K]['answer']) => Result | Promise<Result>,
): Promise<Analysed<Result>> {
  const id = digest(JSON.stringify([ANSWERS_VERSION, SEGMENT_VERSION, kind, question]));
  const read = (): Promise<State | null> => db.analysis.findUnique({ where: { id }, omit: { answer: true } });
  const isReady = (state: State | null): boolean => (state?.answerAt ?? -1) >= revision;

  if (needsAsking(await read(), revision)) {
    await db.$transaction(async (tx) => {
      const asked = { askedAt: revision, message: null, updatedAt: new Date() };
      await tx.analysis.upsert({
        where: { id },
        create: { id, kind, question: toJson(question), ...asked },
        update: asked,
        select: { id: true },
      });
      await queueAnalysis(tx, id, kind);
    });
  }
  await readUntil(read, (state) => isReady(state) || Boolean(state?.message), waitSecs);

  const row = await db.analysis.findUnique({ where: { id } });
  if (row?.message) return { status: 'failed', message: row.message, result: null };
  if (!row || row.answerAt === null) return { status: 'pending', message: null, result: null };
  const result = await fillIn(fromJson<Analyses[K]['answer']>(row.answer));
  return { status: isReady(row) ? 'ready' : 'stale', message: null, result };
}

type State = Omit<Rows.Analysis, 'answer'>;

function needsAsking(state: State | null, revision: number): boolean {
  if (!state || state.askedAt < revision) return true;
  return state.message !== null && Date.now() - state.updatedAt.getTime() > ASK_AGAIN_AFTER_FAILURE_MS;
}

/** Slow questions of one kind share a lane, so that a stream of labels does not fill every slot with them. */
function queueAnalysis(tx: Tx, id: string, kind: Kind): Promise<void> {
  const job = { payload: { id }, owner: ANALYSES, key: id };
  return SLOW_KINDS.includes(kind)
    ? enqueue(tx, 'slow-analysis', [{ ...job, lane: kind }])
    : enqueue(tx, 'quick-analysis', [job]);
}
