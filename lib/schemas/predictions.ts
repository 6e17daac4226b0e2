import { z } from 'zod';
import { Access } from '@/lib/access';
import { RenderChoices } from '@/lib/render-request';
import { Box, Count, Grid, Id, Method, Name, OutcomeName, Paging, Time } from './common';
import { Content } from './content';
import { AnswerOptions, Upload } from './imports';
import { PageType } from './page-types';
import { Capture, LabelChoice, SeenPage } from './pages';

export const Neighbour = z
  .object({
    url: z.string().describe('The file’s name, for a page that has no URL.'),
    category: z.string().nullable(),
    similarity: z.number(),
    colour: z.string().nullable(),
    title: z.string(),
    pageId: Id,
    captureId: Id,
  })
  .meta({ id: 'Neighbour' });
export type Neighbour = z.infer<typeof Neighbour>;

export const Signal = z.object({
  text: z.string(),
  weight: z.number().describe('Its share of all the evidence. Only the strongest signals are listed.'),
  boxes: z.array(Box),
});
export type Signal = z.infer<typeof Signal>;

export const Answer = z
  .object({
    model: z
      .string()
      .describe('The model’s id. With no corpus it is the page-type model’s, which starts with `page-types`.'),
    method: Method,
    modelIsCurrent: z.boolean().describe('False if labels changed between its training and this answer.'),
    category: z.string().describe('The best guess, even when unsure.'),
    confidence: z.number(),
    unsure: z.boolean(),
    unsureReason: z.string().nullable(),
    ranking: z.array(z.object({ category: z.string(), colour: z.string(), probability: z.number() })),
    neighbours: z.array(Neighbour).describe('The pages with the most similar layout, whichever method answered.'),
    voters: z
      .array(Neighbour)
      .describe('With the method `paper`, the k pages nearest by anglogram, whose vote gave the answer.'),
    signals: z.array(Signal),
    grid: Grid,
    noneOfThese: z.boolean().describe('It is unsure because the page seems to belong to none of the categories.'),
    map: z.string().nullable().describe('The map that was asked for, which gave `category` its name.'),
    pageType: Capture.shape.pageType,
    pageTypeSignals: z.array(Signal).describe('The reasons for the page type.'),
    notes: Capture.shape.notes,
    probabilities: z.record(z.string(), z.number()).describe('The ranking, by category.'),
    rendered: z
      .boolean()
      .describe('False where only the markup was read. Such an answer has no neighbours or signals.'),
  })
  .meta({ id: 'Answer' });
export type Answer = z.infer<typeof Answer>;

/** What every answer says, whether of a single page, in a list, or from the library. */
export const FlatAnswer = Answer.pick({
  model: true,
  category: true,
  confidence: true,
  unsure: true,
  unsureReason: true,
  probabilities: true,
  notes: true,
  noneOfThese: true,
  rendered: true,
}).extend({ pageType: PageType });
export type FlatAnswer = z.infer<typeof FlatAnswer>;

/** A page's input and outcome. Once that is `ok`, it has the rest too. */
export const AnswerLine = z.object({
  input: z.string(),
  outcome: z
    .enum([...OutcomeName.options, 'waiting'])
    .describe('`waiting` until the page has an answer or has failed.'),
  message: z.string().optional(),
  finalUrl: z.string().optional(),
  ...FlatAnswer.extend({ pageType: Answer.shape.pageType, neighbours: Answer.shape.neighbours }).partial().shape,
  content: Content.optional().describe('Where `extract` was asked for.'),
});
export type AnswerLine = z.infer<typeof AnswerLine>;

export const EarlyAnswer = FlatAnswer.partial()
  .required({ pageType: true, notes: true, rendered: true })
  .meta({ id: 'EarlyAnswer' });
export type EarlyAnswer = z.infer<typeof EarlyAnswer>;

export const Prediction = z
  .object({
    id: Id,
    corpus: z.object({ id: Id, name: z.string() }).nullable(),
    createdAt: Time,
    capture: Capture,
    answer: Answer.nullable(),
    pageId: Id.nullable().describe('The page that it became, once a person has accepted or corrected the answer.'),
    ...AnswerLine.shape,
    early: EarlyAnswer.nullable().describe(
      'While the page renders, what its markup says, if `early` was asked for. It has no category until the corpus has a model for markup.',
    ),
  })
  .meta({ id: 'Prediction' });
export type Prediction = z.infer<typeof Prediction>;

export const EarlierResult = z.object({
  id: Id.describe('The id of the prediction, and of its capture.'),
  name: z.string().describe('The URL, or else the name of the file.'),
  title: z.string(),
  pageType: PageType.nullable(),
  similarity: z.number(),
});
export type EarlierResult = z.infer<typeof EarlierResult>;

export const NewPrediction = z.strictObject({
  url: z.string().max(4096).optional(),
  upload: Upload.optional().describe('A saved page. If `url` is given too, the file is treated as a copy of that URL.'),
  html: z.string().optional().describe('A page’s HTML, in place of `upload`. Give its `url` too, if it has one.'),
  corpus: Id.optional().describe('A name or id. Without one, the category is the page type.'),
  early: z
    .boolean()
    .optional()
    .describe(
      'While a URL renders, also answer from its markup, which fetches it twice. `wait` then ends at the first answer.',
    ),
  ...AnswerOptions.shape,
  ...RenderChoices.omit({ timeoutSecs: true }).shape,
  access: Access.optional(),
});
export type NewPrediction = z.infer<typeof NewPrediction>;

export const Acceptance = z.strictObject({
  corpus: Id.optional().describe('The corpus to add the page to. The default is the corpus that answered.'),
  category: Name.optional().describe('A category’s name. A new name creates it.'),
  categoryId: LabelChoice.shape.categoryId,
  version: Count.nullable()
    .optional()
    .describe(
      'If the corpus already has this page, the `version` that you last read: you need it to change the label. Null says that you saw no such page.',
    ),
  deleted: SeenPage.shape.deleted,
});
export type Acceptance = z.infer<typeof Acceptance>;

export const BatchLine = z
  .object({
    id: z.string().optional().describe('The table’s `id` column.'),
    position: Count.describe('Its place in the list, counted from 1.'),
    ...AnswerLine.shape,
    prediction: Id,
  })
  .meta({ id: 'BatchLine' });
export type BatchLine = z.infer<typeof BatchLine>;

export const BatchPaging = Paging.extend({
  order: z
    .enum(['input', 'arrival'])
    .default('input')
    .describe(
      '`input` keeps the order of the list, and stops at the first input with no answer yet unless `waiting` is true. `arrival` gives answers in the order that they were made.',
    ),
  waiting: z
    .boolean()
    .optional()
    .describe('With `order=input`, also give a line for each input that has no answer yet, saying why.'),
});
export type BatchPaging = z.infer<typeof BatchPaging>;

export const SampleGenre = z.enum(['article', 'product', 'listing', 'forum']);
export type SampleGenre = z.infer<typeof SampleGenre>;
