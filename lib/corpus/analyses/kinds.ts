import type { Grid } from '@/lib/analyse/types';
import type { Db } from '@/lib/db';
import type { SegmentOptions } from '@/lib/segment/types';
import type {
  Block,
  ChangedPage,
  Comparison,
  Content,
  GroupFilter,
  Health,
  Histograms,
  Triangulations,
} from '../shapes';

type OfCapture<More = unknown> = { captureId: string } & More;
type OfCorpus<More = unknown> = { corpusId: string } & More;

/** A page, as it was labelled when the answer was worked out. */
export interface Seen {
  page: string;
  label: string;
}

/** Each kind of question that workers answer. Answers name pages by id, and are filled in when they are read. */
export interface Analyses {
  histograms: { question: OfCapture<{ grid: Grid }>; answer: Histograms };
  triangles: { question: OfCapture<{ grid: Grid }>; answer: Triangulations };
  blocks: { question: OfCapture<SegmentOptions>; answer: Block[] };
  content: { question: OfCapture; answer: Content };
  comparison: { question: OfCapture<{ beforeId: string }>; answer: Comparison };
  similar: {
    question: OfCapture<OfCorpus<{ limit: number }>>;
    answer: { id: string; page: string; similarity: number }[];
  };
  groups: {
    question: OfCorpus<GroupFilter>;
    answer: { labelledToo: boolean; leftOut: number; groups: { pages: string[]; urlPattern: string }[] };
  };
  health: {
    question: OfCorpus;
    answer: {
      examples: number;
      suspects: (Seen & { suggested: string; confidence: number })[];
      duplicates: { pages: string[]; similarity: number }[];
      outliers: (Seen & { similarity: number })[];
      thin: (Omit<Health['thin'][number], 'category'> & { label: string })[];
    };
  };
  review: { question: OfCorpus; answer: { page: string; suggested: string | null; confidence: number }[] };
  changes: { question: OfCorpus; answer: (Omit<ChangedPage, 'page'> & { page: string })[] };
}

export type Kind = keyof Analyses;
export type Answerer<K extends Kind> = (db: Db, question: Analyses[K]['question']) => Promise<Analyses[K]['answer']>;

/** These read a whole corpus, and wait their turn with training and evaluation. */
export const SLOW_KINDS: readonly Kind[] = ['groups', 'health', 'review', 'changes'];

/** Whom analyses' jobs are for. */
export const ANALYSES = 'analyses';
