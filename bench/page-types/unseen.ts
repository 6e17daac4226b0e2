// The shipped page-type model learned from the public corpora, so no benchmark on them may use it. These stand in for it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGE_TYPE_MODEL_IDS } from '@/lib/analyse';
import type { Example, PageTypeName, Way } from '@/lib/analyse';
import { typeLogits } from '@/lib/analyse/page-types/model';
import type { PageTypeModel } from '@/lib/analyse/page-types/model';
import { FOLDS } from '@/lib/analyse/splits';
import { encodeFloats } from '@/lib/describe';
import { pack, range, stratifiedFolds, unpack } from '@/lib/learn';
import { currentCache } from '../corpus';
import { readExamples } from '../genres/examples';
import type { BenchCorpus } from '../genres/examples';
import { SEED } from '../genres/table';
import { readTrainingExamples } from './examples';
import type { TypedExample } from './examples';
import { trainPageTypes } from './training';

/** Every type that one of styled-genres' categories is, or is close to. */
export const STYLED_TYPES: PageTypeName[] = ['listing', 'job_posting', 'profile', 'forum', 'forum_index'];

/** One model for each fold of sites, trained on the other folds. */
export interface FoldModels {
  models: PageTypeModel[];
  /** The sites of each fold. */
  sites: string[][];
}

export function trainFoldModels(examples: TypedExample[]): FoldModels {
  const sites = examples.map(({ site }) => site);
  const folds = stratifiedFolds(
    examples.map(({ type }) => type),
    sites,
    FOLDS,
    SEED,
  );
  return {
    models: range(FOLDS).map((fold) => trainPageTypes(examples.filter((_, at) => folds[at] !== fold))),
    sites: range(FOLDS).map((fold) => [...new Set(sites.filter((_, at) => folds[at] === fold))]),
  };
}

/** Kept in the cache, for as long as the shipped model stays the same. */
export async function foldModels(dataDir: string, cacheDir: string, way: Way): Promise<FoldModels> {
  const file = join(await currentCache(cacheDir), `${PAGE_TYPE_MODEL_IDS[way]}.folds`);
  if (!existsSync(file)) writeFileSync(file, pack(trainFoldModels(await readTrainingExamples(dataDir, cacheDir, way))));
  return unpack(readFileSync(file)) as FoldModels;
}

/** A model that never saw the site. */
export function modelFor({ models, sites }: FoldModels, site: string): PageTypeModel {
  return models.find((_, fold) => sites[fold].includes(site)) ?? models[0];
}

/** The example, with this model's answer in place of the shipped model's. */
export function typedBy<Item extends Example>(model: PageTypeModel, example: Item): Item {
  const logits = encodeFloats(typeLogits(model, example.descriptors));
  return { ...example, descriptors: { ...example.descriptors, typeLogits: logits } };
}

/** Types the examples by a model that learned from none of their sites, and from no page of these types. */
export function typedWithout(typed: TypedExample[], examples: Example[], types: PageTypeName[]): Example[] {
  const sites = new Set(examples.map(({ site }) => site));
  const model = trainPageTypes(typed.filter(({ site, type }) => !sites.has(site) && !types.includes(type)));
  return examples.map((example) => typedBy(model, example));
}

/** Gives a reader of corpora in which each page's type comes from a model that never saw its site. */
export function unseenCorpora(dataDir: string, cacheDir: string): (name: string) => Promise<BenchCorpus> {
  return async (name) => {
    const folds = await foldModels(dataDir, cacheDir, 'rendered');
    const corpus = await readExamples(dataDir, name, cacheDir);
    return { ...corpus, examples: corpus.examples.map((example) => typedBy(modelFor(folds, example.site), example)) };
  };
}
