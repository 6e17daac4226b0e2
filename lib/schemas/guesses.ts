import { z } from 'zod';
import { Count, Id, Time, whole } from './common';
import { CategoryTag } from './corpora';
import { Labelled, PageSelection } from './pages';

export const Guesses = z
  .object({
    model: Id.nullable().describe('The model that made them. Null while the corpus cannot be learned from.'),
    sure: Count,
    unsure: Count.describe('Without those of no category.'),
    noneOfThese: Count,
    categories: z.array(z.object({ category: CategoryTag, pages: Count })),
  })
  .describe('The guesses for the unlabelled pages.')
  .meta({ id: 'Guesses' });
export type Guesses = z.infer<typeof Guesses>;

export const GuessAcceptance = z.strictObject({
  ...PageSelection.omit({ category: true, show: true }).shape,
  model: Id.optional().describe('The model whose guesses you read. If another has guessed since, none is accepted.'),
});
export type GuessAcceptance = z.infer<typeof GuessAcceptance>;

export const AcceptedGuesses = Labelled.extend({ left: Count.describe('Sure guesses past the limit of one step.') });
export type AcceptedGuesses = z.infer<typeof AcceptedGuesses>;

export const SPOT_CHECK_PAGES = 30;

export const SpotCheck = z
  .object({
    drawnAt: Time,
    population: Count.describe('How many guesses there were to draw from.'),
    pages: Count,
    checked: Count.describe('Those that a person has labelled since.'),
    right: Count,
    interval: z
      .array(z.number())
      .length(2)
      .nullable()
      .describe('The 95% interval for the share of right guesses among all. Null until every page is checked.'),
  })
  .meta({ id: 'SpotCheck' });
export type SpotCheck = z.infer<typeof SpotCheck>;

export const REVIEW_BATCH = 10;

export const ReviewQuery = z.object({
  limit: whole(1, 100).default(REVIEW_BATCH).describe('A curator’s pages are kept from colleagues for ten minutes.'),
  reviewer: z.string().max(100).optional().describe('Tells apart those who share an account or a key.'),
  spotCheck: z.stringbool().optional().describe('Only the pages of the spot check.'),
});
export type ReviewQuery = z.infer<typeof ReviewQuery>;
