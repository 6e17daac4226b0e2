// Gives a page type to the stored captures that have none, or that have one from another model.
import {
  STORED_KEYS,
  explainPageType,
  isPaywalled,
  MARKUP_KEYS,
  PAGE_TYPE_MODEL_IDS,
  pageTypeOf,
  toPageType,
  type PageTypeVerdict,
} from '@/lib/analyse';
import { toJson, type Db, type Prisma, type Rows, type Tx } from '@/lib/db';
import { isUserError } from '@/lib/errors';
import { leadsToSignIn } from '@/lib/formats/sign-in';
import type { Descriptors, Modality } from '@/lib/analyse/types';
import type { Signal } from '@/lib/schemas';
import { withDescriptors } from '@/lib/store/descriptors';
import { refreshPages } from '@/lib/store/page-status';
import { pageTypeColumns } from '@/lib/store/page-types';
import { beginRevision } from '@/lib/store/revision';
import { loadSnapshot } from '@/lib/store/snapshots';

const CAPTURES_PER_STEP = 50;
const KEYS = { rendered: STORED_KEYS, markup: MARKUP_KEYS };

const OUTDATED = {
  outcome: 'ok',
  snapshot: { isNot: null },
  OR: [{ pageTypeModel: null }, { pageTypeModel: { notIn: Object.values(PAGE_TYPE_MODEL_IDS) } }],
} satisfies Prisma.CaptureWhereInput;

interface Typed {
  capture: Rows.Capture;
  verdict: PageTypeVerdict;
  paywalled: boolean;
  /** Null unless it is a rendered prediction's capture. */
  signals: Signal[] | null;
}

/** Single results come first, since they are few and on the front screen. Lists come last, since they may be long. */
export async function updatePageTypes(db: Db): Promise<void> {
  await updateCaptures(db, { pageId: null, importId: null }, null);
  for (const { id } of await db.corpus.findMany({ where: { deletedAt: null }, select: { id: true } }))
    await updatePageTypesOf(db, id);
  await updateCaptures(db, { pageId: null, importId: { not: null } }, null);
}

export function countOutdated(db: Db, corpusId: string): Promise<number> {
  return db.capture.count({ where: { ...OUTDATED, page: { corpusId } } });
}

/** `onProgress` is told how many captures are done. */
export function updatePageTypesOf(db: Db, corpusId: string, onProgress?: (done: number) => void): Promise<void> {
  return updateCaptures(db, { page: { corpusId, corpus: { deletedAt: null } } }, corpusId, onProgress);
}

/** Newest first, as screens list them. A capture that cannot be described is passed over. */
async function updateCaptures(
  db: Db,
  among: Prisma.CaptureWhereInput,
  corpusId: string | null,
  onProgress?: (done: number) => void,
): Promise<void> {
  for (let before: string | undefined, done = 0; ;) {
    const captures = await db.capture.findMany({
      where: { ...OUTDATED, ...among, id: { lt: before } },
      include: { prediction: { select: { id: true } } },
      orderBy: { id: 'desc' },
      take: CAPTURES_PER_STEP,
    });
    if (captures.length === 0) return;
    const typed: Typed[] = [];
    for (const modality of ['rendered', 'markup'] as const) {
      const own = captures.filter((capture) => modalityOf(capture) === modality);
      for (const { descriptors, prediction, ...capture } of await withDescriptors(db, own, KEYS[modality])) {
        const verdict = pageTypeOf(descriptors, modality);
        const signals = prediction && capture.rendered ? await signalsOf(db, capture.id, descriptors, verdict) : null;
        typed.push({ capture, verdict, paywalled: isPaywalled(descriptors), signals });
      }
    }
    await db.$transaction((tx) => store(tx, typed, corpusId)).catch(ignoreDeletedCorpus);
    before = captures.at(-1)!.id;
    done += captures.length;
    onProgress?.(done);
  }
}

/** A snapshot that has gone, or cannot be read, costs only the reasons. */
async function signalsOf(db: Db, id: string, descriptors: Descriptors, { label }: PageTypeVerdict): Promise<Signal[]> {
  const snapshot = await loadSnapshot(db, id).catch(() => null);
  return snapshot ? explainPageType(snapshot, descriptors, label) : [];
}

async function store(tx: Tx, typed: Typed[], corpusId: string | null): Promise<void> {
  const revision = corpusId ? await beginRevision(tx, corpusId) : null;
  for (const { signals, ...found } of typed) {
    const { id, pageId } = found.capture;
    // A result that has become a page meanwhile is left for its corpus's turn, which updates the page too.
    const { count } = await tx.capture.updateMany({
      where: { id, pageId, outcome: 'ok' },
      data: columnsOf(found),
    });
    if (count > 0 && signals)
      await tx.prediction.updateMany({ where: { id }, data: { pageTypeSignals: toJson(signals) } });
  }
  if (revision !== null)
    await refreshPages(
      tx,
      typed.map(({ capture }) => capture.pageId!),
      revision,
    );
}

function modalityOf({ rendered }: Rows.Capture): Modality {
  return rendered ? 'rendered' : 'markup';
}

/** Two notes are found anew with the page type, and one on the markup makes any page type unsure. */
function columnsOf({ capture, verdict, paywalled }: Omit<Typed, 'signals'>): Prisma.CaptureUpdateManyMutationInput {
  const notes = capture.notes.filter((note) => note !== 'redirected-to-login' && note !== 'paywalled');
  if (paywalled) notes.push('paywalled');
  if (!capture.source && leadsToSignIn({ ...capture, pageType: verdict.label })) notes.push('redirected-to-login');
  const pageType = { ...toPageType(verdict), ...(notes.includes('built-by-script') && { unsure: true }) };
  return { ...pageTypeColumns(pageType, PAGE_TYPE_MODEL_IDS[modalityOf(capture)]), notes };
}

function ignoreDeletedCorpus(error: unknown): void {
  if (!isUserError(error) || error.kind !== 'not-found') throw error;
}
