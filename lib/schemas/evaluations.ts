import { z } from 'zod';
import { PROTOCOLS } from '@/lib/analyse/types';
import { Count, Id, Method, Paging, PaperOptions, Time, whole } from './common';

const Protocol = z.enum(PROTOCOLS);
const Target = z.enum(['category', 'site']);

export const NewEvaluation = z.strictObject({
  method: Method.optional().describe('The default is the corpus’s method.'),
  protocol: Protocol.exclude(['test-set'])
    .optional()
    .describe('`by-site`, the default, stands for new sites, and `by-page` for the rest of the same sites.'),
  test: Id.optional().describe('The name or id of another corpus, whose labelled pages are the test set.'),
  render: z.enum(['always', 'never']).optional().describe('`never` scores the answers from markup.'),
  target: Target.default('category'),
  seed: whole(0, 2 ** 31 - 1).default(1),
  grid: PaperOptions.shape.grid.unwrap().optional(),
  k: PaperOptions.shape.k.unwrap().optional(),
  tags: PaperOptions.shape.tags.unwrap().optional(),
  similarity: PaperOptions.shape.similarity.unwrap().optional(),
});
export type NewEvaluation = z.infer<typeof NewEvaluation>;

export const Report = z
  .object({
    protocol: Protocol.describe('`by-page` also stands in for `by-site` where there are too few sites.'),
    headline: z.string().nullable().default(null).describe('How good the model is, in words. Null before 0.3.0.'),
    tooFew: z.boolean().default(false).describe('There are too few labels to judge by.'),
    estimate: z
      .object({
        accuracy: z.number(),
        interval: z.array(z.number()).length(2),
        isUnlike: z.boolean().describe('The labelled pages are unlike the rest, so the accuracy may be much higher.'),
      })
      .nullable()
      .default(null)
      .describe('The headline’s figure: for the unlabelled pages, where there are 30 or more.'),
    noneOfThese: z
      .object({
        turnedAway: z.number().nullable().describe('The share of pages of no category that were turned away.'),
        pages: Count,
        from: z
          .enum(['labels', 'left-out-categories'])
          .describe('Without pages that are labelled so, each category is left out of training in turn.'),
        wronglyTurnedAway: z.number().describe('The share of the categories’ own pages that were.'),
      })
      .nullable()
      .default(null),
    advice: z
      .object({
        moreLabelsHelp: z.boolean(),
        categories: z.array(z.string()).describe('Those that more labels would help most.'),
        text: z.string(),
      })
      .nullable()
      .default(null),
    warnings: z.array(z.string()),
    total: Count.describe('How many pages were tested. Leave-one-out with the method `paper` counts captures.'),
    correct: Count,
    failed: Count.describe('Labelled pages that did not render, and so are not in the total.'),
    accuracy: z.number(),
    interval: z.array(z.number()).length(2).describe('The 95% confidence interval of the accuracy.'),
    macroF1: z.number(),
    baseline: z.number().describe('The accuracy of always answering with the commonest label.'),
    labels: z.array(z.string()),
    colours: z.array(z.string()),
    matrix: z.array(z.array(Count)).describe('A row for each true label, and a column for each predicted label.'),
    perLabel: z.array(
      z.object({ label: z.string(), support: Count, precision: z.number(), recall: z.number(), f1: z.number() }),
    ),
    calibrationError: z.number(),
    calibration: z.array(z.object({ confidence: z.number(), accuracy: z.number(), count: Count })),
    learningCurve: z.array(
      z.object({
        examples: z.number(),
        accuracy: z.number(),
        recall: z.array(z.number().nullable()).default([]).describe('In the order of `labels`.'),
      }),
    ),
    confusedPairs: z.array(z.object({ truth: z.string(), predicted: z.string(), count: Count })),
  })
  .meta({ id: 'Report' });
export type Report = z.infer<typeof Report>;

export const EvaluationOptions = z.object({
  method: Method,
  paper: PaperOptions,
  protocol: Protocol,
  target: Target,
  seed: Count,
  modality: z.literal('markup').optional().describe('Given where the pages are read as markup.'),
  test: z.object({ id: Id, name: z.string() }).optional(),
});

export const Evaluation = z
  .object({
    id: Id,
    corpusId: Id,
    options: EvaluationOptions,
    state: z.enum(['queued', 'running', 'done', 'failed']),
    progress: z.number(),
    message: z.string().nullable(),
    createdAt: Time,
    outdated: z.boolean().describe('Labels have changed since it ran.'),
    report: Report.nullable(),
  })
  .meta({ id: 'Evaluation' });
export type Evaluation = z.infer<typeof Evaluation>;

export const EvaluationItem = z.object({
  captureId: Id,
  pageId: Id,
  name: z.string(),
  title: z.string(),
  truth: z.string(),
  predicted: z.string(),
  confidence: z.number(),
});
export type EvaluationItem = z.infer<typeof EvaluationItem>;

export const CellFilter = Paging.extend({ truth: z.string().optional(), predicted: z.string().optional() });
export type CellFilter = z.infer<typeof CellFilter>;
