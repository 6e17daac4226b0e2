// Finds known phrases in a text, and names the concept behind each. Pages in a language with few training pages are
// thereby read with the weights that all languages taught.
import { PAGE_NAMES } from './page-names';
import { PAGE_PARTS } from './page-parts';

export type Concept = keyof typeof PAGE_NAMES | keyof typeof PAGE_PARTS;

export interface Mention {
  concept: Concept;
  /** The phrase as the page has it, in lower case. */
  phrase: string;
}

/** Words are compared by their first letters, which stands in for a stemmer in every language. */
const STEM_LETTERS = 7;
const MAX_PHRASE_WORDS = 5;
const NOT_ASCII = /[^\0-\x7f]/;
/** A price such as 4,500 is one word, so that it is not taken for a status. */
const WORD = /\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+/gu;
const ASCII_WORD = /\d+(?:[.,]\d+)+|[a-z\d]+/g;

/** Thai, Chinese and Japanese have no spaces, and Korean joins particles to its words. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]/;

const CONCEPTS = new Map<string, Concept[]>();
/** The stems that a longer phrase starts with. */
const OPENINGS = new Set<string>();
const unspaced: string[] = [];
for (const [concept, list] of Object.entries({ ...PAGE_NAMES, ...PAGE_PARTS }) as [Concept, string][]) {
  for (const phrase of list.split(/,\s+/)) {
    const words = phrase.split(' ').map(plain);
    if (UNSPACED.test(phrase)) unspaced.push(phrase);
    for (let length = 1; length < Math.min(words.length, MAX_PHRASE_WORDS); length++)
      OPENINGS.add(words.slice(0, length).map(stemOf).join(' '));
    // Addresses run words together, as in `lostpassword`.
    for (const key of UNSPACED.test(phrase) ? [phrase] : [words.map(stemOf).join(' '), words.join('')])
      CONCEPTS.set(key, [...new Set(CONCEPTS.get(key)).add(concept)]);
  }
}
/** Most words start no phrase, and this tells so in one look. */
const FIRST_STEMS = new Set([...CONCEPTS.keys()].map((key) => stemOf(key.split(' ')[0])));
const UNSPACED_PHRASES = new RegExp(unspaced.sort((a, b) => b.length - a.length).join('|'), 'g');

/** Where phrases overlap, the first and longest counts. */
export function mentionsIn(text: string): Mention[] {
  const isAscii = !NOT_ASCII.test(text);
  const words = text.toLowerCase().match(isAscii ? ASCII_WORD : WORD) ?? [];
  const plainWords = isAscii ? words : words.map(plain);
  const mentions: Mention[] = [];
  const add = (key: string, phrase: string): boolean => {
    const concepts = CONCEPTS.get(key);
    if (concepts) for (const concept of concepts) mentions.push({ concept, phrase });
    return concepts !== undefined;
  };
  for (let at = 0; at < words.length;) {
    const stem = stemOf(plainWords[at]);
    if (!FIRST_STEMS.has(stem)) {
      at++;
      continue;
    }
    let key = stem;
    let length = 1;
    for (let opening = stem, end = at + 1; OPENINGS.has(opening) && end < words.length; end++) {
      opening += ` ${stemOf(plainWords[end])}`;
      if (CONCEPTS.has(opening)) [key, length] = [opening, end + 1 - at];
    }
    if (length > 1) add(key, words.slice(at, at + length).join(' '));
    else if (!add(plainWords[at], words[at]) && stem !== plainWords[at]) add(stem, words[at]);
    at += length;
  }
  if (!isAscii && UNSPACED.test(text)) for (const [phrase] of text.matchAll(UNSPACED_PHRASES)) add(phrase, phrase);
  return mentions;
}

export function isPageName(concept: Concept): boolean {
  return concept in PAGE_NAMES;
}

/** How many words a text has, or would have if its script had spaces. */
export function wordCount(text: string): number {
  return UNSPACED.test(text) ? Math.ceil(text.length / 3) : (text.match(WORD)?.length ?? 0);
}

/** Without accents, which addresses leave out, and without an Arabic article or a Russian ending, which cling to short words. */
function plain(word: string): string {
  if (!NOT_ASCII.test(word)) return word;
  return word
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ı', 'i')
    .replace(/[\u064b-\u0655]|^(?:[وب]?ال|لل)(?=...)/g, '')
    .replace(/(?<=[а-я]{4})(?:ами|ов|ом|ам|ах|[аеиуыюяь]{1,2})$/, '')
    .normalize();
}

function stemOf(word: string): string {
  return word.slice(0, STEM_LETTERS);
}
