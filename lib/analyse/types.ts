// Screens import this file, so it may import only types.
import type { DescriptorKind, Grid } from '@/lib/describe';
import type { Box } from '@/lib/snapshot';

export type { Grid, Pixels } from '@/lib/describe';

export const METHODS = ['paper', 'layout', 'full'] as const;
export type Method = (typeof METHODS)[number];

/** What code outside this room may need to know about a method. The rest is in `methods/index.ts`. */
export const METHOD_INFO: Record<Method, { readsPaperOptions: boolean; readsMarkup: boolean }> = {
  paper: { readsPaperOptions: true, readsMarkup: false },
  layout: { readsPaperOptions: false, readsMarkup: false },
  full: { readsPaperOptions: false, readsMarkup: true },
};

/** The choices that the paper leaves open. */
export interface PaperOptions {
  grid: Grid;
  k: number;
  tags: 'all' | 'reduced';
  similarity: 'published' | 'symmetric';
}

export const PAPER_DEFAULTS: PaperOptions = {
  grid: { columns: 32, rows: 32 },
  k: 1,
  tags: 'all',
  similarity: 'published',
};

/** What a model is shown of a page. Each has models of its own, calibrated on its own kind of snapshot. */
export const MODALITIES = ['rendered', 'markup'] as const;
export type Modality = (typeof MODALITIES)[number];

export interface Recipe {
  method: Method;
  paper: PaperOptions;
  /** The default is `rendered`. Only a method that `readsMarkup` has the other. */
  modality?: Modality;
}

/** Names one way of describing a page. Vectors are compared only under equal keys. */
export interface DescriptorKey {
  kind: DescriptorKind;
  version: number;
  parameters: string;
}

/** A page's descriptors as they are stored, by kind. */
export type Descriptors = Record<string, Uint8Array>;

/** The label of an example that is in no category. It is also the name of the category that holds such pages. */
export const NONE = 'None of these';

/** One good capture of a labelled page. `id` is the capture's, and `label` names its category. */
export interface ExampleInfo {
  id: string;
  page: string;
  site: string;
  /** A saved page that names no URL, whose `site` is only its file's name. */
  siteUnknown?: boolean;
  label: string;
}

export interface Example extends ExampleInfo {
  descriptors: Descriptors;
}

/** What to call a label in a message. */
export type NameOf = (label: string) => string;

export interface Verdict {
  /** The best guess, even when unsure. */
  label: string;
  confidence: number;
  /** Most likely first; they sum to 1. */
  probabilities: { label: string; probability: number }[];
  /** A sentence that says why the verdict is doubtful, or null if it is not. */
  unsure: string | null;
  /** Under `paper`, the nearest examples, of which the first k voted. */
  nearest: { id: string; similarity: number }[] | null;
}

/** One reason for a verdict. */
export interface Signal {
  /** In plain words: "a grid of 24 cards with prices". */
  text: string;
  /** Its share of the evidence for the verdict, from 0 to 1. */
  weight: number;
  /** Where it is on the page; none for a signal such as the URL. */
  boxes: Box[];
}

export const PROTOCOLS = ['by-site', 'by-page', 'leave-one-out', 'test-set'] as const;
export type Protocol = (typeof PROTOCOLS)[number];

export interface EvaluationRecipe extends Recipe {
  protocol: Protocol;
  target: 'category' | 'site';
  seed: number;
}

export interface EvaluationReport {
  /** `by-page` stands in for `by-site` when there are too few sites. */
  protocol: Protocol;
  /** How good the model is, in a sentence or two. */
  headline: string;
  /** The figures say too little to go by. */
  tooFew: boolean;
  estimate: Estimate;
  noneOfThese: TurningAway | null;
  advice: Advice | null;
  warnings: string[];
  /** The pages tested. Under leave-one-out, the paper's method tests every capture. */
  total: number;
  correct: number;
  accuracy: number;
  /** The 95% confidence interval of the accuracy. */
  interval: [number, number];
  macroF1: number;
  /** The accuracy of always naming the largest label. */
  baseline: number;
  labels: string[];
  /** Rows are the truth. */
  matrix: number[][];
  perLabel: { label: string; support: number; precision: number; recall: number; f1: number }[];
  calibrationError: number;
  calibration: { confidence: number; accuracy: number; count: number }[];
  learningCurve: CurvePoint[];
  confusedPairs: { truth: string; predicted: string; count: number }[];
}

/** What the headline says. Where there are enough unlabelled pages, it is of those. */
export interface Estimate {
  accuracy: number;
  interval: [number, number];
  /** The labelled pages are no fair sample of the rest, so only the interval's low end says anything. */
  isUnlike: boolean;
}

export interface CurvePoint {
  examples: number;
  accuracy: number;
  /** In the order of `labels`. Null for one that was not tested. */
  recall: (number | null)[];
}

export interface TurningAway {
  /** The share of pages of no category that were turned away. Null where there were none to try. */
  turnedAway: number | null;
  pages: number;
  /** Where no page is labelled so, each category is left out of training in turn, and its pages stand in. */
  from: 'labels' | 'left-out-categories';
  /** The share of the categories' own pages that were turned away. */
  wronglyTurnedAway: number;
}

export interface Advice {
  moreLabelsHelp: boolean;
  /** Those that more labels would help most. */
  categories: string[];
  text: string;
}

/** How one example fared when it was held out. */
export interface HeldOut {
  id: string;
  truth: string;
  /** `NONE` where it was turned away. */
  predicted: string;
  confidence: number;
  unsure: boolean;
  /** The probability given to `truth`. */
  truthProbability: number;
}

/** One histogram per tag or role, for charts. Empty ones are left out. */
export interface Histograms {
  /** 36 counts per upper-case tag. */
  anglogram: Record<string, number[]>;
  /** The share of the page that each visual role covers, by the role's name in plain words. */
  roles: Record<string, number>;
}

/** The descriptors that similar pages can be found by. */
export const LIKENESSES = ['layout', 'colour'] as const;
export type Likeness = (typeof LIKENESSES)[number];
