import type { Snapshot } from '@/lib/snapshot';
import type { PageNode } from '../node';
import { HEADING } from '../tags';
import type { PageTree } from '../tree';
import { cuesOf, type CueShare } from './cues';
import type { Passage } from './passages';
import { wordsIn, type Word } from './words';

/** What a passage is measured against. */
export interface PageFacts {
  root: PageNode;
  /** The passage that is most like the page's title; -1 for none. */
  headline: number;
  headlineChars: number;
  title: Set<Word>;
  description: Set<Word>;
  structured: Set<Word>;
  cueShare: CueShare;
  /** For each passage, the last heading up to it; -1 for none. */
  headings: number[];
  /** For each passage, the first that has its text, and how many do. */
  copies: { first: number; count: number }[];
}

export function factsOf(snapshot: Snapshot, { root }: PageTree, passages: Passage[], headline: number): PageFacts {
  const descriptions = snapshot.meta.filter(({ name }) => /description$/i.test(name)).map(({ content }) => content);
  const byText = new Map<string, PageFacts['copies'][number]>();
  const copies = passages.map(({ text }, at) => {
    const copy = byText.get(text) ?? { first: at, count: 0 };
    if (copy.count++ === 0) byText.set(text, copy);
    return copy;
  });
  let heading = -1;
  return {
    root,
    headline,
    headlineChars: passages[headline]?.spans[0].node.charsBefore ?? 0,
    title: new Set(wordsIn(snapshot.title)),
    description: new Set(wordsIn(descriptions.join(' '))),
    structured: new Set(wordsIn(snapshot.jsonLd.join(' ').slice(0, 50_000))),
    cueShare: cuesOf(snapshot, descriptions, passages, headline),
    headings: passages.map(({ holder }, at) => (heading = HEADING.test(holder.tag) ? at : heading)),
    copies,
  };
}
