// From a page's descriptors to its answer. The farm, the commands and the library all decide here.
import { applyMap } from './genre-map';
import { classify, type Model } from './model';
import { PAGE_TYPE_MODEL_IDS, pageTypeOf, type PageTypeVerdict } from './page-types';
import type { Descriptors, Method, Verdict, Modality } from './types';
import { isNoneOfThese, withTypeDoubt } from './verdict';

/** A corpus's model. It knows its categories by id. */
export interface OwnModel {
  id: string;
  model: Model;
  /** By label. */
  names: Record<string, string>;
}

export interface Asking {
  modality: Modality;
  /** Without one, the category is the page type. */
  own?: OwnModel;
  /** The page's descriptors under that model's keys, where those differ. */
  ownDescriptors?: Descriptors;
  map?: string;
  /** Names the examples that must not vote as the page's neighbours. */
  skip?: (exampleId: string) => boolean;
}

export interface Decision {
  /** The id of the model that named the category. */
  model: string;
  method: Method;
  pageType: PageTypeVerdict;
  /** By the categories' names, after the map. */
  category: Verdict;
  /** As the corpus's model gave it. Null without one. */
  verdict: Verdict | null;
  unsureReason: string | null;
  noneOfThese: boolean;
}

/** A model from markup is believed from this confidence up. A higher bar renders more pages, and is no more accurate. */
const STRONG_FROM = 0.6;

export function decide(
  descriptors: Descriptors,
  { modality, own, ownDescriptors = descriptors, map, skip }: Asking,
): Decision {
  const pageType = pageTypeOf(descriptors, modality);
  const verdict = own ? classify(own.model, ownDescriptors, skip) : null;
  const category = own && verdict ? applyMap(named(verdict, own), map) : withTypeDoubt(applyMap(pageType, map));
  return {
    model: own?.id ?? PAGE_TYPE_MODEL_IDS[modality],
    method: own?.model.method ?? 'full',
    pageType,
    category,
    verdict,
    unsureReason: category.unsure,
    noneOfThese: isNoneOfThese(category),
  };
}

/** Whether a render may well give another answer. A category that cannot fit the page is no reason for one. */
export function isWeak({
  pageType,
  category,
  noneOfThese,
}: Pick<Decision, 'pageType' | 'category' | 'noneOfThese'>): boolean {
  return pageType.confidence < STRONG_FROM || (!noneOfThese && category.confidence < STRONG_FROM);
}

function named(verdict: Verdict, { names }: OwnModel): Verdict {
  const nameOf = (label: string): string => (Object.hasOwn(names, label) ? names[label] : label);
  const probabilities = verdict.probabilities.map((entry) => ({ ...entry, label: nameOf(entry.label) }));
  return { ...verdict, label: nameOf(verdict.label), probabilities };
}
