import { decodeModel, STARTER_GENRES, STARTER_ID, starterModel, type Model } from '@/lib/analyse';
import type { Method, Recipe } from '@/lib/analyse/types';
import { fromJson, type Db, type Rows } from '@/lib/db';
import { UserError } from '@/lib/errors';
import { colourAt } from '../colours';
import { categoriesOf, toTag } from '../curation/categories';
import { found, recipeOf } from '../curation/lookup';
import type { CategoryTag } from '../shapes';
import { isCurrent, latestModel, signatureOf, type ModelRecord } from './status';
import { train } from './train';

/** Training on this many examples takes about a second, which is worth waiting for. */
const QUICK_TO_TRAIN = 300;
const HELD_MODELS = 8;

export interface Serving {
  id: string;
  model: Model;
  current: boolean;
  /** By label. A category that has since been deleted keeps the name that it had. */
  categories: Map<string, CategoryTag>;
}

export function servingStarter(): Serving {
  const categories = STARTER_GENRES.map(
    ({ name }, index) => [name, { id: name, name, colour: colourAt(index) }] as const,
  );
  return { id: STARTER_ID, model: starterModel(), current: true, categories: new Map(categories) };
}

export async function servingModel(
  db: Db,
  corpus: Rows.Corpus,
  wanted: { method?: Method; modelId?: string },
): Promise<Serving> {
  const recipe = recipeOf(corpus, wanted.method);
  const record = wanted.modelId
    ? await pinned(db, wanted.modelId)
    : await oneAtATime(corpus, recipe, () => freshEnough(db, corpus, recipe));
  const categories = [...fromJson<CategoryTag[]>(record.categories), ...(await categoriesOf(db, corpus.id)).map(toTag)];
  return {
    id: record.id,
    model: await decoded(db, record.id),
    current: isCurrent(record, corpus),
    categories: new Map(categories.map((category) => [category.id, category])),
  };
}

/** A large corpus goes on answering with its last model while a worker trains the next. */
async function freshEnough(db: Db, corpus: Rows.Corpus, recipe: Recipe): Promise<ModelRecord> {
  const latest = await latestModel(db, corpus.id, recipe);
  if (latest && isCurrent(latest, corpus)) return latest;
  const isOwnMethod = recipe.method === corpus.method;
  if (latest && isOwnMethod && (latest.partial || latest.examples > QUICK_TO_TRAIN)) return latest;
  return train(db, corpus, recipe, isOwnMethod ? QUICK_TO_TRAIN : Infinity);
}

async function pinned(db: Db, id: string): Promise<ModelRecord> {
  const record = await db.model.findUnique({ where: { id }, omit: { bytes: true } });
  if (!record) throw new UserError('conflict', 'The model that this batch began with is gone. Start it again.');
  return record;
}

const underWay = new Map<string, Promise<ModelRecord>>();

/** Pages that arrive together share one training. */
function oneAtATime(corpus: Rows.Corpus, recipe: Recipe, get: () => Promise<ModelRecord>): Promise<ModelRecord> {
  const key = `${corpus.id}:${corpus.labelRevision}:${signatureOf(recipe)}`;
  if (!underWay.has(key))
    underWay.set(
      key,
      get().finally(() => underWay.delete(key)),
    );
  return underWay.get(key)!;
}

const held = new Map<string, Model>();

async function decoded(db: Db, id: string): Promise<Model> {
  const model = held.get(id) ?? decodeModel(found(await db.model.findUnique({ where: { id } }), 'model').bytes);
  held.delete(id);
  held.set(id, model);
  if (held.size > HELD_MODELS) held.delete(held.keys().next().value!);
  return model;
}
