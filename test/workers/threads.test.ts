import { expect, test } from 'vitest';
import { createPool } from '@/lib/db';
import { lender } from '@/lib/db/lending';
import { readingVisits } from '@/lib/jobs/crawl/visits';
import * as use from '@/lib/use-cases';
import { Threads } from '@/workers/threads';
import { actor, labelledCorpus } from '../support/corpora';
import { HAS_POSTGRES, migratedDatabase, openDatabase } from '../support/databases';
import { startRunning } from '../support/pagekin';
import { query } from '../support/postgres';
import { until } from '../support/processes';

test('a task that is no longer wanted is stopped, and the next one still runs', async () => {
  const { db, url, close } = await openDatabase(await migratedDatabase());
  const corpusId = await labelledCorpus(db);
  const { captureId } = await db.snapshot.findFirst({ where: { capture: { page: { corpusId } } } });
  const page = 'https://a.test/';
  const crawl = { corpusId, origin: 'https://a.test', options: {}, limits: { include: [], exclude: [] } };
  const input = { crawl, visits: [{ captureId, url: page, finalUrl: page, outcome: 'ok', depth: 0 }] };
  const pool = createPool(url, 2);
  const threads = new Threads(lender(pool), null);
  const unwanted = new AbortController();
  const stopped = threads.call(readingVisits, input, unwanted.signal);
  unwanted.abort(new Error('not wanted'));
  await expect(stopped).rejects.toThrow('not wanted');
  expect(await threads.call(readingVisits, input)).toEqual(await readingVisits.run(db, input));
  await threads.close();
  await pool.end();
  await close();
});

test.skipIf(!HAS_POSTGRES)('two evaluations hold up no import, and a deleted one stops', async () => {
  const { db, url, env, close } = await openDatabase(await migratedDatabase('postgres'));
  const corpus = await labelledCorpus(db);
  const evaluations = [];
  for (const seed of [1, 2])
    evaluations.push(await use.startEvaluation(db, actor, corpus, { protocol: 'by-site', target: 'category', seed }));
  const running = async () =>
    (await query(url, `SELECT FROM graphile_worker.jobs WHERE task_identifier = 'evaluate'`)).length;
  let worker;
  // The evaluations cannot read their descriptors until this transaction ends, and so run for as long as the test needs.
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "Descriptor"`;
    worker = await startRunning(['worker'], env);
    await until(async () => (await db.evaluation.count({ where: { state: 'running' } })) === 2, 'both evaluations');
    const { id } = await use.startImport(db, actor, corpus, { text: 'https://a.test/', preview: true });
    await until(async () => (await use.getImport(db, actor, id)).state === 'preview', 'the import');
    await use.deleteEvaluation(db, actor, evaluations[0].id);
    await until(async () => (await running()) === 1, 'the deleted evaluation to stop');
  });
  expect((await use.getEvaluation(db, actor, evaluations[1].id, 90)).state).toBe('done');
  await worker.stop();
  await close();
});
