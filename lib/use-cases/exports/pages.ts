import type { Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { pageOf, type Page, type Paged, type PageSelection, type Paging, type Predicted } from '@/lib/schemas';
import { loadPages, pagesMatching } from '@/lib/store/page-view';
import { savedNamesOf } from '@/lib/store/saved-names';
import { predictionsForLabelled } from '../guesses/ask';
import { everyRow, type Last, type Sheet } from './sheet';
import { corpusSeenBy } from '../visibility';

const PREDICTED_COLUMNS = ['predicted', 'predictedConfidence', 'predictedUnsure', 'predictedNoneOfThese'];

/** Importing this file again must change nothing. So its date column is called `captured`, a name that imports ignore. */
export async function exportPages(
  db: Db,
  actor: Actor,
  corpusRef: string,
  { predictions, wait = 0, ...filter }: PageSelection & { predictions?: boolean; wait?: number } = {},
): Promise<Sheet> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  const { id: corpusId, name } = corpus;
  const heldOut = predictions ? await predictionsForLabelled(db, corpus, wait) : undefined;
  const savedNames = await savedNamesOf(db, corpusId);
  const read = async ({ cursor = '', limit }: Paging): Promise<Paged<Page & { captured?: Date | null }>> => {
    const where = { ...pagesMatching(corpusId, filter), id: { gt: cursor } };
    const pages = await loadPages(db, { where, orderBy: { id: 'asc' }, take: limit + 1 });
    const covers = await db.capture.findMany({
      where: { id: { in: pages.flatMap(({ cover }) => cover ?? []) } },
      select: { pageId: true, date: true },
    });
    const dates = new Map(covers.map(({ pageId, date }) => [pageId, date]));
    const items = pages.map((page) => ({ ...page, captured: dates.get(page.id) }));
    return pageOf(items, limit, ({ id }) => id);
  };
  return {
    name,
    columns: ['url', 'category', 'site', 'title', 'status', 'captured', 'savedAs', 'failure'],
    withFindings: true,
    lastColumns: ['labelledBy', ...(heldOut ? PREDICTED_COLUMNS : [])],
    rows: everyRow(read, ({ pageType, notes, ...page }) => ({
      cells: [
        page.url,
        page.category?.name ?? null,
        page.site,
        page.title,
        page.status,
        page.captured?.toISOString() ?? null,
        savedNames.get(page.id) ?? null,
        page.failure?.outcome ?? null,
      ],
      findings: { pageType, notes },
      last: lastOf(page.labelledBy, heldOut && (heldOut.get(page.id) ?? page.predicted)),
    })),
  };
}

/** `guess` is undefined where none was asked for. */
function lastOf(labelledBy: Page['labelledBy'], guess: Predicted | null | undefined): Last {
  if (guess === undefined) return { values: { labelledBy }, cells: [labelledBy] };
  const predicted = guess && { ...guess, category: guess.category.name };
  const { category = null, confidence = null, unsure = null, noneOfThese = null } = predicted ?? {};
  return { values: { labelledBy, predicted }, cells: [labelledBy, category, confidence, unsure, noneOfThese] };
}
