import { need, type Actor } from '@/lib/auth/actor';
import { enqueue, newId, toJson, type Db, type Rows } from '@/lib/db';
import { leaveTombstone, refuseIfDeleted } from '@/lib/db/tombstones';
import { UserError } from '@/lib/errors';
import { jobFor } from '@/lib/jobs/define';
import { evaluateJob } from '@/lib/jobs/evaluate';
import {
  Evaluation,
  pageOf,
  type CellFilter,
  type EvaluationItem,
  type NewEvaluation,
  type Paged,
  type Paging,
} from '@/lib/schemas';
import { findCorpus, found, recipeOf } from '@/lib/store/lookup';
import { refuseIfLacking } from '@/lib/store/models';
import { readUntil } from './waiting';
import { corporaSeenBy, corpusSeenBy } from './visibility';

export async function startEvaluation(
  db: Db,
  actor: Actor,
  corpusRef: string,
  input: NewEvaluation,
): Promise<Evaluation> {
  need(actor, 'curator');
  const { target, seed, render } = input;
  const protocol = input.test === undefined ? (input.protocol ?? 'by-site') : 'test-set';
  if (protocol === 'test-set' && (input.protocol || target === 'site'))
    throw new UserError('invalid', 'A test set scores categories, and takes the place of a protocol.');
  if (protocol === 'by-site' && target === 'site') {
    throw new UserError(
      'invalid',
      'A by-site evaluation tests on sites that the model has never seen, so it cannot predict the site. Use leave-one-out for that.',
    );
  }
  const corpus = await findCorpus(db, corpusRef);
  const test = input.test === undefined ? undefined : await testSetFor(db, corpus, input.test);
  const { method, paper, modality } = recipeOf(
    { ...corpus, markup: corpus.markup || render === 'never' || Boolean(test?.markup) },
    input.method,
  );
  if (render === 'never' && !modality)
    throw new UserError(
      'invalid',
      `The method ${method} reads only rendered pages. Use full to score answers from markup.`,
    );
  const { grid = paper.grid, k = paper.k, tags = paper.tags, similarity = paper.similarity } = input;
  const options: Evaluation['options'] = {
    method,
    paper: { grid, k, tags, similarity },
    protocol,
    target,
    seed,
    ...(modality === 'markup' && { modality }),
    ...(test && { test: { id: test.id, name: test.name } }),
  };
  if (target === 'category') await refuseIfLacking(db, corpus, options);
  return db.$transaction(async (tx) => {
    const row = await tx.evaluation.create({ data: { id: newId(), corpusId: corpus.id, options: toJson(options) } });
    await enqueue(tx, evaluateJob, [jobFor(row)]);
    return toEvaluation(row, corpus);
  });
}

async function testSetFor(db: Db, corpus: Rows.Corpus, name: string): Promise<Rows.Corpus> {
  const test = await findCorpus(db, name);
  if (test.id === corpus.id)
    throw new UserError('invalid', 'The test set must be another corpus than the one that is learned from.');
  if (test.curatorsOnly && !corpus.curatorsOnly)
    throw new UserError(
      'conflict',
      `“${test.name}” is hidden from viewers, and the evaluation would show them its pages. Hide “${corpus.name}” too.`,
    );
  return test;
}

export async function getEvaluation(db: Db, actor: Actor, id: string, waitSecs: number = 0): Promise<Evaluation> {
  need(actor, 'viewer');
  const where = { id, corpus: corporaSeenBy(actor) };
  const read = async (): Promise<Evaluation> => {
    const row = found(await db.evaluation.findUnique({ where, include: { corpus: true } }), 'evaluation');
    return toEvaluation(row, row.corpus);
  };
  return readUntil(read, ({ state }) => state === 'done' || state === 'failed', waitSecs);
}

/** Newest first. */
export async function listEvaluations(
  db: Db,
  actor: Actor,
  corpusRef: string,
  { cursor, limit }: Paging,
): Promise<Paged<Evaluation>> {
  const corpus = await corpusSeenBy(db, actor, corpusRef);
  const where = { corpusId: corpus.id, id: { lt: cursor } };
  const rows = await db.evaluation.findMany({ where, orderBy: { id: 'desc' }, take: limit + 1 });
  return pageOf(
    rows.map((row) => toEvaluation(row, corpus)),
    limit,
    ({ id }) => id,
  );
}

/** The held-out pages behind a cell, a row, a column or the whole of the matrix. */
export async function listEvaluationItems(
  db: Db,
  actor: Actor,
  evaluationId: string,
  filter: CellFilter,
): Promise<Paged<EvaluationItem>> {
  await getEvaluation(db, actor, evaluationId);
  const { truth, predicted, cursor, limit } = filter;
  const where = { evaluationId, truth, predicted, captureId: { gt: cursor } };
  const rows = await db.evaluationItem.findMany({
    where,
    omit: { evaluationId: true },
    orderBy: { captureId: 'asc' },
    take: limit + 1,
  });
  return pageOf(rows, limit, ({ captureId }) => captureId);
}

export async function deleteEvaluation(db: Db, actor: Actor, id: string): Promise<void> {
  need(actor, 'curator');
  await db.$transaction(async (tx) => {
    const { count } = await tx.evaluation.deleteMany({ where: { id } });
    if (count === 0) await refuseIfDeleted(tx, id, 'deleted this evaluation');
    found(count || null, 'evaluation');
    await leaveTombstone(tx, actor.name, id);
  });
}

function toEvaluation(row: Rows.Evaluation, { labelRevision }: Rows.Corpus): Evaluation {
  const outdated = (row.labelRevision ?? Infinity) < labelRevision;
  return Evaluation.parse({ ...row, outdated, createdAt: row.createdAt.toISOString() });
}
