// Compares what two captures of a page say, whatever they look like.
//
// The words of each capture's own content are looked for anywhere in the other. So words that a new theme moves to a
// sidebar are not lost, and neither is a menu that it drops.
import { contextOf } from '@/lib/describe/look/context';
import { lookOf, type VisualRole } from '@/lib/describe/look';
import { countBy, sum } from '@/lib/learn';
import type { Excerpt } from '@/lib/schemas';
import type { Snapshot } from '@/lib/snapshot';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}\p{Sc}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');
/** Running text is matched by shingles of this many words. */
const SHINGLE = 3;
/** A passage this short is a label or a byline. Themes reorder those, so they are matched word by word. */
const LABEL_WORDS = 10;
const HEADINGS = new Set<VisualRole>(['title', 'heading', 'linkedHeading']);
const PICTURES = new Set<VisualRole>(['portrait', 'image', 'hero', 'embed']);
const WORDS_PER_PICTURE = 20;
/** Another page with this share of a page's words is a copy, and says nothing about what is boilerplate. */
const COPY = 0.8;
const EXCERPTS = { most: 6, chars: 400, contextWords: 5 };

/** The text that flows in one box. */
interface Passage {
  text: string;
  words: string[];
  /** The words, joined. */
  key: string;
  main: boolean;
  /** It is a title or a price, or stands beside running text. Other labels are the template's own. */
  authored: boolean;
}

export interface PageText {
  passages: Passage[];
  pictures: number;
}

/** A capture's text, with that of some other pages of its site, and of its template. */
export interface TextInContext {
  own: PageText;
  site: PageText[];
  template: PageText[];
}

export interface ContentDifference {
  score: number;
  /** How much shorter the content has become, in words and as a share of what it was. */
  netLoss: { words: number; share: number };
  picturesLost: number;
  lost: Excerpt[];
  added: Excerpt[];
}

export function textOf(snapshot: Snapshot): PageText {
  const { items } = lookOf(snapshot);
  const { flow } = contextOf(snapshot);
  const runs: { box: number; text: string; main: boolean; roles: VisualRole[] }[] = [];
  for (const { text, element, main, role } of items.filter((item) => item.text)) {
    const last = runs.at(-1);
    if (last?.box !== flow[element] || last.main !== main) runs.push({ box: flow[element], text, main, roles: [role] });
    else Object.assign(last, { text: last.text + (/^[.,;:!?)]/.test(text) ? '' : ' ') + text }).roles.push(role);
  }
  const worded = runs.map((run) => ({
    ...run,
    words: (run.text.match(WORD) ?? []).map((word) => word.normalize().toLowerCase()),
  }));

  const { elements } = snapshot;
  const holders = new Set(
    worded
      .filter(
        ({ main, words, roles }) => main && words.length > LABEL_WORDS && !roles.some((role) => HEADINGS.has(role)),
      )
      .map(({ box }) => elements[box].parent),
  );
  const inHolder: boolean[] = [];
  elements.forEach(
    ({ parent }, at) => (inHolder[at] = holders.size === 0 || holders.has(at) || (inHolder[parent] ?? false)),
  );
  return {
    passages: worded.map(({ text, words, main, box, roles }) => {
      const authored = inHolder[box] || roles.includes('title') || roles.includes('price');
      return { text, words, key: words.join(' '), main, authored };
    }),
    pictures: items.filter(({ role, main }) => main && PICTURES.has(role)).length,
  };
}

/** With `restyled`, a template's labels, such as "Posted by", count as design. */
export function compareContent(before: TextInContext, after: TextInContext, restyled: boolean): ContentDifference {
  const [old, now] = [missingFrom(after.own, before, restyled), missingFrom(before.own, after, restyled)];
  const picturesLost = before.own.pictures - after.own.pictures;
  const lost = old.missing + WORDS_PER_PICTURE * Math.max(0, picturesLost);
  const added = now.missing + WORDS_PER_PICTURE * Math.max(0, -picturesLost);
  const oldSize = old.size + WORDS_PER_PICTURE * before.own.pictures;
  const size = oldSize + now.size + WORDS_PER_PICTURE * after.own.pictures;
  return {
    score: (lost + added) / (size || 1),
    netLoss: { words: lost - added, share: (lost - added) / (oldSize || 1) },
    picturesLost,
    lost: old.excerpts,
    added: now.excerpts,
  };
}

/** How many words of its own a page has, and which of them `other` lacks. */
function missingFrom(
  other: PageText,
  { own, site, template }: TextInContext,
  restyled: boolean,
): { size: number; missing: number; excerpts: Excerpt[] } {
  const [sitePages, templatePages] = [site, template].map((pages) => pages.filter((page) => !isCopy(page, own)));
  const boilerplate = sharedBy(sitePages, 2 / 3, ({ key }) => [key]);
  const labels = sharedBy(restyled ? (templatePages.length > 0 ? templatePages : sitePages) : [], 1 / 2, ({ words }) =>
    words.length <= LABEL_WORDS ? words : [],
  );
  const stock = stockOf(other);
  const take = (unit: string): boolean => {
    const left = stock.get(unit) ?? 0;
    stock.set(unit, left - 1);
    return left > 0;
  };

  const content = own.passages.filter(
    ({ main, key, authored }) => main && !boilerplate.has(key) && (authored || !restyled),
  );
  const gaps = content.map(({ words }) => {
    if (words.length <= LABEL_WORDS) {
      const lacking = words.map((word) => (restyled ? !stock.has(word) && !labels.has(word) : !take(word)));
      // When most of a label is missing, the rest was found only by chance.
      return 2 * lacking.filter(Boolean).length >= words.length ? lacking.fill(true) : lacking;
    }
    const missing = words.map(() => true);
    shinglesOf(words).forEach((shingle, at) => take(shingle) && missing.fill(false, at, at + SHINGLE));
    return missing;
  });
  return {
    size: sum(content.map(({ words }) => words.length)),
    missing: gaps.flat().filter(Boolean).length,
    excerpts: content.flatMap((passage, at) => excerptsOf(passage, gaps[at])).slice(0, EXCERPTS.most),
  };
}

function shinglesOf(words: string[]): string[] {
  return words.slice(SHINGLE - 1).map((_, at) => words.slice(at, at + SHINGLE).join(' '));
}

/** How often a page has each word and each shingle. Shingles run across passages, which a theme may cut otherwise. */
function stockOf({ passages }: PageText): Map<string, number> {
  const words = passages.flatMap((passage) => passage.words);
  return countBy([...words, ...shinglesOf(words)], String);
}

/** What at least this share of the pages have. */
function sharedBy(pages: PageText[], share: number, unitsOf: (passage: Passage) => string[]): Set<string> {
  const units = pages.flatMap(({ passages }) => [...new Set(passages.flatMap(unitsOf))]);
  return new Set([...countBy(units, String)].flatMap(([unit, count]) => (count >= share * pages.length ? unit : [])));
}

function isCopy(other: PageText, own: PageText): boolean {
  const keys = new Set(other.passages.map(({ key }) => key));
  const content = own.passages.filter(({ main }) => main);
  const size = (passages: Passage[]): number => sum(passages.map(({ words }) => words.length));
  return size(content.filter(({ key }) => keys.has(key))) >= COPY * size(content);
}

function excerptsOf({ text }: Passage, missing: boolean[]): Excerpt[] {
  if (!missing.includes(true)) return [];
  const spans = [...text.matchAll(WORD)].map(({ index, 0: word }) => [index, index + word.length]);
  const excerpts: Excerpt[] = [];
  for (let first = missing.indexOf(true); first >= 0 && excerpts.length < EXCERPTS.most;) {
    const next = missing.indexOf(false, first);
    const [start, end] = [first > 0 ? spans[first][0] : 0, next < 0 ? text.length : spans[next - 1][1]];
    const from = first > EXCERPTS.contextWords ? spans[first - EXCERPTS.contextWords][0] : 0;
    const to = next < 0 ? text.length : (spans[next + EXCERPTS.contextWords]?.[0] ?? text.length);
    excerpts.push({
      before: (from > 0 ? '…' : '') + text.slice(from, start),
      words: end - start > EXCERPTS.chars ? `${text.slice(start, start + EXCERPTS.chars)}…` : text.slice(start, end),
      after: text.slice(end, to).trimEnd() + (to < text.length ? '…' : ''),
    });
    first = next < 0 ? -1 : missing.indexOf(true, next);
  }
  return excerpts;
}
