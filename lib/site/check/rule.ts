// What a rule is given, and what it gives.
import type { Evidence, Severity } from '@/lib/schemas';
import type { Box } from '@/lib/snapshot';
import type { Located } from '../captures';
import type { ContentDifference } from '../compare/content';
import { excerptOf } from '../facts/reading';
import type { Page, Site } from './site';

/** What a rule found on one page. It becomes a finding once its cause is known. */
export interface Problem {
  message: string;
  /** Tells it from the rule's other problems on the page. An approval holds for as long as this stays the same. */
  subject?: string;
  /** In place of the rule's. */
  severity?: Severity;
  before?: Evidence;
  after?: Evidence;
  /** The address that does not answer, where mending that would end the problem. */
  broken?: string;
  /** A cause that is no template, with the sentence for it. */
  cause?: { name: string; title: string };
}

/** The rule cannot be answered, wholly or in part. */
export interface NotChecked {
  notChecked: string;
}

export const NO_EXCHANGE: NotChecked = {
  notChecked: 'A capture is of a saved page, or from before Pagekin 0.3.0, and so lacks the site’s answers.',
};
export const OLD_SNAPSHOT: NotChecked = { notChecked: 'A capture is from before Pagekin 0.3.0, and holds too little.' };

export const NOT_RENDERED: NotChecked = { notChecked: 'Only their markup was read.' };
export const TWO_WAYS: NotChecked = {
  notChecked:
    'One capture was rendered, and the other read from markup. Capture both in one way, or approve the newer.',
};

type Verdicts = Problem | NotChecked | (Problem | NotChecked)[] | false | null | undefined;

/** One address of a site. `before` and `oldSite` are missing where there is no earlier state. */
export interface Visit {
  path: string;
  before?: Located;
  after?: Located;
  oldSite?: Site;
  site: Site;
  /** Why it no longer gives a page, if it does not. */
  gone: string | null;
  movedTo: string | null;
  /** Where an older address is now: the same, where it redirects to, or where its content has moved. */
  follow(address: string): string;
}

export interface Change extends Visit {
  old: Page;
  now: Page;
  content: ContentDifference;
}

/** A rule has one or more of the three methods. */
export interface Rule {
  severity: Severity;
  /** Completes "The page …" and "12 pages …". */
  says: [string, string];
  advice: string;
  /**
   * `browser`: it needs what only a render shows. `head`: it reads only what is the same in a page's markup and in its
   * render, and so can compare the one with the other.
   */
  reads?: 'browser' | 'head';
  /** For every address, whether or not it gives a page. */
  ofAddress?(visit: Visit): Verdicts;
  /** For every page. Where there is an older capture, it gives only what is new since. */
  ofPage?(now: Page, old: Page | undefined, visit: Visit): Verdicts;
  /** For a page with two good captures. */
  ofChange?(change: Change): Verdicts;
}

export function evidence(value: string | null | undefined, box?: Box | null): Evidence {
  return { value: value ? excerptOf(value, 300) : null, box: box ?? null };
}

export function quoted(text: string): string {
  return `“${excerptOf(text, 80)}”`;
}
