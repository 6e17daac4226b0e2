// Signals in plain words.
import { ROLE_NAMES } from '@/lib/describe';
import type { BAGS, LayoutPart, Look, Repeat, Role } from '@/lib/describe';
import type { Signal } from '../types';

export type WordBag = keyof typeof BAGS.words;

/** What is worth saying of a card or a row, most telling first. */
const TELLING_ROLES: Role[] = [
  'price',
  'phone',
  'date',
  'portrait',
  'image',
  'thumbnail',
  'linkedHeading',
  'prose',
  'button',
  'heading',
  'longLink',
  'link',
];

const list = new Intl.ListFormat('en-GB');

export function layoutSignal(look: Look, subject: LayoutPart['subject']): Omit<Signal, 'weight'> {
  if (subject === 'page') {
    const screens = Math.round(look.snapshot.height / look.snapshot.viewport.height);
    return { text: `a page ${screens > 1 ? `${screens} screens` : 'one screen'} long`, boxes: [] };
  }
  if (subject === 'repeats') return repeatSignal(look.repeats.find(({ members }) => members[0].main));
  const items = look.items.filter(({ role, main }) => role === subject && main);
  const [one, several] = ROLE_NAMES[subject];
  const text = items.length === 1 ? `one ${one}` : `${items.length || 'no'} ${several}`;
  return { text: `${text} in the content`, boxes: items.map(({ box }) => box) };
}

function repeatSignal(repeat: Repeat | undefined): Omit<Signal, 'weight'> {
  if (!repeat) return { text: 'no grid of cards or list of like rows', boxes: [] };
  const { role, members, holds } = repeat;
  const held = TELLING_ROLES.filter((telling) => holds.includes(telling)).map((telling) => ROLE_NAMES[telling][1]);
  const what = role === 'card' ? `a grid of ${members.length} cards` : `a list of ${members.length} like rows`;
  return {
    text: held.length > 0 ? `${what} with ${list.format(held.slice(0, 2))}` : what,
    boxes: members.map(({ box }) => box),
  };
}

const WORDINGS: Record<WordBag, (quoted: string) => string> = {
  names: (quoted) => `${quoted} in the markup’s class names`,
  tagPaths: (quoted) => `tags nested as ${quoted}`,
  declarations: (quoted) => `metadata that declares ${quoted}`,
  title: (quoted) => `${quoted} in the title or summary`,
  text: (quoted) => `${quoted} in the text`,
  labels: (quoted) => `${quoted} in headings, links and labels`,
  address: (quoted) => (quoted ? `${quoted} in the address` : 'the shape of the address'),
  links: (quoted) => (quoted ? `links to addresses with ${quoted}` : 'the shape of the links’ addresses'),
};

export function wordSignal(bag: WordBag, tokens: string[]): string {
  const readable = tokens.filter((token) => !token.startsWith('#')).slice(0, bag === 'tagPaths' ? 2 : undefined);
  return WORDINGS[bag](list.format(readable.map((token) => `“${token}”`)));
}
