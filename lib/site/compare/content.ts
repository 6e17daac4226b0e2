// Compares what two captures of a page say, whatever they look like.
//
// The words of each capture's own content are looked for anywhere in the other. So words that a new theme moves to a
// sidebar are not lost, and neither is a menu that it drops.
import { countBy, sum } from '@/lib/learn';
import type { Excerpt } from '@/lib/schemas';
import { pictureIdentity } from '@/lib/segment/changes/picture-identity';
import type { PageFacts, Passage, Picture } from '../facts';
import { LABEL_WORDS, SHINGLE, shinglesOf, WORD, wordsOf } from '../facts/words';
import type { Peers } from './peers';

const WORDS_PER_PICTURE = 20;
const EXCERPTS = { most: 6, chars: 400, contextWords: 5 };

export interface TextInContext {
  facts: PageFacts;
  peers: Peers;
}

export interface ContentDifference {
  score: number;
  /** Of the main content alone, in words: what there was, how much of it is missing, and how much is new. */
  main: { size: number; lost: number; added: number };
  /** The older capture's passages of main content that are mostly missing. */
  missing: Passage[];
  picturesLost: number;
  lost: Excerpt[];
  added: Excerpt[];
  /** Most of its markup is new, and so is its look. */
  rebuilt: boolean;
}

/** A passage, with which of its words the other capture lacks. */
interface Sought {
  passage: Passage;
  gaps: boolean[];
  /** It counts when the question is whether content was lost. */
  isMain: boolean;
}

export function compareContent(before: TextInContext, after: TextInContext, restyled: boolean): ContentDifference {
  const [olds, news] = [seek(before, after.facts, restyled), seek(after, before.facts, restyled)];
  const [oldPictures, newPictures] = [ownPictures(before, after.facts), ownPictures(after, before.facts)];
  const picturesLost = oldPictures.missing - newPictures.missing;
  const size = (own: Sought[]): number => sum(own.map(({ passage }) => passage.words));
  const lacking = (own: Sought[]): number => sum(own.map(({ gaps }) => gaps.filter(Boolean).length));
  const [oldMain, newMain] = [olds, news].map((own) => own.filter(({ isMain }) => isMain));
  const whole = size(olds) + size(news) + WORDS_PER_PICTURE * (oldPictures.all + newPictures.all);
  const excerpts = (own: Sought[]): Excerpt[] =>
    own
      .filter(({ gaps }) => gaps.includes(true))
      .slice(0, EXCERPTS.most)
      .flatMap(excerptsOf)
      .slice(0, EXCERPTS.most);
  const slots = new Set(after.facts.passages.map(({ slot }) => slot));
  const oldSlots = [...new Set(before.facts.passages.map(({ slot }) => slot))];
  return {
    score: (lacking(olds) + lacking(news) + WORDS_PER_PICTURE * Math.abs(picturesLost)) / (whole || 1),
    main: {
      size: size(oldMain) + WORDS_PER_PICTURE * oldPictures.all,
      lost: lacking(oldMain) + WORDS_PER_PICTURE * Math.max(0, picturesLost),
      added: lacking(newMain) + WORDS_PER_PICTURE * Math.max(0, -picturesLost),
    },
    missing: oldMain.filter((one) => 2 * lacking([one]) > one.passage.words).map(({ passage }) => passage),
    picturesLost,
    lost: excerpts(olds),
    added: excerpts(news),
    rebuilt: restyled && 2 * oldSlots.filter((slot) => !slots.has(slot)).length > oldSlots.length,
  };
}

/** Looks for each passage of a page's own in the other capture. */
function seek({ facts, peers }: TextInContext, other: PageFacts, restyled: boolean): Sought[] {
  // Where both captures have spare slides, they only show another of them.
  const rotates = facts.passages.some(({ visibility, main }) => main && visibility === 'spare');
  const offered = other.passages.filter(({ visibility }) => rotates || visibility !== 'spare');
  const slots = new Set(other.passages.map(({ slot }) => slot));
  const isNewMarkup = ({ slot }: Passage): boolean => restyled && !slots.has(slot);
  const shown = facts.passages.filter(({ visibility }) => visibility !== 'spare');
  const hasKept = shown.some(({ kept, heading }) => kept && !heading);
  const own = shown.filter(
    (passage) => passage.main && !peers.isBoilerplate(passage) && (passage.kept || !hasKept || !isNewMarkup(passage)),
  );

  // Most passages are there whole, and need not be taken apart.
  const unused = countBy(offered, ({ key }) => key);
  const changed = new Set(own.filter(({ key }) => !take(unused, key)));
  const isOffered = new Set(offered.map(({ key }) => key));
  const words =
    changed.size > 0 ? offered.filter(({ key }) => take(unused, key)).flatMap(({ text }) => wordsOf(text)) : [];
  // Shingles run across passages, which a theme may cut otherwise.
  const stock = countBy([...words, ...shinglesOf(words)], String);

  const gapsOf = (passage: Passage): boolean[] => {
    const sought = wordsOf(passage.text);
    if (isNewMarkup(passage) && sought.length <= LABEL_WORDS && isOffered.has(passage.key)) return [];
    if (sought.length > LABEL_WORDS) {
      const gaps = sought.map(() => true);
      shinglesOf(sought).forEach((shingle, at) => take(stock, shingle) && gaps.fill(false, at, at + SHINGLE));
      return gaps;
    }
    // Where the markup is new, a template's labels, such as "Posted by", count as design.
    const gaps = sought.map((word) =>
      isNewMarkup(passage) ? !stock.has(word) && !peers.isLabel(word) : !take(stock, word),
    );
    // When most of a label is missing, the rest was found only by chance.
    if (2 * gaps.filter(Boolean).length >= sought.length) return gaps.fill(true);
    // Its figures are all still there, but beside other words.
    return gaps.includes(true) || isNewMarkup(passage) || restyled ? gaps : sought.map((word) => /\d/.test(word));
  };
  const isMostlyLinks =
    2 * sum(own.map(({ linked, kept, words: count }) => (linked && kept ? count : 0))) >
    sum(own.map(({ kept, words: count }) => (kept ? count : 0)));
  return own.map((passage) => ({
    passage,
    gaps: changed.has(passage) ? gapsOf(passage) : [],
    isMain:
      (passage.kept || !hasKept || !restyled) &&
      (isMostlyLinks || !passage.linked || !restyled) &&
      !(isNewMarkup(passage) && peers.isOfTemplate(passage)),
  }));
}

function take<Key>(stock: Map<Key, number>, key: Key): boolean {
  const left = stock.get(key) ?? 0;
  if (left > 0) stock.set(key, left - 1);
  return left > 0;
}

/** The large pictures, videos and maps that are the page's own. */
export function contentPictures({ facts, peers }: TextInContext): Picture[] {
  return facts.pictures.filter((picture) => picture.main && !peers.hasPicture(picture));
}

/** A picture that is now smaller, or a slide that is not showing, is still there. */
function ownPictures(page: TextInContext, other: PageFacts): { all: number; missing: number } {
  const own = contentPictures(page);
  const known = new Set(own.length > 0 ? other.pictures.map(({ address }) => pictureIdentity(address)) : []);
  return { all: own.length, missing: own.filter(({ address }) => !known.has(pictureIdentity(address))).length };
}

function excerptsOf({ passage: { text }, gaps: missing }: Sought): Excerpt[] {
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
