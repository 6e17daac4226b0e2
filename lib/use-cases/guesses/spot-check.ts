// Guesses that are drawn at random say how good all of them are, however the labelled pages were chosen.
import { z } from 'zod';
import { need, type Actor } from '@/lib/auth/actor';
import { now, type Db, type Tx } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { sampleInterval } from '@/lib/learn';
import { Id, SPOT_CHECK_PAGES, type SpotCheck } from '@/lib/schemas';
import { NONE_KEY } from '@/lib/store/categories';
import { findCorpus } from '@/lib/store/lookup';
import { corpusSeenBy } from '../visibility';
import { needGuesses } from './ask';

const WAIT_SECS = 30;
const Drawn = z.record(Id, Id.nullable());

/** An unfinished check stands, so that colleagues share it, and nobody draws again for easier pages. */
export async function startSpotCheck(db: Db, actor: Actor, corpusRef: string): Promise<SpotCheck> {
  need(actor, 'curator');
  const corpus = await findCorpus(db, corpusRef);
  const { id: corpusId } = corpus;
  await needGuesses(db, corpus, WAIT_SECS);
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Corpus" WHERE id = ${corpusId} FOR NO KEY UPDATE`;
    const last = await readSpotCheck(tx, corpusId);
    if (last && last.checked < last.pages) return last;
    const rows = await tx.$queryRaw<{ id: string; guess: string | null; population: number }[]>`
      SELECT id, CASE WHEN NOT "noneOfThese" THEN guess."categoryId" END AS guess, count(*) OVER ()::int AS population
      FROM "Page" AS page JOIN "Guess" AS guess ON "pageId" = id
      WHERE "corpusId" = ${corpusId} AND "deletedAt" IS NULL AND (page."categoryId" IS NULL OR "byModel")
      ORDER BY random() LIMIT ${SPOT_CHECK_PAGES}`;
    if (rows.length === 0)
      throw new UserError('conflict', 'A person has labelled every page, so there is no guess to check.');
    const guesses = Object.fromEntries(rows.map(({ id, guess }) => [id, guess]));
    const draw = { population: rows[0].population, guesses, at: now() };
    await tx.spotCheck.upsert({ where: { corpusId }, create: { corpusId, ...draw }, update: draw });
    return (await readSpotCheck(tx, corpusId))!;
  });
}

export async function getSpotCheck(db: Db, actor: Actor, corpusRef: string): Promise<SpotCheck | null> {
  return readSpotCheck(db, (await corpusSeenBy(db, actor, corpusRef)).id);
}

/** By page id, as they were when they were drawn. */
export async function drawnGuesses(tx: Tx, corpusId: string): Promise<z.infer<typeof Drawn>> {
  return Drawn.parse((await tx.spotCheck.findUnique({ where: { corpusId } }))?.guesses ?? {});
}

async function readSpotCheck(tx: Tx, corpusId: string): Promise<SpotCheck | null> {
  const row = await tx.spotCheck.findUnique({ where: { corpusId } });
  if (!row) return null;
  const guesses = Drawn.parse(row.guesses);
  const where = { id: { in: Object.keys(guesses) }, deletedAt: null };
  const pages = await tx.page.findMany({ where, include: { category: true } });
  const checked = pages.filter(({ category, byModel }) => category && !byModel);
  const right = checked.filter(
    ({ id, category }) => guesses[id] === (category!.key === NONE_KEY ? null : category!.id),
  );
  // People skip the hard pages, so those that are done first say too little.
  const isDone = checked.length > 0 && checked.length === pages.length;
  return {
    drawnAt: row.at.toISOString(),
    population: row.population,
    pages: pages.length,
    checked: checked.length,
    right: right.length,
    interval: isDone ? sampleInterval(right.length, checked.length, row.population) : null,
  };
}
