import { isRendered, union } from '@/lib/snapshot';
import type { Box, Snapshot } from '@/lib/snapshot';
import { leavesOf } from '../leaves';
import { closest } from '../node';
import { boxAround } from '../region';
import { templateLeaves } from '../template';
import { wholeTree } from '../tree';
import type { PageTree } from '../tree';
import type { Content } from '../types';
import { resolverOf, type Resolve } from './addresses';
import { documentOf } from './document';
import { evidenceOf } from './evidence';
import { headlineOf, ownTitle } from './headline';
import { mend } from './mend';
import { contentChances, keepLikeliest } from './model';
import type { ContentModel } from './model';
import { passagesOf } from './passages';
import type { Passage } from './passages';
import { withPictures } from './pictures';
import { toMarkdown, toText } from './writers';

/** A repeated passage of this many words is given only once. Shorter ones, such as an address, may rightly recur. */
const REPEAT_WORDS = { hidden: 4, seen: 12 };
/** Shorter passages are kept even if the site's other pages have them, since "Specifications" is still content. */
const TEMPLATE_WORDS = 5;

/** A page in passages. The content and every field are read from this one walk of it. */
export interface PagePassages {
  snapshot: Snapshot;
  tree: PageTree;
  passages: Passage[];
  /** The passage that is most like the page's title; -1 for none. */
  headline: number;
  resolve: Resolve;
}

export interface ChosenContent extends PagePassages {
  pageType: string;
  /** In document order. */
  kept: Set<Passage>;
}

export function pagePassages(snapshot: Snapshot): PagePassages {
  const tree = wholeTree(snapshot);
  const passages = passagesOf(tree);
  return { snapshot, tree, passages, headline: headlineOf(snapshot, passages), resolve: resolverOf(snapshot) };
}

/** Text that the page shares with `others` of its site is left out. */
export function chooseContent(
  model: ContentModel,
  page: PagePassages,
  pageType: string,
  others: Snapshot[] = [],
): ChosenContent {
  const { snapshot, tree, passages, headline } = page;
  const evidence = evidenceOf(snapshot, tree, passages, headline);
  const isTemplate = templateTest(tree, others);
  const chances = contentChances(model, evidence, pageType).map((chance, at) =>
    isTemplate(passages[at]) ? 0 : chance,
  );
  const likely = mend(passages, keepLikeliest(evidence, chances), headline, pageType);
  return { ...page, pageType, kept: new Set(withoutRepeats(passages.filter((_, at) => likely[at]))) };
}

export function writeContent(page: ChosenContent, pictures = false): Content {
  const { snapshot, tree, passages, headline, resolve, kept } = page;
  const document = documentOf(pictures ? withPictures(snapshot, tree, passages, kept, resolve) : [...kept], resolve);
  return {
    title: passages[headline]?.text.replaceAll('\n', ' ') ?? ownTitle(snapshot),
    text: toText(document),
    markdown: toMarkdown(document),
    genre: page.pageType,
    boxes: isRendered(snapshot) ? boxesOf(passages, kept) : [],
  };
}

function templateTest(tree: PageTree, others: Snapshot[]): (passage: Passage) => boolean {
  const leaves = others.length > 0 ? leavesOf(tree).filter(({ node }) => node.seen) : [];
  const shared = new Set([...templateLeaves(leaves, others)].map(({ node }) => node));
  return ({ spans, words }) =>
    words.length >= TEMPLATE_WORDS && spans.every(({ node }) => node.chars === 0 || shared.has(node));
}

/** Pages often hold a second copy for phones. The one that shows is kept. */
function withoutRepeats(passages: Passage[]): Passage[] {
  const firsts = new Map<string, Passage>();
  for (const passage of passages) {
    const first = firsts.get(passage.text);
    if (!first || (passage.holder.seen && !first.holder.seen)) firsts.set(passage.text, passage);
  }
  return passages.filter((passage) => {
    const isEntry = passage.code || closest(passage.holder, 2, ({ tag }) => tag === 'TD' || tag === 'TH');
    return (
      isEntry ||
      passage.words.length < REPEAT_WORDS[passage.holder.seen ? 'seen' : 'hidden'] ||
      firsts.get(passage.text) === passage
    );
  });
}

/** One box for each stretch of kept passages that runs down one column. */
function boxesOf(passages: Passage[], kept: Set<Passage>): Box[] {
  const boxes: Box[] = [];
  let continues = false;
  for (const passage of passages) {
    const runs = passage.spans.map(({ node }) => node).filter(({ seen, chars }) => seen && chars > 0);
    if (runs.length === 0) continue;
    if (kept.has(passage)) {
      const box = boxAround(runs);
      const last = boxes.at(-1);
      if (continues && last && box.y >= last.y && box.y - last.y - last.height < 100)
        boxes[boxes.length - 1] = union(last, box);
      else boxes.push(box);
    }
    continues = kept.has(passage);
  }
  return boxes;
}
