import type { Snapshot } from '@/lib/snapshot';
import { pagePassages } from '@/lib/segment/content';
import { evidenceOf } from '@/lib/segment/content/evidence';
import type { Evidence } from '@/lib/segment/content/evidence';
import type { Passage } from '@/lib/segment/content/passages';
import { shinglesIn, wordsIn } from '@/lib/segment/content/words';
import { countBy } from '@/lib/learn';
import type { TruePage } from './pages';

export interface LabelledText {
  site: string;
  pageType: string;
  evidence: Evidence[];
  /** For each passage, the share of it that is in the true text. */
  targets: number[];
}

const SHINGLE = 4;

/** A page that was rendered is learned both ways. */
export function labelledTexts(page: TruePage): LabelledText[] {
  return [page.markup(), page.rendered?.()].flatMap((snapshot) => (snapshot ? labelText(page, snapshot) : []));
}

function labelText({ site, pageType, truth }: TruePage, snapshot: Snapshot): LabelledText {
  const { tree, passages, headline } = pagePassages(snapshot);
  // The whole corpus is in memory at once.
  const evidence = evidenceOf(snapshot, tree, passages, headline).map((passage) => ({
    ...passage,
    tokens: Int32Array.from(passage.tokens),
  }));
  return { site, pageType, evidence, targets: align(passages, truth) };
}

/** A word is content when a few words around it are in the true text, or when its passage is a line of it. */
function align(passages: Passage[], truth: string): number[] {
  const words = passages.flatMap((passage) => passage.words);
  const shingles = shinglesIn(words, SHINGLE);
  const [inTruth, inPage] = [countBy(shinglesIn(wordsIn(truth), SHINGLE), Number), countBy(shingles, Number)];
  const covered = new Float64Array(words.length);
  shingles.forEach((shingle, start) => {
    // Of two copies of a text that the truth has once, each is half right.
    const credit = Math.min((inTruth.get(shingle) ?? 0) / inPage.get(shingle)!, 1);
    for (let at = start; at < start + SHINGLE; at++) covered[at] = Math.max(covered[at], credit);
  });
  const trueLines = countBy(truth.split('\n'), (line) => wordsIn(line).join());
  const pageLines = countBy(passages, (passage) => passage.words.join());
  let start = 0;
  return passages.map(({ words: own }) => {
    const sum = covered.subarray(start, (start += own.length)).reduce((a, b) => a + b, 0);
    const line = own.join();
    return own.length === 0
      ? 0
      : Math.max(sum / own.length, Math.min((trueLines.get(line) ?? 0) / pageLines.get(line)!, 1));
  });
}
