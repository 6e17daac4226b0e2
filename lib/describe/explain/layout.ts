// Puts the weights of a page's layout into plain words.
import { listed } from '@/lib/quantities';
import type { Reason } from '../descriptor';
import type { LayoutPart } from '../layout';
import { ROLE_NAMES } from '../look';
import type { Look, Repeat, VisualRole } from '../look';

type Subject = LayoutPart['subject'];
type Wording = Omit<Reason, 'weight'>;

/** What is worth saying of a card or a row, most telling first. */
const TELLING_ROLES: VisualRole[] = [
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

/** Every page has these, so their number is no reason that a person would give. */
const COMMONPLACE = new Set<Subject>(['title', 'sentence', 'label', 'field', 'link', 'number', 'icon']);

/** One reason for each subject that the content has, with the sum of its weights. Cards and rows count as repeats. */
export function layoutReasons(look: Look, terms: { subject: Subject; weight: number }[]): Reason[] {
  const totals = new Map<Subject, number>();
  for (const { subject, weight } of terms) {
    const key = subject === 'card' || subject === 'row' ? 'repeats' : subject;
    totals.set(key, (totals.get(key) ?? 0) + weight);
  }
  return [...totals].flatMap(([subject, weight]) => {
    const wording = COMMONPLACE.has(subject) ? null : wordingOf(look, subject);
    return wording ? { ...wording, weight } : [];
  });
}

function wordingOf(look: Look, subject: Subject): Wording | null {
  if (subject === 'page') {
    const screens = Math.round(look.snapshot.height / look.snapshot.viewport.height);
    return { text: `a page ${screens > 1 ? `${screens} screens` : 'one screen'} long`, boxes: [] };
  }
  if (subject === 'repeats') return repeatWording(look.repeats.find(({ members }) => members[0].main));
  const items = look.items.filter(({ role, main }) => role === subject && main);
  return items.length > 0 ? { text: countInContent(subject, items.length), boxes: items.map(({ box }) => box) } : null;
}

export function countInContent(role: VisualRole, count: number): string {
  const [one, several] = ROLE_NAMES[role];
  return `${count === 1 ? `one ${one}` : `${count} ${several}`} in the content`;
}

export function repeatWording(repeat: Repeat | undefined): Wording | null {
  if (!repeat) return null;
  const { role, members, holds } = repeat;
  const parts = TELLING_ROLES.filter((telling) => holds.includes(telling)).map((telling) => ROLE_NAMES[telling][1]);
  const what = role === 'card' ? `a grid of ${members.length} cards` : `a list of ${members.length} similar rows`;
  return {
    text: parts.length > 0 ? `${what} with ${listed(parts.slice(0, 2))}` : what,
    boxes: members.map(({ box }) => box),
  };
}
