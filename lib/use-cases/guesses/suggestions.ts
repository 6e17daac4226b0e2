// What Review suggests for a page.
import { z } from 'zod';
import type { Rows } from '@/lib/db';
import type { CategoryTag, PageType, Predicted, ReviewItem } from '@/lib/schemas';
import { toTag } from '@/lib/store/categories';

const RUNNERS_UP = 2;
const RunnersUp = z.array(z.object({ label: z.string(), probability: z.number() }));

type Suggestion = ReviewItem['suggestion'];

/** Null unless someone chose to have this page type suggested. */
export function suggestionByType(pageType: PageType | null, categories: Rows.Category[]): Suggestion {
  if (!pageType) return null;
  const { name, confidence, unsure, probabilities } = pageType;
  const categoryOf = (type: string): Rows.Category | undefined =>
    categories.find(({ pageTypes }) => pageTypes.includes(type));
  const category = categoryOf(name);
  if (!category) return null;
  const runnersUp = new Map<string, { category: CategoryTag; confidence: number }>();
  for (const [type, probability] of Object.entries(probabilities).slice(1, 1 + RUNNERS_UP)) {
    const other = categoryOf(type);
    if (other && other !== category && !runnersUp.has(other.id))
      runnersUp.set(other.id, { category: toTag(other), confidence: probability });
  }
  return {
    category: toTag(category),
    confidence,
    unsure,
    noneOfThese: false,
    runnersUp: [...runnersUp.values()],
    fromPageType: name,
  };
}

/** Null when there is no guess, or it names a category that has since gone. */
export function suggestionByModel(
  predicted: Predicted | null,
  guess: Rows.Guess | undefined,
  categories: Rows.Category[],
): Suggestion {
  if (!predicted || !guess) return null;
  const runnersUp = RunnersUp.parse(guess.runnersUp).flatMap(({ label, probability }) => {
    const category = categories.find(({ id }) => id === label);
    return category ? { category: toTag(category), confidence: probability } : [];
  });
  return { ...predicted, runnersUp, fromPageType: null };
}
