import {
  auditCorpus,
  chooseTrainingSet,
  classify,
  DEFAULT_KEYS,
  descriptorKeys,
  groupByTemplate,
  reviewOrder,
} from '@/lib/analyse';
import type { Db } from '@/lib/db';
import { withoutCredentials } from '@/lib/formats/urls';
import { compareCaptures } from '@/lib/segment';
import { findCorpus, recipeOf } from '../curation/lookup';
import { loadSnapshot, withDescriptors } from '../models/descriptors';
import { listExamples } from '../models/examples';
import { servingModel } from '../models/serving';
import { lackOf } from '../models/status';
import { MAX_PAGES_PER_CHANGE } from '../shapes';
import type { Analyses, Answerer, Seen } from './kinds';

const SHOWN_FINDINGS = 100;
const REVIEW_CANDIDATES = 1000;
const REVIEW_LENGTH = 100;
const MAX_COMPARED_PAGES = 2000;

export const groups: Answerer<'groups'> = async (db, { corpusId, site, all }) => {
  const rendered = { corpusId, site, status: 'ok', deletedAt: null };
  const labelledToo = all === true || (await db.page.count({ where: { ...rendered, categoryId: null } })) === 0;
  const where = labelledToo ? rendered : { ...rendered, categoryId: null };
  const select = { id: true, url: true, coverId: true };
  const pages = await db.page.findMany({ where, select, orderBy: { id: 'asc' }, take: MAX_PAGES_PER_CHANGE });
  const items = await withDescriptors(
    db,
    pages.map(({ id, url, coverId }) => ({ id: coverId!, page: id, url })),
    DEFAULT_KEYS,
  );
  const found = groupByTemplate(
    items.map(({ page, url, descriptors }) => ({ id: page, url: url && withoutCredentials(url), descriptors })),
  );
  return {
    labelledToo,
    leftOut: Math.max(0, (await db.page.count({ where })) - pages.length),
    groups: found.map(({ ids, urlPattern }) => ({ pages: ids, urlPattern })),
  };
};

export const health: Answerer<'health'> = async (db, { corpusId }) => {
  const recipe = recipeOf(await findCorpus(db, corpusId));
  const keys = new Map([...DEFAULT_KEYS, ...descriptorKeys(recipe)].map((key) => [key.kind, key]));
  const examples = await withDescriptors(db, chooseTrainingSet(await listExamples(db, corpusId), recipe), [
    ...keys.values(),
  ]);
  const { suspects, duplicates, outliers, thin } = auditCorpus(examples, recipe);

  const seen = new Map<string, Seen>(examples.map(({ id, page, label }) => [id, { page, label }]));
  const byPage = <T extends { id: string }>(findings: T[]): (T & Seen)[] => {
    const pages = new Set<string>();
    return findings
      .map((finding) => ({ ...finding, ...seen.get(finding.id)! }))
      .filter(({ page }) => !pages.has(page) && pages.add(page));
  };
  return {
    examples: examples.length,
    suspects: byPage(suspects)
      .filter(({ suggested, label }) => suggested !== label)
      .slice(0, SHOWN_FINDINGS),
    duplicates: duplicates
      .map(({ ids, similarity }) => ({
        pages: [...new Set(ids.map((id) => seen.get(id)!.page))].slice(0, SHOWN_FINDINGS),
        similarity,
      }))
      .filter(({ pages }) => pages.length > 1)
      .slice(0, SHOWN_FINDINGS),
    outliers: byPage(outliers).slice(0, SHOWN_FINDINGS),
    thin,
  };
};

export const review: Answerer<'review'> = async (db, { corpusId }) => {
  const corpus = await findCorpus(db, corpusId);
  const candidates = await spreadOverSites(db, corpusId);
  if (await lackOf(db, corpusId, recipeOf(corpus))) {
    return candidates.slice(0, REVIEW_LENGTH).map(({ page }) => ({ page, suggested: null, confidence: 0 }));
  }
  const { model } = await servingModel(db, corpus, {});
  const described = await withDescriptors(db, candidates, model.keys);
  const items = described.map(({ page, site, descriptors }) => ({
    id: page,
    site,
    verdict: classify(model, descriptors),
  }));
  const verdicts = new Map(items.map(({ id, verdict }) => [id, verdict]));
  return reviewOrder(items)
    .slice(0, REVIEW_LENGTH)
    .map((page) => ({ page, suggested: verdicts.get(page)!.label, confidence: verdicts.get(page)!.confidence }));
};

export const changes: Answerer<'changes'> = async (db, { corpusId }) => {
  const pairs = await db.$queryRaw<{ page: string; ids: string[] }[]>`
    SELECT page.id AS page, (array_agg(capture.id ORDER BY capture.date DESC, capture.id DESC))[1:2] AS ids
    FROM "Page" AS page JOIN "Capture" AS capture ON capture."pageId" = page.id AND capture.status = 'ok'
    WHERE page."corpusId" = ${corpusId} AND page."deletedAt" IS NULL
    GROUP BY page.id HAVING count(*) > 1 ORDER BY max(capture.id) DESC LIMIT ${MAX_COMPARED_PAGES}`;
  const ranked: Analyses['changes']['answer'] = [];
  for (const { page, ids } of pairs) {
    const [after, before] = ids;
    const comparison = compareCaptures(await loadSnapshot(db, before), await loadSnapshot(db, after));
    const counts = { added: 0, removed: 0, moved: 0, edited: 0 };
    for (const { kind } of comparison.changes) counts[kind]++;
    ranked.push({ page, score: comparison.score, before, after, ...counts });
  }
  return ranked.sort((a, b) => b.score - a.score);
};

/** Unlabelled pages, one of each site before a second of any. The key is a hash, so within a site the order is as good as random. */
function spreadOverSites(db: Db, corpusId: string): Promise<{ id: string; page: string; site: string }[]> {
  return db.$queryRaw`
    SELECT "coverId" AS id, id AS page, site FROM "Page"
    WHERE "corpusId" = ${corpusId} AND "categoryId" IS NULL AND status = 'ok' AND "deletedAt" IS NULL
    ORDER BY row_number() OVER (PARTITION BY site ORDER BY key), key LIMIT ${REVIEW_CANDIDATES}`;
}
