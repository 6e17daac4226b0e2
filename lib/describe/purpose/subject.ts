// How the content treats the thing that its headline names: as a person, a term or a program.
import type { Item, Look } from '../look';
import { bare } from '../look';
import { graded, type Cue } from './cue';
import { mentionsIn, wordCount } from './phrases';

const OPENING_ITEMS = 40;
const MAX_NAME_WORDS = 5;
const VERSION = /(?<![\d.])v?\d{1,3}\.\d{1,3}\.\d{1,3}(?![\d.])|\bv\d+\.\d/;
const INSTALL = /\b(pip3?|npm|yarn|gem|cargo|brew|apt|conda|composer|go|dotnet) (install|i|add|require|get)\b/;

export function subjectCues(look: Look, content: Item[]): Cue[] {
  const { headline } = look;
  if (!headline) return [];
  const opening = content.slice(Math.max(0, content.indexOf(headline))).slice(0, OPENING_ITEMS);
  const cue = (key: string, item: Item | undefined, says: string): Cue[] =>
    item ? [{ key, says, boxes: [item.box] }] : [];
  const saying = (pattern: RegExp): Item | undefined =>
    opening.find(({ text }) => text.length < 100 && pattern.test(text));
  return [
    ...cue('version', saying(VERSION), 'the content opens with a version number'),
    ...cue('install', saying(INSTALL), 'the content opens with a command that installs something'),
    ...(/\d/.test(headline.text) ? [{ key: 'headline has a number' }] : []),
    ...(wordCount(headline.text) <= MAX_NAME_WORDS ? nameCues(headline, opening, content, look) : []),
  ];
}

function nameCues(headline: Item, opening: Item[], content: Item[], { snapshot: { elements } }: Look): Cue[] {
  const name = bare(headline.text.split(/[,(（]/)[0]);
  if (name.length < 2) return [];
  const boxes = [headline.box];
  const isPerson = isPersonsName(headline.text);
  const words = isPerson ? (headline.text.match(/\p{L}{3,}/gu) ?? []) : [];
  const recurs = content.filter(
    ({ text, role }) => /^(prose|sentence)$/.test(role) && words.some((word) => text.includes(word)),
  );
  const introduces = opening.some(
    ({ text, role }) =>
      /^(prose|sentence)$/.test(role) &&
      bare(text.slice(0, 80))
        .slice(0, name.length + 5)
        .includes(name),
  );
  const isPictured = content.some(({ element }) => {
    const { alt } = elements[element].attributes;
    return alt && alt.length < 100 && bare(alt).includes(name);
  });
  return [
    ...(isPerson ? [{ key: 'proper name', says: 'the heading reads like a name', boxes }] : []),
    ...graded('name recurs', recurs.length, [1, 3], { says: 'the text speaks of the name in the heading', boxes }),
    ...(introduces ? [{ key: 'introduces', says: 'the text starts with the words of the heading', boxes }] : []),
    ...(isPictured ? [{ key: 'pictured', says: 'a picture’s alt text repeats the heading', boxes }] : []),
  ];
}

/** Two or three capitalised words, perhaps with initials and a degree, of which none is a known phrase. */
function isPersonsName(text: string): boolean {
  return (
    /^(\p{Lu}\p{L}{0,3}\. )*\p{Lu}[\p{L}-]+ (\p{Lu}\.? |\p{Lu}\p{Ll}+ )?\p{Lu}[\p{L}’'-]+(,.{2,12})?$/u.test(text) &&
    mentionsIn(text).every(({ concept }) => concept === 'person')
  );
}
