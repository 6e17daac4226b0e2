import { fromJson, storable, toJson, type Db } from '@/lib/db';
import * as ofCaptures from './answer-captures';
import * as ofCorpora from './answer-corpora';
import type { Answerer, Kind } from './kinds';

const ANSWERERS: { [K in Kind]: Answerer<K> } = { ...ofCaptures, ...ofCorpora };

export async function runAnalysis(db: Db, id: string): Promise<void> {
  const row = await db.analysis.findUnique({ where: { id }, omit: { answer: true } });
  if (!row || (row.answerAt ?? -1) >= row.askedAt) return;
  const answer = await ANSWERERS[row.kind as Kind](db, fromJson<never>(row.question));
  await db.analysis.updateMany({
    where: { id, OR: [{ answerAt: null }, { answerAt: { lt: row.askedAt } }] },
    data: { answer: toJson(answer), answerAt: row.askedAt, message: null, updatedAt: new Date() },
  });
}

export async function failAnalysis(db: Db, id: string, message: string): Promise<void> {
  await db.analysis.updateMany({ where: { id }, data: { message: storable(message), updatedAt: new Date() } });
}
