import { descriptorKeys, evaluate } from '@/lib/analyse';
import { NONE, type Example, type HeldOut, type Recipe } from '@/lib/analyse/types';
import { chunks, jsonText, Prisma, storable, toJson, type Db, type Rows, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { counted } from '@/lib/quantities';
import { ById, EvaluationOptions, type Report } from '@/lib/schemas';
import { categoriesOf } from '@/lib/store/categories';
import { colourAt, NONE_COLOUR } from '@/lib/store/colours';
import { withDescriptors } from '@/lib/store/descriptors';
import { listExamples, someUnlabelled, unreadExamples } from '@/lib/store/examples';
import { findCorpus } from '@/lib/store/lookup';
import { defineJob, defineTask, jobFor } from './define';

const UNFINISHED = { state: { in: ['queued', 'running'] } } satisfies Prisma.EvaluationWhereInput;
const ITEMS_PER_INSERT = 2000;
const PROGRESS_EVERY_MS = 500;

/** The thread is too busy to write its progress, so it leaves it in shared memory. */
const evaluating = defineTask({
  name: 'evaluate',
  thread: 'background',
  run: (db, { id, progress }: { id: string; progress: Float32Array }) =>
    runEvaluation(db, id, (share) => (progress[0] = share)),
});

export const evaluateJob = defineJob({
  name: 'evaluate',
  payload: ById,
  pool: 'slow',
  async run({ db, call }, { id }) {
    const progress = new Float32Array(new SharedArrayBuffer(4));
    const report = (): Promise<unknown> =>
      db.evaluation.updateMany({ where: { id, state: 'running' }, data: { progress: progress[0] } });
    const timer = setInterval(() => void report().catch(() => {}), PROGRESS_EVERY_MS);
    await call(evaluating, { id, progress }).finally(() => clearInterval(timer));
  },
  isWanted: async (db, { id }) => (await db.evaluation.count({ where: { id, corpus: { deletedAt: null } } })) > 0,
  async fail(db, { id }, message) {
    await db.evaluation.updateMany({
      where: { id, ...UNFINISHED },
      data: { state: 'failed', message: storable(message) },
    });
  },
  unfinished: async (tx) => (await tx.evaluation.findMany({ where: UNFINISHED, select: { id: true } })).map(jobFor),
});

/** Labels are frozen as names, so that the report still reads correctly after categories change. */
async function runEvaluation(db: Db, id: string, onProgress: (share: number) => void): Promise<void> {
  const { count } = await db.evaluation.updateMany({ where: { id, ...UNFINISHED }, data: { state: 'running' } });
  if (count === 0) return;
  const { corpusId, ...stored } = await db.evaluation.findUniqueOrThrow({ where: { id } });
  const options = EvaluationOptions.parse(stored.options);

  const { labelRevision } = await findCorpus(db, corpusId);
  const categories = await categoriesOf(db, corpusId);
  const examples = await examplesByName(db, corpusId, options, ({ name }) => name);
  const test = options.test && (await testSetOf(db, corpusId, options.test, options, categories));
  const unlabelled = test
    ? []
    : await withDescriptors(db, await someUnlabelled(db, corpusId, options), descriptorKeys(options));
  const { report, heldOut } = evaluate(examples, options, onProgress, { testSet: test?.examples, unlabelled });
  report.warnings.unshift(
    ...(await unreadExamples(db, options.test?.id ?? corpusId, options)),
    ...(test?.warnings ?? []),
  );

  const colourOf = (label: string, index: number): string =>
    (label === NONE && NONE_COLOUR) ||
    (options.target === 'category' && categories.find(({ name }) => name === label)?.colour) ||
    colourAt(index);
  const failed = await db.page.count({
    where: {
      corpusId: options.test?.id ?? corpusId,
      status: 'failed',
      coverId: null,
      deletedAt: null,
      categoryId: { not: null },
    },
  });
  const frozen: Report = { ...report, failed, colours: report.labels.map(colourOf) };
  await db.$transaction(async (tx) => {
    const data = { state: 'done', progress: 1, labelRevision, report: toJson(frozen) } as const;
    if ((await tx.evaluation.updateMany({ where: { id, ...UNFINISHED }, data })).count === 0) return;
    for (const items of chunks(heldOut, ITEMS_PER_INSERT)) await insertItems(tx, id, items);
  });
}

async function examplesByName(
  db: Db,
  corpusId: string,
  recipe: Recipe,
  nameOf: (category: Rows.Category) => string,
): Promise<Example[]> {
  const infos = await listExamples(db, corpusId, recipe);
  const names = new Map((await categoriesOf(db, corpusId)).map((category) => [category.id, nameOf(category)]));
  names.set(NONE, NONE);
  const labelled = infos.flatMap((info) => (names.has(info.label) ? { ...info, label: names.get(info.label)! } : []));
  return withDescriptors(db, labelled, descriptorKeys(recipe));
}

/** Its categories are matched by name. A page that the model learns from, by URL or by bytes, would test nothing. */
async function testSetOf(
  db: Db,
  corpusId: string,
  { id, name }: { id: string; name: string },
  recipe: Recipe,
  categories: Rows.Category[],
): Promise<{ examples: Example[]; warnings: string[] }> {
  await findCorpus(db, id);
  const all = await examplesByName(
    db,
    id,
    recipe,
    (own) => (categories.find(({ key }) => key === own.key) ?? own).name,
  );
  const learned = Prisma.sql`own."corpusId" = ${corpusId} AND own."categoryId" IS NOT NULL AND NOT own."byModel" AND own."deletedAt" IS NULL`;
  const rows = await db.$queryRaw<ById[]>`
    SELECT page.id FROM "Page" AS page LEFT JOIN "Capture" AS cover ON cover.id = page."coverId"
    WHERE page."corpusId" = ${id} AND (EXISTS (SELECT FROM "Page" AS own WHERE ${learned} AND own.key = page.key)
      OR EXISTS (
        SELECT FROM "Capture" AS copy JOIN "Page" AS own ON own.id = copy."pageId" WHERE ${learned} AND copy.source = cover.source))`;
  const shared = new Set(rows.map((row) => row.id));
  const examples = all.filter(({ page }) => !shared.has(page));
  if (examples.length === 0)
    throw new UserError('conflict', `“${name}” has no labelled page that the model does not learn from.`);
  const leftOut = new Set(all.flatMap(({ page }) => (shared.has(page) ? page : []))).size;
  const warning = `${counted(leftOut, 'page is', 'pages are')} labelled in both corpora, and so left out of the test.`;
  return { examples, warnings: leftOut > 0 ? [warning] : [] };
}

async function insertItems(tx: Tx, evaluationId: string, items: HeldOut[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "EvaluationItem" ("evaluationId", "captureId", "pageId", name, title, truth, predicted, confidence)
    SELECT ${evaluationId}, item.id, page.id, page.name, coalesce(capture.title, ''), truth, predicted, confidence
    FROM json_to_recordset(${jsonText(items)}::json) AS item (id text, truth text, predicted text, confidence float8)
    JOIN "Capture" AS capture ON capture.id = item.id JOIN "Page" AS page ON page.id = capture."pageId"`;
}
