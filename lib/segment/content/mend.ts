// The model judges passages one by one, and a short one hardly moves its score. These rules make the result whole.
import { sum } from '@/lib/learn/vectors';
import { ancestorsOf, closest, contains, type PageNode } from '../node';
import { HEADING } from '../tags';
import { isButton, isHidden } from './ornaments';
import type { Passage } from './passages';
import { PRICE } from '../prices';
import { isStruck } from './spans';
import { tableFinder, type TableGrid, type PlacedCell } from './tables';

/** A product's price is looked for in this many passages from the headline on, and then in a few before it. */
const PRICE_WITHIN = { after: 16, before: 3 };
const LISTING = /listing|collection|forum_index|search_results/;
const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b\s*/i;
const PATH = /^(https?:\/\/[^/\s]+)?\/\S*$/;
/** What holds text that a reader can open. */
const DISCLOSURE =
  /accordion|tab|collaps|panel|faq|answer|more|toggle|expand|spoiler|descri|detail|content|slide|spec/i;
const MESSAGE = /alert|error|warning|toast|status|success|invalid|notif|modal|dialog|fallback/i;
/** More hidden text than this is a part of the page that scripts would have shown. */
const MESSAGE_CHARS = 400;
const STORY_CHARS = { short: 500, whole: 800 };
const DATA_CHARS = 200;

export function mend(passages: Passage[], likely: boolean[], headline: number, pageType: string): boolean[] {
  const isNoise = (passage: Passage): boolean =>
    isUnshownMessage(passage) ||
    (pageType === 'article' ? isCaption(passage) : pageType === 'product' && isData(passage));
  const kept = likely.map((isLikely, at) => isLikely && !isNoise(passages[at]));
  fillLists(passages, kept);
  fillTables(passages, kept);
  fillGaps(passages, kept);
  keepEndpoints(passages, kept);
  matchHeadings(passages, kept, pageType);
  if (headline < 0) return kept;
  kept[headline] = true;
  if (pageType === 'article') keepToOwnArticle(passages, kept, headline);
  if (/^(product|classified)$/.test(pageType) || isOffer(passages, headline)) keepPrice(passages, kept, headline);
  return kept;
}

/** Pages carry their error messages with them, hidden until they are needed. */
function isUnshownMessage({ holder }: Passage): boolean {
  const hidden = holder.seen ? undefined : closest(holder, 12, isHidden);
  if (!hidden || hidden.chars > MESSAGE_CHARS || hidden.attributes.hidden === 'until-found') return false;
  if (MESSAGE.test(hidden.names.text)) return true;
  const siblings = hidden.parent!.children;
  const opener = siblings.findLast(({ order, chars }) => order < hidden.order && chars > 0);
  const isOpenable =
    hidden.parent!.tag === 'DETAILS' ||
    DISCLOSURE.test(hidden.names.text) ||
    (opener !== undefined && (opener.tag !== 'P' || opener.children.some(isButton)));
  return !isOpenable;
}

/** A list that is mostly kept is kept whole. */
function fillLists(passages: Passage[], kept: boolean[]): void {
  // An item that holds more than text only lays out the page.
  const lists = passages.map(({ holder }) =>
    /^(LI|DT|DD)$/.test(holder.tag) && holder.children.every(({ inline, tag }) => inline || /^[OU]L$/.test(tag))
      ? holder.parent
      : null,
  );
  const balance = balanceOf(lists, passages, kept);
  lists.forEach((list, at) => (kept[at] ||= list !== null && balance.get(list)! > 0));
}

/** So is a table. Of any other, a row is kept whole or not at all, and the headings go with it. */
function fillTables(passages: Passage[], kept: boolean[]): void {
  const places = passages.map(tableFinder());
  const tables = balanceOf(
    places.map((place) => place?.grid),
    passages,
    kept,
  );
  const rows = balanceOf(
    places.map((place) => place?.row),
    passages,
    kept,
  );
  const isHeader = ({ grid, cell }: PlacedCell): boolean =>
    grid.headerRows < grid.rows.length && grid.rows.slice(0, grid.headerRows).some((row) => row.includes(cell));
  const used = new Set<TableGrid>();
  places.forEach((place, at) => {
    if (!place || isHeader(place)) return;
    kept[at] = tables.get(place.grid)! > 0 || rows.get(place.row)! > 0;
    if (kept[at]) used.add(place.grid);
  });
  places.forEach((place, at) => {
    if (place && isHeader(place)) kept[at] = used.has(place.grid);
  });
}

/** For each group, its words that are kept less those that are not. */
function balanceOf<Group>(groups: Group[], passages: Passage[], kept: boolean[]): Map<Group, number> {
  const balance = new Map<Group, number>();
  groups.forEach((group, at) =>
    balance.set(group, (balance.get(group) ?? 0) + (kept[at] ? 1 : -1) * passages[at].words.length),
  );
  return balance;
}

/** Code and formulas are not prose, and are kept for the prose around them. */
function fillGaps(passages: Passage[], kept: boolean[]): void {
  passages.forEach(({ code, spans, holder }, at) => {
    if ((code && holder.seen) || spans[0].formula?.isDisplayed) kept[at] ||= kept[at - 1] ?? false;
  });
}

/** An API reference sets each method and path as a button or a link, which the model takes for a menu. */
function keepEndpoints(passages: Passage[], kept: boolean[]): void {
  passages.forEach(({ text, holder }, at) => {
    const rest = text.replace(HTTP_METHOD, '');
    if (rest === text || !holder.seen || ancestorsOf(holder, 12).some(({ tag }) => tag === 'NAV' || tag === 'ASIDE'))
      return;
    const path = rest ? at : at + 1;
    if (!PATH.test((rest || (passages[path]?.text ?? '')).replace(/\u200b/g, '').split(/\s/)[0])) return;
    kept[at] = kept[path] = true;
    // Its summary stands on the same line.
    const summary = passages.at(path + 1)?.holder;
    if (summary?.seen && summary.box.y < holder.box.y + holder.box.height && summary.box.x > holder.box.x)
      kept[path + 1] = true;
  });
}

/** A heading is kept over what is kept, and goes with a section that is not. In a listing, headings are the entries. */
function matchHeadings(passages: Passage[], kept: boolean[], pageType: string): void {
  for (let at = passages.length - 1; at >= 0; at--) {
    const { holder } = passages[at];
    if (!HEADING.test(holder.tag)) continue;
    let end = at + 1;
    while (end < passages.length && !kept[end] && isUnder(holder, passages[end].holder)) end++;
    const hasSection = end < passages.length && isUnder(holder, passages[end].holder);
    if (hasSection && end === at + 1 && holder.seen === passages[end].holder.seen) kept[at] = true;
    const isEntry = passages[at].spans.some(({ node }) => node.inLink && node.chars > 0) || LISTING.test(pageType);
    if (!hasSection && end > at + 1 && !isEntry) kept[at] = false;
  }
}

function isUnder(heading: PageNode, next: PageNode): boolean {
  return !HEADING.test(next.tag) || next.tag > heading.tag;
}

/**
 * Prose outside the story's own `article` is a news feed, or the next story, which some sites append as one scrolls.
 * A short `article` may hold only the story's head, so then it takes another with a headline to end the story.
 */
function keepToOwnArticle(passages: Passage[], kept: boolean[], headline: number): void {
  const articleOf = ({ holder }: Passage): PageNode | undefined => closest(holder, 30, ({ tag }) => tag === 'ARTICLE');
  const own = articleOf(passages[headline]);
  if (!own || own.chars < STORY_CHARS.short) return;
  const isOwn = passages.map(({ holder }) => contains(own, holder));
  if (sum(passages.map(({ text }, at) => (kept[at] && isOwn[at] ? text.length : 0))) > STORY_CHARS.whole)
    return isOwn.forEach((inside, at) => (kept[at] &&= inside));
  const next = passages.findIndex(
    (passage) =>
      passage.holder.tag === 'H1' && passage.holder.order >= own.end && !contains(articleOf(passage) ?? own, own),
  );
  if (next >= 0 && passages[headline].holder.tag === 'H1') kept.fill(false, next);
}

/** It comes back with its picture, if pictures are asked for. */
function isCaption({ holder }: Passage): boolean {
  return !!closest(holder, 4, ({ tag }) => tag === 'FIGCAPTION')?.parent?.images;
}

/** Shops keep data for their scripts in elements that a style sheet hides. */
function isData({ text, code }: Passage): boolean {
  return !code && text.length > DATA_CHARS && /^\[?\{"\w+":/.test(text);
}

/** Whatever the page was taken for, a price that follows the headline at once is the page's own. */
function isOffer(passages: Passage[], headline: number): boolean {
  return passages.slice(headline + 1, headline + 3).some(isPrice);
}

/** With the struck price beside it, if there is one. */
function keepPrice(passages: Passage[], kept: boolean[], headline: number): void {
  const { after, before } = PRICE_WITHIN;
  const near = Array.from(
    { length: after + before },
    (_, step) => headline + (step < after ? step + 1 : after - step - 1),
  );
  const at = near.find((place) => isPrice(passages[place]));
  if (at === undefined) return;
  kept[at] = true;
  const isReduced = [at, at + 1].some((place) => passages[place]?.spans.some(({ node }) => isStruck(node)));
  if (isReduced && isPrice(passages[at + 1])) kept[at + 1] = true;
}

function isPrice(passage: Passage | undefined): boolean {
  return passage !== undefined && passage.holder.seen && passage.words.length <= 10 && PRICE.test(passage.text);
}
