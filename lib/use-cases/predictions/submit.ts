import { may, need, type Actor } from '@/lib/auth/actor';
import { needRoom, newId, storable, toJson, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { parsePageUrl, withoutCredentials } from '@/lib/formats/urls';
import { choicesIn } from '@/lib/render-request';
import { AnswerOptions, type NewPrediction } from '@/lib/schemas';
import { storeAccess } from '@/lib/store/access';
import { queueCaptures } from '@/lib/store/render-queue';
import { checkUploads } from '@/lib/store/sources';
import { checkQuestion } from './question';

/** Queues one page ahead of all bulk work, and returns the prediction's id. */
export async function submitPrediction(db: Db, actor: Actor, input: NewPrediction): Promise<string> {
  need(actor, 'viewer');
  const { url: given, upload, corpus: corpusRef } = input;
  const question = AnswerOptions.parse(input);
  if (given === undefined && !upload) throw new UserError('invalid', 'Give a URL, or upload a saved page.');
  const url = given === undefined ? null : parsePageUrl(given);
  const corpus = await checkQuestion(db, corpusRef, question);
  needRoom();
  if (upload) await checkUploads(db, [upload]);

  const id = newId();
  const source = upload?.source ?? null;
  const name = storable(upload?.name ?? withoutCredentials(url!));
  const options = toJson({ ...question, labelRevision: corpus?.labelRevision });
  await db.$transaction(async (tx) => {
    const accessId = input.access && url && !source ? await storeAccess(tx, input.access, url) : undefined;
    const savedAccess = may(actor, 'curator');
    const request = { ...choicesIn(input), noPictures: question.keep === 'none', accessId, savedAccess };
    await queueCaptures(tx, [{ id, url, source, name, request, importId: null }], 'pasted');
    await tx.prediction.createMany({ data: { id, corpusId: corpus?.id, options } });
  });
  return id;
}
