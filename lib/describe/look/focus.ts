// Marks a page's content more closely than its layout alone allows, by also reading its title and its class names.
import { IN } from './context';
import { headlineOf } from './headline';
import { namesOf, totalsOf } from './named';
import type { Item, Look } from './types';

const LEAD_IN_PX = 200;
/** The same look, with its own `headline` and its own `main` items. */
export function focusOf(look: Look): Look {
  const { snapshot, inside } = look;
  const named = namesOf(look);
  const headline = headlineOf(look, named);
  const holders = new Set<number>();
  for (let at = headline?.element ?? -1; at >= 0; at = snapshot.elements[at].parent) holders.add(at);

  const furniture = new Uint8Array(snapshot.elements.length);
  snapshot.elements.forEach(({ tag, parent }, at) => {
    const starts = tag === 'NAV' || inside[at] & ~inside[parent] & IN.furniture || named[at] & ~named[parent];
    furniture[at] = Number(!holders.has(at) && tag !== 'MAIN' && !!(furniture[parent] || starts));
  });
  const start = headline ? look.items.indexOf(headline) : 0;
  const isLeadIn = ({ role, box }: Item): boolean =>
    role === 'prose' || (role !== 'link' && box.y > headline!.box.y - LEAD_IN_PX);
  const isOwn = (item: Item, at: number): boolean => !furniture[item.element] && (at >= start || isLeadIn(item));
  const own = look.items.map(isOwn);
  // If next to nothing is left, the page misuses its names.
  const isKept = own.filter(Boolean).length >= Math.min(10, look.items.filter(({ main }) => main).length / 4);
  if (!isKept) return look;
  const items = look.items.map((item, at) => (item.main === own[at] ? item : { ...item, main: own[at] }));

  const balance = totalsOf(snapshot, items, ({ main }) => (main ? 1 : -1));
  const repeats = look.repeats.map((repeat) => {
    const main = repeat.members.reduce((total, { element }) => total + balance[element], 0) > 0;
    return { ...repeat, members: repeat.members.map((member) => ({ ...member, main })) };
  });
  return { ...look, items, repeats, headline: headline ? items[start] : openingOf(items) };
}

/** A heading further down names only a part of the page. */
function openingOf(items: Item[]): Item | null {
  const texts = items.filter(({ main, text }) => main && text);
  const opening = texts.slice(0, Math.max(3, texts.length / 3));
  return opening.find(({ role }) => role === 'heading') ?? texts[0] ?? null;
}
