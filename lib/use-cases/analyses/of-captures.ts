import { need, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import type { Analysis } from '@/lib/jobs/analyses/define';
import { comparison, typical } from '@/lib/jobs/analyses/of-captures';
import { deviceOf } from '@/lib/render-request';
import type { Comparison, Histograms, PageTypeName } from '@/lib/schemas';
import { found } from '@/lib/store/lookup';
import { ask, type Asked } from './ask';
import { capturesSeenBy } from '../visibility';

const asItIs = <T>(answer: T): T => answer;

export async function analyseCapture<Question extends { captureId: string }, Answer>(
  db: Db,
  actor: Actor,
  analysis: Analysis<Question, Answer>,
  question: NoInfer<Question>,
  waitSecs: number,
): Asked<Answer> {
  const revision = await checkCapture(db, actor, question.captureId, analysis.readsMarkup);
  return ask(db, analysis, question, { revision: analysis.readsSite ? revision : 0, waitSecs }, asItIs);
}

/** The mean histograms of a page type, on the default grid. */
export async function getTypicalHistograms(
  db: Db,
  actor: Actor,
  name: PageTypeName,
  waitSecs: number,
): Asked<Histograms> {
  need(actor, 'viewer');
  return ask(db, typical, { name }, { waitSecs }, asItIs);
}

export async function getComparison(
  db: Db,
  actor: Actor,
  captureId: string,
  beforeId: string,
  waitSecs: number,
): Asked<Comparison> {
  await checkCapture(db, actor, captureId);
  await checkCapture(db, actor, beforeId);
  const both = await db.capture.findMany({ where: { id: { in: [captureId, beforeId] } }, select: { request: true } });
  if (new Set(both.map(({ request }) => deviceOf(request))).size > 1)
    throw new UserError(
      'invalid',
      'One of these captures is for the desktop and one for a phone, so they cannot be compared.',
    );
  const corpus = await db.corpus.findFirst({
    where: { pages: { some: { captures: { some: { id: captureId } } } } },
    select: { ignore: true },
  });
  return ask(db, comparison, { captureId, beforeId, ignore: corpus?.ignore ?? [] }, { waitSecs }, asItIs);
}

/** Returns the revision of the capture's corpus, on which its site's other pages depend. */
export async function checkCapture(db: Db, actor: Actor, id: string, readsMarkup = false): Promise<number> {
  need(actor, 'viewer');
  const select = {
    rendered: true,
    snapshot: { select: { captureId: true } },
    page: { select: { corpus: { select: { revision: true } } } },
  };
  const { rendered, snapshot, page } = found(
    await db.capture.findFirst({ where: { id, ...capturesSeenBy(actor) }, select }),
    'capture',
  );
  if (!rendered && !(readsMarkup && snapshot))
    throw new UserError('conflict', 'Only the markup of this page was read. Render it for this.');
  if (!snapshot)
    throw new UserError('conflict', 'This capture has no snapshot: it failed, is still waiting, or was not kept.');
  return page?.corpus.revision ?? 0;
}
