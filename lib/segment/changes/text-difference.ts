// Finds where two texts differ, and quotes each around those places.
import { counted } from '@/lib/quantities';

/** The words from `from` up to `to`. It is empty where the other text has words that this one lacks. */
interface Range {
  from: number;
  to: number;
}

const QUOTED_EDITS = 20;
/** Counting stops here, since a text that was written anew has no end of edits. */
const COUNTED_EDITS = 120;
const CONTEXT_WORDS = 5;
const MAX_EDIT_WORDS = 20;

/** An edit ends where this many words in a row are the same again, if that is within `SEARCH_WORDS`. */
const AGREEING_WORDS = 3;
const SEARCH_WORDS = 500;

/** A word with the space before it. In scripts without spaces each sign counts as one, and long words are cut up. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`(?<!\s)\s*(?:[${UNSPACED}]\p{M}*|[^\s${UNSPACED}]{1,30})`, 'gu');

export function excerptsOfEdit(before: string, after: string): { oldText: string; newText: string } {
  const [olds, news] = [before, after].map((text) => text.match(WORD) ?? []);
  const edits = editsBetween(
    olds.map((word) => word.trim()),
    news.map((word) => word.trim()),
  );
  const more = edits.olds.length - QUOTED_EDITS;
  const rest =
    more > 0 ? ` (and ${edits.olds.length < COUNTED_EDITS ? '' : 'at least '}${counted(more, 'more edit')})` : '';
  const quoted = (words: string[], own: Range[]): string => quote(words, own.slice(0, QUOTED_EDITS)) + rest;
  return { oldText: quoted(olds, edits.olds), newText: quoted(news, edits.news) };
}

function editsBetween(olds: string[], news: string[]): { olds: Range[]; news: Range[] } {
  while (olds.length > 0 && olds.at(-1) === news.at(-1)) {
    olds.pop();
    news.pop();
  }
  const edits: { olds: Range[]; news: Range[] } = { olds: [], news: [] };
  for (let old = 0, fresh = 0; edits.olds.length < COUNTED_EDITS;) {
    while (old < olds.length && olds[old] === news[fresh]) [old, fresh] = [old + 1, fresh + 1];
    if (old === olds.length && fresh === news.length) break;
    const [oldEnd, newEnd] = nextAgreement(olds, old, news, fresh) ?? [olds.length, news.length];
    edits.olds.push({ from: old, to: oldEnd });
    edits.news.push({ from: fresh, to: newEnd });
    [old, fresh] = [oldEnd, newEnd];
  }
  return edits;
}

/** The nearest places from which the two texts agree again. */
function nextAgreement(olds: string[], oldStart: number, news: string[], newStart: number): [number, number] | null {
  const [oldPlaces, newPlaces] = [placesOfPhrases(olds, oldStart), placesOfPhrases(news, newStart)];
  let nearest: [number, number] | null = null;
  for (const [phrase, old] of oldPlaces) {
    const fresh = newPlaces.get(phrase);
    if (fresh !== undefined && (!nearest || old + fresh < nearest[0] + nearest[1])) nearest = [old, fresh];
  }
  return nearest;
}

/** Where each run of `AGREEING_WORDS` words first starts. */
function placesOfPhrases(words: string[], start: number): Map<string, number> {
  const places = new Map<string, number>();
  for (let at = Math.min(start + SEARCH_WORDS, words.length - AGREEING_WORDS); at >= start; at--) {
    places.set(words.slice(at, at + AGREEING_WORDS).join(' '), at);
  }
  return places;
}

/** Each edit with a few words around it, and `…` for what is left out. */
function quote(words: string[], edits: Range[]): string {
  let text = '';
  let quoted = 0;
  for (const { from, to } of edits) {
    const start = Math.max(quoted, from - CONTEXT_WORDS);
    const end = Math.min(words.length, to + CONTEXT_WORDS, from + MAX_EDIT_WORDS);
    text += (start > quoted ? ' …' : '') + words.slice(start, end).join('');
    quoted = Math.max(quoted, end);
  }
  return (quoted < words.length ? `${text} …` : text).trim();
}
