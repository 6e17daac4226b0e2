// The words that a report's screen, file and table share.
import { PAGE_TYPES } from '@/lib/analyse/page-types/catalogue';
import { counted, listed } from '@/lib/quantities';
import {
  SAMPLE_KINDS,
  type ComparedPages,
  type Summary,
  type SiteChange,
  type SitePage,
  type SiteReport,
} from '@/lib/schemas';
import { FAILURES } from '@/lib/snapshot/outcome';

type Chosen = SiteReport['sample'][number];

const KIND_NAMES = {
  home: 'a home page',
  login: 'a sign-in page',
  contact: 'a contact page',
  search_results: 'a search page',
  legal: 'a legal page',
};

export const CHANGES: Record<SiteChange, { title: string; meaning: string; tone?: 'warn' | 'bad' }> = {
  gone: { title: 'Gone', meaning: 'These pages can no longer be opened.', tone: 'bad' },
  redirected: { title: 'Redirected', meaning: 'These addresses now lead to another page.', tone: 'warn' },
  'content-lost': { title: 'Content lost', meaning: 'Much of what these pages said is missing.', tone: 'bad' },
  new: { title: 'New', meaning: 'These pages were not there before.' },
  edited: {
    title: 'Edited',
    meaning: 'Some words, the number of pictures, or something in the head or behind the page, differ.',
  },
  restyled: { title: 'Restyled', meaning: 'These pages have the same words in another design.' },
  same: { title: 'Same', meaning: 'Neither the words nor the design have changed.' },
};

/** What a check did not look at, so that no verdict is taken for more than it is. */
export function limitsOf({ rulesNotChecked, idleSelectors }: Summary): string[] {
  return [
    ...rulesNotChecked.map(
      ({ rules, pages, reason }) => `Not checked on ${counted(pages, 'page')}: ${listed(rules)}. ${reason}`,
    ),
    ...idleSelectors.map((selector) => `The selector “${selector}”, which is to be ignored, matches nothing.`),
  ];
}

export function cautionsOf({ notCompared, unchecked }: ComparedPages): string[] {
  return [
    ...(unchecked > 0
      ? [
          `The newer site has not answered for ${counted(unchecked, 'path')} that its corpus lacks. Each counts as gone, though it may redirect, or only have been missed.`,
        ]
      : []),
    ...(notCompared > 0
      ? [`This leaves out ${counted(notCompared, 'page')} that only one of the two runs rendered.`]
      : []),
  ];
}

export function sampleReasons({ kinds, template, random }: Chosen, page: SitePage): string[] {
  return [
    ...kinds.map((kind) => PAGE_TYPES[kind].title),
    ...(template ? [`Template ${page.template}`] : []),
    ...(random ? ['At random'] : []),
  ];
}

/** Reads like “a sign-in page or a search page”. Empty where the sample has every kind. */
export function missingKinds(sample: Chosen[]): string {
  const missing = SAMPLE_KINDS.filter((kind) => !sample.some(({ kinds }) => kinds.includes(kind)));
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(missing.map((kind) => KIND_NAMES[kind]));
}

export function failureText({ outcome, status }: SitePage): string {
  if ((status ?? 0) >= 400) return `HTTP status ${status}`;
  return outcome === 'ok' ? '' : FAILURES[outcome];
}
