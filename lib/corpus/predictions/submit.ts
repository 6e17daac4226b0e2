import { need, type Actor } from '@/lib/auth/actor';
import { newId, storable, toJson, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { parsePageUrl, withoutCredentials } from '@/lib/formats/urls';
import { renderNow } from '../captures/jobs';
import { checkUploads } from '../captures/sources';
import { fingerprintOf } from '../captures/view';
import type { NewPrediction } from '../shapes';
import { checkQuestion } from './question';

/** Queues one page ahead of all bulk work, and returns the prediction's id. */
export async function submitPrediction(db: Db, actor: Actor, input: NewPrediction): Promise<string> {
  need(actor, 'viewer');
  const { url: given, upload, corpus: corpusRef, ...question } = input;
  if (given === undefined && !upload) throw new UserError('invalid', 'Give a URL, or upload a saved page.');
  const url = given === undefined ? null : parsePageUrl(given);
  const corpus = await checkQuestion(db, corpusRef, question);
  if (upload) await checkUploads(db, [upload]);

  const id = newId();
  const source = upload?.source ?? null;
  const name = storable(upload?.name ?? withoutCredentials(url!));
  await db.$transaction(async (tx) => {
    await tx.capture.createMany({ data: { id, url, source, name, fingerprint: fingerprintOf(source, null) } });
    await tx.prediction.createMany({ data: { id, corpusId: corpus?.id, options: toJson(question) } });
    await renderNow(tx, [{ id, importId: null }]);
  });
  return id;
}
