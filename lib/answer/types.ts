// What goes into `answerPage`, and what comes out. It is all plain data, so that it can cross to a thread.
import type { DescriptorKey, Descriptors, Grid, Method, Pixels, Signal } from '@/lib/analyse/types';
import type { PageBytes } from '@/lib/formats/saved/types';
import type { SignInSign } from '@/lib/formats/sign-in';
import type { FlatAnswer } from '@/lib/schemas';
import type { Block, ContentChoices, Extraction, PageRecord, SegmentOptions } from '@/lib/segment';
import type { Note, Snapshot } from '@/lib/snapshot';
import type { PackedModel } from './packed-model';

export type LoadedPage = {
  /** What the site was asked for. Null for a saved page. */
  url: string | null;
  /** Empty where it is not known. */
  finalUrl: string;
  httpStatus?: number;
  /** Whether the response's headers say that it is a bot check. */
  challenged?: boolean;
  /** Whether the site was sent what a signed-in browser holds. A sign-in page then means that this has run out. */
  hasSession?: boolean;
  notes: Note[];
} & ({ rendered: true; snapshot: Snapshot } | { rendered: false; markup: PageBytes | string });

export interface Wanted {
  /** For rendered pages or for markup, as the page is. Without one, the category is the page type. */
  own?: PackedModel;
  map?: string;
  /** The examples that are this same page, and so must not vote. */
  skip?: string[];
  /** Which sign-in pages are failures, even without a session. By default none is. */
  refuses?: SignInSign;
  /** Answer a page that would be a failure for what it shows. */
  keepAnyway?: boolean;
  /** Renders of its template will show whether its markup is enough. */
  isSampled?: boolean;
  /** The page's time limit, which the answer has too. */
  timeoutSecs?: number;
  /** The descriptors to return, and the screenshot for those that read it. */
  keys?: DescriptorKey[];
  pixels?: Pixels;
  explains?: boolean;
  /** This and the rest each ask for the field of the same name. */
  snapshot?: boolean;
  excerpt?: boolean;
  content?: ContentChoices;
  records?: boolean;
  blocks?: SegmentOptions;
  anglogram?: Grid;
}

export interface Answered {
  outcome: 'ok';
  title: string;
  finalUrl: string;
  httpStatus?: number;
  answer: FlatAnswer;
  method: Method;
  /** Of an answer from markup: a render may well give another. */
  weak: boolean;
  descriptors: Descriptors;
  /** With the method `paper`, the nearest examples. */
  voters: { id: string; similarity: number }[];
  signals: Signal[];
  pageTypeSignals: Signal[];
  /** Encoded, to be stored. */
  snapshot?: Uint8Array;
  /** The start of its main text. */
  excerpt?: string;
  content?: Extraction;
  records?: PageRecord[];
  blocks?: { width: number; height: number; blocks: Block[] };
  anglogram?: Record<string, number[]>;
}
