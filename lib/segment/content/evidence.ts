import type { Snapshot } from '@/lib/snapshot';
import type { PageTree } from '../tree';
import { passageRows } from './features';
import type { Passage } from './passages';
import { makeOf, sectionsOf } from './sections';
import { tokensOf } from './tokens';

/** All that the model is told about one passage. */
export interface Evidence {
  words: number;
  tokens: string[];
  row: ArrayLike<number>;
  /** The first and the last-plus-one passage of each section around it, end to end. */
  ranges: number[];
  /** Equal for passages that are marked up alike, such as the bodies of a thread's posts. */
  kind: number;
}

export function evidenceOf(snapshot: Snapshot, tree: PageTree, passages: Passage[]): Evidence[] {
  const sections = sectionsOf(tree, passages);
  const rows = passageRows(snapshot, tree, passages, sections);
  const tokens = tokensOf(tree, passages, sections);
  const kinds = new Map<string, number>();
  return passages.map(({ words, holder }, at) => {
    const key = `${holder.depth} ${makeOf(holder)} ${makeOf(holder.parent ?? holder)}`;
    if (!kinds.has(key)) kinds.set(key, kinds.size);
    const ranges = sections[at].flatMap(({ from, to }) => [from, to]);
    return { words: words.length, tokens: tokens[at], row: rows[at], ranges, kind: kinds.get(key)! };
  });
}
