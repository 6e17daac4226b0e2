import { need, type Actor } from '@/lib/auth/actor';
import type { Db } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { CSV_BOM, csvLine } from '@/lib/formats/export';
import { withoutCredentials } from '@/lib/formats/urls';
import { getGroups } from '../analyses/of-corpora';
import { findCorpus } from '../curation/lookup';
import { getEvaluation, listEvaluationItems } from '../evaluations/evaluations';
import { getImport, listRejections } from '../imports/view';
import { listAnswers } from '../predictions/batch';
import { pageOf, type ExportFormat, type GroupFilter, type Paged, type Paging } from '../shapes';

const ROWS_PER_READ = 1000;
const GROUPS_WAIT_SECS = 60;

type Cell = string | number | boolean | null;

/** Rows that are read as they are written, so that an export of any size takes little memory. */
export interface Sheet {
  /** For the file, without an ending. */
  name: string;
  columns: string[];
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>;
}

export async function* sheetText({ columns, rows }: Sheet, format: ExportFormat): AsyncGenerator<string> {
  if (format === 'csv') yield CSV_BOM + csvLine(columns);
  for await (const cells of rows) {
    yield format === 'csv'
      ? csvLine(cells)
      : `${JSON.stringify(Object.fromEntries(columns.map((name, index) => [name, cells[index]])))}\n`;
  }
}

/** In a form that imports again and then changes nothing: `captured` is not a column that an import reads. */
export async function exportPages(db: Db, actor: Actor, corpus: string): Promise<Sheet> {
  need(actor, 'viewer');
  const { id: corpusId, name } = await findCorpus(db, corpus);
  type Row = {
    id: string;
    url: string | null;
    name: string;
    category: string | null;
    site: string;
    title: string;
    status: string;
    date: Date | null;
  };
  const read = async ({ cursor = '', limit }: Paging): Promise<Paged<Row>> => {
    const rows = await db.$queryRaw<Row[]>`
      SELECT id, url, name, site, title, status, (SELECT name FROM "Category" WHERE id = "categoryId") AS category,
             (SELECT date FROM "Capture" WHERE id = "coverId") AS date
      FROM "Page" WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL AND id > ${cursor} ORDER BY id LIMIT ${limit + 1}`;
    return pageOf(rows, limit, ({ id }) => id);
  };
  return {
    name,
    columns: ['url', 'category', 'site', 'title', 'status', 'captured', 'savedAs'],
    rows: everyRow(read, (page) => [
      page.url && withoutCredentials(page.url),
      page.category,
      page.site,
      page.title,
      page.status,
      page.date?.toISOString() ?? null,
      page.url ? null : page.name,
    ]),
  };
}

/** The answers so far, in input order. */
export async function exportAnswers(db: Db, actor: Actor, importId: string): Promise<Sheet> {
  const read = (paging: Paging): ReturnType<typeof listAnswers> =>
    listAnswers(db, actor, importId, { ...paging, order: 'input' });
  await read({ limit: 1 });
  return {
    name: 'answers',
    columns: ['id', 'input', 'outcome', 'category', 'confidence', 'unsure', 'finalUrl', 'model', 'message'],
    rows: everyRow(read, (line) =>
      [
        line.id,
        line.input,
        line.outcome,
        line.category,
        line.confidence,
        line.unsure,
        line.finalUrl,
        line.model,
        line.message ?? line.unsureReason,
      ].map((cell) => cell ?? null),
    ),
  };
}

export async function exportRejections(db: Db, actor: Actor, importId: string): Promise<Sheet> {
  await getImport(db, actor, importId);
  const rows = everyRow(
    (paging) => listRejections(db, actor, importId, paging),
    ({ row, input, reason }) => [row, input, reason],
  );
  return { name: 'rejected rows', columns: ['row', 'input', 'reason'], rows };
}

export async function exportEvaluation(db: Db, actor: Actor, id: string, part: 'matrix' | 'pages'): Promise<Sheet> {
  const { report } = await getEvaluation(db, actor, id);
  if (!report) throw new UserError('conflict', 'This evaluation has no report.');
  if (part === 'pages') {
    const rows = everyRow(
      (paging) => listEvaluationItems(db, actor, id, paging),
      (item) => [item.name, item.title, item.truth, item.predicted, item.confidence],
    );
    return { name: 'held-out pages', columns: ['page', 'title', 'truth', 'predicted', 'confidence'], rows };
  }
  const scores = new Map(report.perLabel.map(({ label, precision, recall, f1 }) => [label, [precision, recall, f1]]));
  return {
    name: 'confusion matrix',
    columns: ['truth', ...report.labels.map((label) => `predicted ${label}`), 'precision', 'recall', 'f1'],
    rows: report.labels.map((label, index) => [
      label,
      ...report.matrix[index],
      ...(scores.get(label) ?? [null, null, null]),
    ]),
  };
}

/** All groups, or only the one that holds the page `containing`. */
export async function exportGroups(
  db: Db,
  actor: Actor,
  corpus: string,
  filter: GroupFilter & { containing?: string },
): Promise<Sheet> {
  const { result, message } = await getGroups(db, actor, corpus, filter, GROUPS_WAIT_SECS);
  if (!result)
    throw new UserError('unavailable', message ?? 'The groups are still being worked out.', { retryAfterSecs: 10 });
  return {
    name: 'template groups',
    columns: ['url', 'template', 'size', 'pattern'],
    rows: result.groups.flatMap(({ pages, size, urlPattern }, index) => {
      const wanted = !filter.containing || pages.some(({ id }) => id === filter.containing);
      return wanted ? pages.map(({ url }) => [url, index + 1, size, urlPattern]) : [];
    }),
  };
}

async function* everyRow<T>(
  read: (paging: Paging) => Promise<Paged<T>>,
  cells: (item: T) => Cell[],
): AsyncGenerator<Cell[]> {
  for (let cursor: string | undefined; ;) {
    const { items, next } = await read({ cursor, limit: ROWS_PER_READ });
    yield* items.map(cells);
    if (next === null || items.length === 0) return;
    cursor = next;
  }
}
