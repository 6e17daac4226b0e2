// Guesses a category for every page that no person has labelled. The answers are rows, so that pages can be sorted by them.
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { classify, forgetDecoded, isNoneOfThese, uncertaintyOf } from '@/lib/analyse';
import type { DescriptorKey, Descriptors } from '@/lib/analyse/types';
import { unpacked } from '@/lib/answer/packed-model';
import { jsonText, type Db, type Rows } from '@/lib/db';
import { sum } from '@/lib/learn';
import { Id } from '@/lib/schemas';
import { withDescriptors } from '@/lib/store/descriptors';
import { findCorpus, recipeOf } from '@/lib/store/lookup';
import { latestModel } from '@/lib/store/models';
import { servingModel } from '@/lib/store/serving';
import { defineAnalysis, OfCorpus } from './define';

const PAGES_PER_STEP = 2000;
const RUNNERS_UP = 2;

/** Each label brings a new model for the same pages. Their descriptors, and so their page types, are kept for it. */
const kept = new LRUCache<string, Descriptors>({
  maxSize: 300_000_000,
  sizeCalculation: (descriptors) => 2000 + sum(Object.values(descriptors).map(({ length }) => length)),
});

interface Unguessed {
  /** That of its cover. */
  id: string;
  page: string;
  isScripted: boolean;
}

export const guesses = defineAnalysis({
  kind: 'guesses',
  version: 1,
  scope: 'guesses',
  question: OfCorpus.extend({ modelId: Id }),
  answer: z.object({}),
  async compute(db, { corpusId, modelId }) {
    const corpus = await findCorpus(db, corpusId);
    // A newer model's question takes this one's place.
    if ((await latestModel(db, corpusId, recipeOf(corpus)))?.id !== modelId) return {};
    const { model } = unpacked((await servingModel(db, modelId)).own!);
    for (let pages: Unguessed[] = []; (pages = await unguessed(db, corpusId, modelId, pages.at(-1))).length > 0;) {
      const rows = (await described(db, pages, model.keys)).map(({ id, page, isScripted, descriptors }) => {
        const verdict = classify(model, descriptors);
        forgetDecoded(descriptors);
        return {
          pageId: page,
          captureId: id,
          modelId,
          categoryId: verdict.label,
          confidence: verdict.confidence,
          unsure: isScripted || verdict.unsure !== null,
          noneOfThese: !isScripted && isNoneOfThese(verdict),
          runnersUp: verdict.probabilities.slice(1, 1 + RUNNERS_UP),
          uncertainty: uncertaintyOf(verdict),
        };
      });
      await store(db, rows);
    }
    return {};
  },
});

function unguessed(db: Db, corpusId: string, modelId: string, after: Unguessed | undefined): Promise<Unguessed[]> {
  return db.$queryRaw`
    SELECT "coverId" AS id, id AS page,
      NOT rendered AND (SELECT 'built-by-script' = ANY(notes) FROM "Capture" WHERE id = "coverId") AS "isScripted"
    FROM "Page" AS page
    WHERE "corpusId" = ${corpusId} AND id > ${after?.page ?? ''} AND "coverId" IS NOT NULL AND "deletedAt" IS NULL
      AND ("categoryId" IS NULL OR "byModel")
      AND (SELECT "modelId" = ${modelId} AND "captureId" = "coverId" FROM "Guess" WHERE "pageId" = page.id) IS NOT TRUE
    ORDER BY page.id LIMIT ${PAGES_PER_STEP}`;
}

async function described(
  db: Db,
  pages: Unguessed[],
  keys: DescriptorKey[],
): Promise<(Unguessed & { descriptors: Descriptors })[]> {
  const ofKeys = JSON.stringify(keys);
  const known = pages.map((page) => ({ ...page, descriptors: kept.get(page.id + ofKeys)! }));
  const read = await withDescriptors(
    db,
    known.filter(({ descriptors }) => !descriptors),
    keys,
  );
  for (const { id, descriptors } of read) kept.set(id + ofKeys, descriptors);
  return [...known.filter(({ descriptors }) => descriptors), ...read];
}

async function store(db: Db, rows: (Omit<Rows.Guess, 'runnersUp'> & { runnersUp: object })[]): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Guess" SELECT * FROM json_populate_recordset(NULL::"Guess", ${jsonText(rows)}::json)
    ON CONFLICT ("pageId") DO UPDATE
    SET ("captureId", "modelId", "categoryId", confidence, unsure, "noneOfThese", "runnersUp", uncertainty) = (
      excluded."captureId", excluded."modelId", excluded."categoryId", excluded.confidence, excluded.unsure,
      excluded."noneOfThese", excluded."runnersUp", excluded.uncertainty)`;
}
