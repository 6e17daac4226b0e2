import { descriptorKeys, evaluate } from '@/lib/analyse';
import type { EvaluationOptions, HeldOut } from '@/lib/analyse/types';
import { chunks, fromJson, jsonText, storable, toJson, type Db, type Tx } from '@/lib/db';
import { colourAt } from '../colours';
import { categoriesOf } from '../curation/categories';
import { withDescriptors } from '../models/descriptors';
import { listExamples } from '../models/examples';
import type { Report } from '../shapes';

const UNFINISHED = { state: { in: ['queued', 'running'] } };
const ITEMS_PER_INSERT = 2000;

/** Labels are frozen as names, so that the report still reads correctly after categories change. */
export async function runEvaluation(db: Db, id: string, onProgress: (share: number) => void): Promise<void> {
  const { count } = await db.evaluation.updateMany({ where: { id, ...UNFINISHED }, data: { state: 'running' } });
  if (count === 0) return;
  const { corpusId, ...stored } = await db.evaluation.findUniqueOrThrow({ where: { id } });
  const options = fromJson<EvaluationOptions>(stored.options);

  const infos = await listExamples(db, corpusId);
  const categories = await categoriesOf(db, corpusId);
  const names = new Map(categories.map((category) => [category.id, category.name]));
  const labelled = infos.flatMap((info) => (names.has(info.label) ? { ...info, label: names.get(info.label)! } : []));
  const { report, heldOut } = evaluate(
    await withDescriptors(db, labelled, descriptorKeys(options)),
    options,
    onProgress,
  );

  const colourOf = (label: string, index: number): string =>
    (options.target === 'category' && categories.find(({ name }) => name === label)?.colour) || colourAt(index);
  const failed = await db.page.count({
    where: { corpusId, status: 'failed', deletedAt: null, categoryId: { not: null } },
  });
  const frozen: Report = { ...report, failed, colours: report.labels.map(colourOf) };
  await db.$transaction(async (tx) => {
    const data = { state: 'done', progress: 1, report: toJson(frozen) };
    if ((await tx.evaluation.updateMany({ where: { id, ...UNFINISHED }, data })).count === 0) return;
    for (const items of chunks(heldOut, ITEMS_PER_INSERT)) await insertItems(tx, id, items);
  });
}

export async function reportProgress(db: Db, id: string, progress: number): Promise<void> {
  await db.evaluation.updateMany({ where: { id, state: 'running' }, data: { progress } });
}

export async function failEvaluation(db: Db, id: string, message: string): Promise<void> {
  await db.evaluation.updateMany({
    where: { id, ...UNFINISHED },
    data: { state: 'failed', message: storable(message) },
  });
}

async function insertItems(tx: Tx, evaluationId: string, items: HeldOut[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "EvaluationItem" ("evaluationId", "captureId", "pageId", name, title, truth, predicted, confidence)
    SELECT ${evaluationId}, item.id, page.id, page.name, coalesce(capture.title, ''), truth, predicted, confidence
    FROM json_to_recordset(${jsonText(items)}::json) AS item (id text, truth text, predicted text, confidence float8)
    JOIN "Capture" AS capture ON capture.id = item.id JOIN "Page" AS page ON page.id = capture."pageId"`;
}
