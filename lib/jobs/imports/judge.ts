import { newId, type Rows, type Tx } from '@/lib/db';
import { nameKey } from '@/lib/formats/names';
import { triesMarkup } from '@/lib/render-request';
import type { ImportSettings } from '@/lib/schemas';
import { isSameVariant } from '@/lib/store/fingerprint';
import type { Fate } from '@/lib/store/tally';

/** A page as the rows before this one have left it. */
export interface KnownPage {
  id: string;
  url: string | null;
  site: string | null;
  category: string | null;
  byModel: boolean;
  deleted: boolean;
  /** The capture that says why the page has failed. */
  failureId: string | null;
  /** Of the newest password that its URL came with. */
  passwordId: string | null;
  captures: Pick<Rows.Capture, 'id' | 'fingerprint' | 'outcome' | 'importId' | 'rendered'>[];
}

/** What one row does. The preview counts these, and the import carries them out. */
export interface RowRuling {
  fate: Fate;
  pageId: string;
  reason?: string;
  isNewPage?: boolean;
  restores?: boolean;
  /** The page's label before this row. */
  oldLabel?: string | null;
  /** The label to give a page that was there before this row. */
  label?: string;
  /** The row gives the page its first URL, or another site. */
  renames?: boolean;
  newCaptureId?: string;
  /** The same capture from an earlier import, which failed or still waits, and which this one takes over. */
  adoptedId?: string;
  passwordId?: string;
}

/** By the rows' keys. A saved page is also found by its bytes, where either it or the row has no URL. */
export async function loadKnown(tx: Tx, corpusId: string, rows: Rows.ImportRow[]): Promise<Map<string, KnownPage>> {
  const known = await pagesByKey(
    tx,
    corpusId,
    rows.map(({ pageKey }) => pageKey!),
  );
  const saved = rows.filter(({ pageKey, source }) => source && !known.has(pageKey!));
  if (saved.length === 0) return known;
  const holders = await tx.$queryRaw<{ source: string; key: string }[]>`
    SELECT given.source, page.key FROM unnest(${saved.map(({ source }) => source)}::text[]) AS given (source),
      LATERAL (SELECT key FROM "Capture" AS capture JOIN "Page" AS page ON page.id = "pageId"
               WHERE capture.source = given.source AND "corpusId" = ${corpusId} ORDER BY page.url NULLS FIRST LIMIT 1) AS page`;
  const keys = new Map(holders.map(({ source, key }) => [source, key]));
  const twins = new Map([...(await pagesByKey(tx, corpusId, [...keys.values()])), ...known]);
  const given = new Set<KnownPage>();
  for (const { pageKey, source, url } of saved) {
    const twin = twins.get(keys.get(source!) ?? '');
    if (!twin || (url && (twin.url || given.has(twin)))) continue;
    known.set(pageKey!, twin);
    if (url) given.add(twin);
  }
  return known;
}

async function pagesByKey(tx: Tx, corpusId: string, keys: string[]): Promise<Map<string, KnownPage>> {
  const pages = await tx.$queryRaw<(KnownPage & { key: string })[]>`
    SELECT page.key, page.id, page.url, page.site, page."byModel", page."failureId", page."deletedAt" IS NOT NULL AS deleted,
      (SELECT name FROM "Category" WHERE id = page."categoryId") AS category,
      (SELECT max(request->>'passwordId') FROM "Capture" WHERE "pageId" = page.id) AS "passwordId",
      (SELECT coalesce(json_agg(capture), '[]')
       FROM (SELECT id, fingerprint, outcome, "importId", rendered FROM "Capture" WHERE "pageId" = page.id ORDER BY id) AS capture) AS captures
    FROM unnest(${keys}::text[]) AS given (key),
      -- The limit keeps this one look-up a row, whatever stale statistics say about the table.
      LATERAL (SELECT * FROM "Page" WHERE "corpusId" = ${corpusId} AND key = given.key LIMIT 1) AS page`;
  return new Map(pages.map((page) => [page.key, page]));
}

/** Also brings `known` up to date, for the rows after this one. */
export function judge(row: Rows.ImportRow, known: Map<string, KnownPage>, { render }: ImportSettings): RowRuling {
  const before = known.get(row.pageKey!);
  const page = before ?? {
    id: newId(),
    url: row.url,
    site: row.site,
    category: row.category,
    byModel: row.byModel,
    deleted: false,
    failureId: null,
    passwordId: null,
    captures: [],
  };
  known.set(row.pageKey!, page);

  // A guess never stands against a person's label, in the row or on the page.
  const isOwn = page.category !== null && !page.byModel;
  const differs = nameKey(row.category ?? '') !== nameKey(page.category ?? '') || (page.byModel && !row.byModel);
  const label = row.category !== null && differs && !(row.byModel && isOwn) ? row.category : undefined;
  if (label && isOwn && !page.deleted) {
    return {
      fate: 'conflict',
      pageId: page.id,
      reason: conflictReason(page.category, label),
    };
  }
  const restores = page.deleted;
  // A page's URL says much about it, so one that gains its first is read again.
  const gainsUrl = row.url !== null && page.url === null;
  const renames = gainsUrl || (row.site !== null && row.site !== page.site);
  const usable = page.captures.filter(
    ({ outcome, rendered }) => rendered || outcome !== 'ok' || triesMarkup({ render }),
  );
  const same = gainsUrl
    ? undefined
    : row.fingerprint
      ? sameCapture(row, { ...page, captures: usable })
      : page.captures.at(-1);
  const capture = same ?? {
    id: newId(),
    fingerprint: row.fingerprint!,
    outcome: null,
    importId: row.importId,
    rendered: true,
  };
  const bringsPassword = row.passwordId !== null && row.passwordId !== page.passwordId;
  const adopts =
    row.fingerprint !== null && capture.outcome !== 'ok' && (capture.importId !== row.importId || bringsPassword);
  const oldLabel = page.category;
  const restoredFate = label && oldLabel ? 'relabelled' : 'restored';
  if (!same) page.captures.push(capture);
  capture.importId = row.importId;
  Object.assign(page, {
    url: page.url ?? row.url,
    site: row.site ?? page.site,
    category: label ?? page.category,
    byModel: label ? row.byModel : page.byModel,
    deleted: false,
    passwordId: row.passwordId ?? page.passwordId,
  });
  return {
    fate: restores
      ? restoredFate
      : !same && !gainsUrl
        ? 'added'
        : renames
          ? 'updated'
          : label
            ? 'labelled'
            : 'duplicate',
    pageId: page.id,
    isNewPage: !before,
    restores,
    oldLabel,
    label,
    renames,
    newCaptureId: same ? undefined : capture.id,
    adoptedId: adopts ? capture.id : undefined,
    passwordId: page.passwordId ?? undefined,
  };
}

export function conflictReason(pageLabel: string | null, rowLabel: string): string {
  return `The page ${pageLabel === null ? 'has no label' : `is labelled “${pageLabel}”`}, and this row says “${rowLabel}”.`;
}

/**
 * A bare URL asks only that the page be there, so any capture of the same variant will do. If the
 * page has failed since its good capture, the row stands for the failed one, which is tried again.
 */
function sameCapture(
  row: Rows.ImportRow,
  { captures, failureId }: KnownPage,
): KnownPage['captures'][number] | undefined {
  const exact = captures.filter(({ fingerprint }) => fingerprint === row.fingerprint);
  const candidates =
    row.source || row.date ? exact : captures.filter(({ fingerprint }) => isSameVariant(fingerprint, row.fingerprint!));
  return (
    exact.find(({ id }) => id === failureId) ??
    candidates.find(({ outcome }) => outcome === 'ok') ??
    candidates.find(({ outcome }) => outcome === null) ??
    exact.at(-1)
  );
}
