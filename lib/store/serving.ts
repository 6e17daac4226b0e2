import { LRUCache } from 'lru-cache';
import { PAPER_DEFAULTS, type PaperOptions } from '@/lib/analyse/types';
import type { PackedModel } from '@/lib/answer/packed-model';
import type { Answered } from '@/lib/answer/types';
import type { Db } from '@/lib/db';
import { CategoryTag, type FrozenAnswer } from '@/lib/schemas';
import { categoriesOf, toTag } from './categories';
import { colourAt } from './colours';
import { findCorpus, found, recipeOf } from './lookup';
import { isCurrent } from './models';

const LOADED_MODELS = 8;

/** A model that is ready to answer. */
export interface Serving {
  /** Missing where there is no corpus. */
  own?: PackedModel;
  current: boolean;
  /** A category that has since been deleted keeps the name that it had. */
  categories: CategoryTag[];
  paper: PaperOptions;
}

const loaded = new LRUCache<string, Uint8Array>({ max: LOADED_MODELS });

/** With no id, the page type is the category. */
export async function servingModel(db: Db, id?: string | null): Promise<Serving> {
  if (!id) return { current: true, categories: [], paper: PAPER_DEFAULTS };
  const record = found(await db.model.findUnique({ where: { id }, omit: { bytes: true } }), 'model');
  const corpus = await findCorpus(db, record.corpusId);
  const bytes = loaded.get(id) ?? shared(found(await db.model.findUnique({ where: { id } }), 'model').bytes);
  loaded.set(id, bytes);
  const all = [...CategoryTag.array().parse(record.categories), ...(await categoriesOf(db, corpus.id)).map(toTag)];
  const categories = [...new Map(all.map((category) => [category.id, category])).values()];
  const names = Object.fromEntries(categories.map((category) => [category.id, category.name]));
  return { own: { id, bytes, names }, current: isCurrent(record, corpus), categories, paper: recipeOf(corpus).paper };
}

/** A model goes to a thread with every page, and shared memory is not copied. */
function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** An answer as a prediction stores it. */
export function frozenAnswer(
  { answer, method, signals, content }: Answered,
  { current, categories, paper }: Serving,
  kin: Pick<FrozenAnswer, 'neighbours' | 'voters'> = { neighbours: [], voters: [] },
): FrozenAnswer {
  const { probabilities, pageType: _pageType, notes: _notes, ...verdict } = answer;
  const colours = new Map(categories.map(({ name, colour }) => [name, colour]));
  // An object puts names such as “2024” first.
  const ranked = Object.entries(probabilities).sort(
    (a, b) => b[1] - a[1] || Number(b[0] === verdict.category) - Number(a[0] === verdict.category),
  );
  const ranking = ranked.map(([category, probability], index) => ({
    category,
    colour: colours.get(category) ?? colourAt(colours.size + index),
    probability,
  }));
  return { ...verdict, ...kin, method, modelIsCurrent: current, ranking, signals, grid: paper.grid, content };
}
