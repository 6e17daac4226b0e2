import { now, storable, toJson, type Db } from '@/lib/db';
import { defineJob, defineTask } from '../define';
import { changes } from './changes';
import { SCOPES, type Analysis } from './define';
import { earlier } from './earlier';
import { groups } from './groups';
import { guesses } from './guesses';
import { health } from './health';
import { heldOut } from './held-out';
import { map } from './map';
import * as ofCaptures from './of-captures';
import { similar } from './similar';
import { siteComparison } from './site-comparison';
import { siteReport } from './site-report';

const ALL: Analysis[] = [
  ...Object.values(ofCaptures),
  earlier,
  similar,
  groups,
  health,
  guesses,
  heldOut,
  changes,
  map,
  siteReport,
  siteComparison,
];

/** One job for each scope. */
export const analysisJobs = Object.values(SCOPES).map(({ thread, ...kind }) => {
  const computing = defineTask({ name: kind.name, thread, run: compute });
  return defineJob({
    ...kind,
    async run({ db, call }, { id }) {
      const asked = await openQuestion(db, id);
      if (!asked) return;
      return (await asked.analysis.waitFor?.(db, asked.question)) ?? call(computing, { id, revision: asked.revision });
    },
    async fail(db, { id }, message) {
      await db.analysis.updateMany({ where: { id }, data: { message: storable(message), updatedAt: now() } });
    },
    // Analyses are not in a backup.
    unfinished: async () => [],
  });
});

/** Null when the question has been answered for the revision that was last asked about. */
async function openQuestion(
  db: Db,
  id: string,
): Promise<{ analysis: Analysis; question: unknown; revision: number } | null> {
  const row = await db.analysis.findUnique({ where: { id }, omit: { answer: true } });
  const analysis = ALL.find(({ kind }) => kind === row?.kind);
  if (!row || (row.answerAt ?? -1) >= row.askedAt) return null;
  if (!analysis) throw new Error(`The analysis ${row.kind} is not listed in lib/jobs/analyses/run.ts.`);
  return { analysis, question: analysis.question.parse(row.question), revision: row.askedAt };
}

async function compute(db: Db, { id, revision }: { id: string; revision: number }): Promise<void> {
  const asked = await openQuestion(db, id);
  if (!asked) return;
  const answer = await asked.analysis.compute(db, asked.question);
  await db.analysis.updateMany({
    where: { id, OR: [{ answerAt: null }, { answerAt: { lt: revision } }] },
    data: { answer: toJson(answer), answerAt: revision, message: null, updatedAt: now() },
  });
}
