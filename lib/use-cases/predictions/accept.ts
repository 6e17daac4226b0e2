import { need, type Actor } from '@/lib/auth/actor';
import { newId, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { SENT_AS_TEXT } from '@/lib/formats/names';
import { siteOf } from '@/lib/formats/urls';
import { RenderRequest } from '@/lib/render-request';
import type { Acceptance, PageDetail } from '@/lib/schemas';
import { chosenCategory } from '@/lib/store/categories';
import { markDeleted, relabel } from '@/lib/store/edits';
import { isLive } from '@/lib/store/fingerprint';
import { historyOf, labelConflict, refuseStalePages } from '@/lib/store/history';
import { findCorpus, found } from '@/lib/store/lookup';
import { pageKeyOf, refreshPages } from '@/lib/store/page-status';
import { queueCaptures } from '@/lib/store/render-queue';
import { beginRevision, examplesChanged } from '@/lib/store/revision';
import { getPage } from '../pages';

type Kept = Rows.Capture & { snapshot: object | null };

/** Makes a predicted page an example of the category that a person names, whether or not the model agreed. */
export async function acceptPrediction(db: Db, actor: Actor, id: string, input: Acceptance): Promise<PageDetail> {
  need(actor, 'curator');
  const prediction = found(await db.prediction.findUnique({ where: { id } }), 'result');
  const corpusRef = input.corpus ?? prediction.corpusId;
  if (!corpusRef) throw new UserError('invalid', 'This result has no corpus, so name the one to add the page to.');
  const { id: corpusId } = await findCorpus(db, corpusRef);

  const pageId = await db.$transaction(async (tx) => {
    const edit = { actor: actor.name, corpusId, revision: await beginRevision(tx, corpusId) };
    const capture = await keptCapture(tx, id, corpusId);
    const key = pageKeyOf(capture);
    const known = await tx.page.findUnique({ where: { corpusId_key: { corpusId, key } }, include: { category: true } });
    const category = await chosenCategory(tx, edit, input);
    if (known) await refuseUnseenChange(tx, known, category, input);
    const { url, name } = capture;
    // Every page that was sent as text has the same name.
    const own = url ?? (name === SENT_AS_TEXT ? `${name} ${key.slice(0, 8)}` : name);
    const naming = { name: own, site: url ? siteOf(url) : own };
    const page =
      known ??
      (await tx.page.create({ data: { id: newId(), corpusId, key, url, ...naming, revision: edit.revision } }));
    await attach(tx, capture, page.id);
    await markDeleted(tx, edit, [page.id], false);
    await relabel(tx, edit, [page.id], category);
    await refreshPages(tx, [page.id], edit.revision);
    await examplesChanged(tx, corpusId);
    return page.id;
  });
  return getPage(db, actor, pageId);
}

/** Refuses to undo what someone did to the corpus's copy of the page, unless the caller has seen it. */
async function refuseUnseenChange(
  tx: Tx,
  known: Rows.Page & { category: Rows.Category | null },
  category: Rows.Category | null,
  { version, deleted }: Acceptance,
): Promise<void> {
  const { id, corpusId, labelVersion, deletedAt } = known;
  // Agreeing with the label that the page has undoes nothing.
  if (!deletedAt && known.categoryId === category?.id) return;
  if (typeof version === 'number') return refuseStalePages(tx, corpusId, [{ id, version, deleted }]);
  if (version === null) await refuseStalePages(tx, corpusId, [{ id, version: labelVersion, deleted: false }]);
  if (!known.category || known.byModel || deletedAt) return;
  if (version === null) throw await labelConflict(tx, id, 0);
  const [last] = await historyOf(tx, { pageId: id, action: 'label' }, 1);
  const label = `labelled “${known.category.name}”${last ? ` by ${last.actor}` : ''}`;
  throw new UserError(
    'conflict',
    `The corpus already has this page, ${label}. To change the label, send the page’s version.`,
  );
}

/** A list keeps no snapshot of markup, so such a page is read once more. */
async function attach(tx: Tx, capture: Kept, pageId: string): Promise<void> {
  const { id, url, name, source, request } = capture;
  if (!capture.snapshot) {
    const again = { id: newId(), pageId, url, name, source, importId: null };
    return queueCaptures(
      tx,
      [{ ...again, request: { ...RenderRequest.parse(request), noPictures: false } }],
      'short-list',
    );
  }
  const { count } = await tx.capture.updateMany({ where: { id }, data: { pageId } });
  if (count === 0) throw new UserError('not-found', 'Someone has just cleared this result. Classify the page again.');
}

async function keptCapture(tx: Tx, id: string, corpusId: string): Promise<Kept> {
  const include = { page: { include: { corpus: true } }, snapshot: { select: { captureId: true } } };
  const capture = found(await tx.capture.findUnique({ where: { id }, include }), 'result');
  const canBeFetched = capture.outcome === 'ok' && !capture.rendered && isLive(capture);
  if (!capture.snapshot && !canBeFetched)
    throw new UserError(
      'conflict',
      'This result has no stored capture, so it cannot be added to a corpus. Classify the page again by itself, or import it.',
    );
  if (capture.page && capture.page.corpusId !== corpusId) {
    throw new UserError(
      'conflict',
      `This result was already added to “${capture.page.corpus.name}”. Classify the page again to add it to another corpus.`,
    );
  }
  return capture;
}
