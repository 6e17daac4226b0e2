// Signals in plain words.
import { ROLE_NAMES } from '@/lib/describe';
import type { BAGS, LayoutPart, Look, Repeat, Role } from '@/lib/describe';
import type { Signal } from '../types';

/** Where each bag's tokens come from. To a reader, the title, the text and the labels are all just the page's words. */
export const SOURCES = {
  names: 'names',
  tagPaths: 'tagPaths',
  declarations: 'declarations',
  title: 'words',
  text: 'words',
  labels: 'words',
  address: 'address',
  links: 'links',
} as const satisfies Record<keyof typeof BAGS.words, string>;

export type Source = (typeof SOURCES)[keyof typeof SOURCES];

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

const WORDINGS: Record<Source, (quoted: string) => string> = {
  names: (quoted) => `${quoted} in the markup’s class names`,
  tagPaths: (quoted) => `tags nested as ${quoted}`,
  declarations: (quoted) => `metadata that declares ${quoted}`,
  words: (quoted) => `words such as ${quoted}`,
  address: (quoted) => (quoted ? `${quoted} in the address` : 'the shape of the address'),
  links: (quoted) => (quoted ? `links to addresses with ${quoted}` : 'the shape of the links’ addresses'),
};

export function wordSignal(source: Source, tokens: string[]): string {
  // Of the tokens about an address's shape, only those that name a step can be shown.
  const named = new Set(tokens.map((token) => token.replace(/^#\w+ is (?=.)/, '')));
  const readable = [...named].filter((token) => !token.startsWith('#')).slice(0, source === 'tagPaths' ? 2 : undefined);
  return WORDINGS[source](list.format(readable.map((token) => `“${token}”`)));
}
