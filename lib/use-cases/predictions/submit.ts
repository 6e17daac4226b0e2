import { may, need, type Actor } from '@/lib/auth/actor';
import { needRoom, newId, storable, toJson, type Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { SENT_AS_TEXT } from '@/lib/formats/names';
import { parsePageUrl, withoutCredentials } from '@/lib/formats/urls';
import { choicesIn, triesMarkup } from '@/lib/render-request';
import { AnswerOptions, type NewPrediction } from '@/lib/schemas';
import { storeAccess } from '@/lib/store/access';
import { queueCaptures } from '@/lib/store/render-queue';
import { checkUploads, sourceStore } from '@/lib/store/sources';
import { UrlPasswords } from '@/lib/store/url-passwords';
import { checkQuestion } from './question';
import { corpusSeenBy } from '../visibility';

const AS_TEXT = { format: 'html', contentType: 'text/html; charset=utf-8' } as const;
const NO_ADDRESS = 'https://saved.invalid/';

/** Queues one page ahead of all bulk work, and returns the prediction's id. */
export async function submitPrediction(db: Db, actor: Actor, input: NewPrediction): Promise<string> {
  need(actor, 'viewer');
  const { url: given, upload, html, early, corpus: corpusRef } = input;
  const question = AnswerOptions.parse(input);
  if (given === undefined && !upload && html === undefined)
    throw new UserError('invalid', 'Give a URL or HTML, or upload a saved page.');
  if (upload && html !== undefined) throw new UserError('invalid', 'Give “html” or “upload”, but not both.');
  if (html?.trim() === '') throw new UserError('invalid', 'The HTML is empty.');
  const typed = given === undefined ? null : parsePageUrl(given);
  const url = typed && withoutCredentials(typed);
  if (corpusRef !== undefined) await corpusSeenBy(db, actor, corpusRef);
  const corpus = await checkQuestion(db, corpusRef, question);
  needRoom();
  if (upload) await checkUploads(db, [upload]);

  const id = newId();
  const source = html ? await sourceStore(db).put(Buffer.from(html)) : (upload?.source ?? null);
  const name = storable(upload?.name ?? url ?? SENT_AS_TEXT);
  // It arrived as text, so whatever encoding it declares no longer holds.
  const replay = html ? { ...AS_TEXT, replayUrl: url ?? NO_ADDRESS, archiveId: id } : null;
  const options = toJson({ ...question, early, labelRevision: corpus?.labelRevision });
  await db.$transaction(async (tx) => {
    const accessId = input.access && url && !source ? await storeAccess(tx, input.access, url) : undefined;
    const passwordId = typed ? (await new UrlPasswords(tx).takeFrom(typed)).passwordId : undefined;
    const render = triesMarkup(question) ? question.render : undefined;
    const savedAccess = may(actor, 'curator');
    const request = {
      ...choicesIn(input),
      noPictures: question.keep === 'none',
      accessId,
      passwordId,
      savedAccess,
      render,
    };
    await queueCaptures(tx, [{ id, url, source, replay, name, request, importId: null }], 'pasted');
    const viewerId = may(actor, 'curator') ? null : actor.userId;
    await tx.prediction.createMany({ data: { id, corpusId: corpus?.id, options, viewerId } });
  });
  return id;
}
