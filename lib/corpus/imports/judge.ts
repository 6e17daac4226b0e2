import { newId, type Rows, type Tx } from '@/lib/db';
import { nameKey } from '@/lib/formats/names';
import { FAILURES } from '@/lib/snapshot';
import type { Fate } from './tally';

/** A page as the rows before this one have left it. */
export interface KnownPage {
  id: string;
  category: string | null;
  deleted: boolean;
  captures: Pick<Rows.Capture, 'id' | 'fingerprint' | 'status' | 'importId'>[];
}

/** What one row does. The preview counts these, and the import carries them out. */
export interface Ruling {
  fate: Fate;
  pageId: string;
  reason?: string;
  isNewPage?: boolean;
  restores?: boolean;
  /** The label to give a page that was there before this row. */
  label?: string;
  newCaptureId?: string;
  /** The same capture from an earlier import, which failed or still waits, and which this one takes over. */
  adoptedId?: string;
}

export async function loadKnown(tx: Tx, corpusId: string, rows: Rows.ImportRow[]): Promise<Map<string, KnownPage>> {
  const pages = await tx.$queryRaw<(KnownPage & { key: string })[]>`
    SELECT page.key, page.id, page."deletedAt" IS NOT NULL AS deleted,
      (SELECT name FROM "Category" WHERE id = page."categoryId") AS category,
      (SELECT coalesce(json_agg(capture), '[]')
       FROM (SELECT id, fingerprint, status, "importId" FROM "Capture" WHERE "pageId" = page.id) AS capture) AS captures
    FROM unnest(${rows.map(({ pageKey }) => pageKey)}::text[]) AS given (key),
      -- The limit keeps this one look-up a row, whatever stale statistics say about the table.
      LATERAL (SELECT * FROM "Page" WHERE "corpusId" = ${corpusId} AND key = given.key LIMIT 1) AS page`;
  return new Map(pages.map((page) => [page.key, page]));
}

/** Also brings `known` up to date, for the rows after this one. */
export function judge(row: Rows.ImportRow, known: Map<string, KnownPage>): Ruling {
  const before = known.get(row.pageKey!);
  const page = before ?? { id: newId(), category: row.category, deleted: false, captures: [] };
  known.set(row.pageKey!, page);

  const label =
    row.category !== null && nameKey(row.category) !== nameKey(page.category ?? '') ? row.category : undefined;
  if (label && page.category && !page.deleted) {
    return {
      fate: 'conflict',
      pageId: page.id,
      reason: `The page is labelled “${page.category}”, and this row says “${label}”.`,
    };
  }
  const restores = page.deleted;
  const same = sameCapture(row, page);
  const capture = same ?? { id: newId(), fingerprint: row.fingerprint!, status: 'queued', importId: row.importId };
  const adopts = capture.status !== 'ok' && capture.importId !== row.importId;
  if (!same) page.captures.push(capture);
  capture.importId = row.importId;
  Object.assign(page, { category: label ?? page.category, deleted: false });
  return {
    fate: !same || restores ? 'added' : label ? 'labelled' : 'duplicate',
    pageId: page.id,
    isNewPage: !before,
    restores,
    label,
    newCaptureId: same ? undefined : capture.id,
    adoptedId: adopts ? capture.id : undefined,
  };
}

/** A bare URL asks only that the page be there, so any capture that has not failed will do. */
function sameCapture(row: Rows.ImportRow, { captures }: KnownPage): KnownPage['captures'][number] | undefined {
  const exact = captures.filter(({ fingerprint }) => fingerprint === row.fingerprint);
  const candidates = row.source || row.date ? exact : captures;
  return (
    candidates.find(({ status }) => status === 'ok') ??
    candidates.find(({ status }) => !(status in FAILURES)) ??
    exact[0]
  );
}
