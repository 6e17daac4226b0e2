// Which concepts the content speaks of, and where.
import { listed } from '@/lib/quantities';
import type { Box } from '@/lib/snapshot';
import type { Item } from '../look';
import { characters } from '../measuring';
import { graded, quoted } from './cue';
import type { CueFinder } from './cue';
import { mentionsIn, wordCount, type Concept } from './phrases';

const MAX_CHARACTERS = 12_000;
const MAX_LABEL_WORDS = 6;
const OPENING_ITEMS = 15;
const PHRASES_QUOTED = 3;

/** On a page with less text than this, every phrase tells what the page is. */
const BRIEF_CHARACTERS = 600;

/** Where a phrase may stand, and the steps in which it is counted there. */
const STEPS = {
  heading: [1, 3],
  control: [1, 3, 8],
  label: [1, 3, 8],
  text: [1, 3, 8, 20],
  brief: [1],
  around: [1],
  content: [2, 3, 5, 8],
  short: [2, 3, 5],
  opening: [1, 2, 3],
};
type Place = keyof typeof STEPS;

/** Here a phrase counts only once. */
const DISTINCT: Place[] = ['content', 'short', 'opening'];

export const wording: CueFinder = ({ items, snapshot, headline }) => {
  const textOf = ({ text, role, element }: Item): string =>
    text || (role === 'button' && snapshot.elements[element].attributes.value) || '';
  const isBrief = characters(items.filter(({ main }) => main)) < BRIEF_CHARACTERS;
  const found = new Map<string, { place: Place; concept: Concept; phrases: string[]; boxes: Box[] }>();
  let [room, opening] = [MAX_CHARACTERS, 0];
  for (const item of items) {
    const place = placeOf(item);
    if (item === headline) opening = OPENING_ITEMS;
    if (!item.main && place === 'text') continue;
    const text = textOf(item).slice(0, place === 'text' ? Math.max(0, room) : 200);
    if (place === 'text') room -= text.length;
    const opens = item.main && text !== '' && opening-- > 0;
    const mentions = text ? mentionsIn(text) : [];
    if (mentions.length === 0) continue;
    const places: Place[] = item.main ? [place, 'content'] : ['around'];
    if (item.main && place !== 'text') places.push('short');
    if (opens && place !== 'text') places.push('opening');
    if (item.main && isBrief && place !== 'control') places.push('brief');
    for (const { concept, phrase } of mentions) {
      for (const where of places) {
        const key = `${where} ${concept}`;
        if (!found.has(key)) found.set(key, { place: where, concept, phrases: [], boxes: [] });
        found.get(key)!.phrases.push(phrase);
        found.get(key)!.boxes.push(item.box);
      }
    }
  }
  return [...found].flatMap(([key, { place, concept, phrases, boxes }]) => {
    // A concept's places in the content share their words, and so make one reason.
    const says = (): string =>
      place === 'around'
        ? `outside its content, the page says ${examplesOf(phrases)}`
        : `the content says ${examplesOf(found.get(`content ${concept}`)!.phrases)}`;
    return graded(key, DISTINCT.includes(place) ? new Set(phrases).size : phrases.length, STEPS[place], {
      says,
      boxes,
    });
  });
};

function examplesOf(phrases: string[]): string {
  return listed([...new Set(phrases)].slice(0, PHRASES_QUOTED).map(quoted));
}

function placeOf({ role, text }: Item): Place {
  if (role === 'heading' || role === 'title') return 'heading';
  if (text.length > 100 || (text.length > 2 * MAX_LABEL_WORDS && wordCount(text) > MAX_LABEL_WORDS)) return 'text';
  return role === 'button' || /link/i.test(role) ? 'control' : 'label';
}
