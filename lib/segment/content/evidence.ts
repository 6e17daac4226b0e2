import type { Snapshot } from '@/lib/snapshot';
import type { PageTree } from '../tree';
import { passageRows } from './features';
import { factsOf } from './page-facts';
import type { Passage } from './passages';
import { makeOf, sectionsOf } from './sections';
import { tokensOf } from './tokens';

/** All that the model is told about one passage. */
export interface Evidence {
  words: number;
  tokens: ArrayLike<number>;
  row: ArrayLike<number>;
  /** The first and the last-plus-one passage of each section around it, end to end. */
  ranges: number[];
  /** Equal for passages that are marked up alike, such as the bodies of a thread's posts. */
  kind: number;
}

export function evidenceOf(snapshot: Snapshot, tree: PageTree, passages: Passage[], headline: number): Evidence[] {
  const sections = sectionsOf(tree, passages);
  const rows = passageRows(tree, passages, sections, factsOf(snapshot, tree, passages, headline));
  const tokens = tokensOf(tree, passages, sections);
  const kinds = new Map<string, number>();
  return passages.map(({ words, holder }, at) => {
    const key = `${holder.depth} ${makeOf(holder)} ${makeOf(holder.parent ?? holder)}`;
    let kind = kinds.get(key);
    if (kind === undefined) kinds.set(key, (kind = kinds.size));
    const ranges: number[] = [];
    for (const { from, to } of sections[at]) ranges.push(from, to);
    return { words: words.length, tokens: tokens[at], row: rows[at], ranges, kind };
  });
}
