import { TITLE_BREAK, type PageElement } from '@/lib/snapshot';
import { IN } from './context';
import { NAMED } from './named';
import type { Item, Look } from './types';

const MAX_HEADLINE_CHARACTERS = 200;

/** The text that best names the page: one that its title repeats, or a main heading that is not the site's name. */
export function headlineOf({ snapshot, items, inside }: Look, named: Uint8Array): Item | null {
  const { title, meta, elements } = snapshot;
  const declared = (wanted: string): string => meta.find(({ name }) => name === wanted)?.content ?? '';
  const site = bare(declared('og:site_name'));
  const parts = [title, declared('og:title')].flatMap((text) => text.split(TITLE_BREAK).map(bare));
  const names = parts.filter((part) => part.length > 1 && part !== site);
  const lowered = title.toLowerCase();
  let [best, most] = [null as Item | null, 0];
  items.forEach((item, at) => {
    const { role, element } = item;
    if (!item.text || item.text.length > MAX_HEADLINE_CHARACTERS || /^(link|longLink|proseLink|button)$/.test(role))
      return;
    const isHeading = role === 'title' || role === 'heading' || role === 'linkedHeading';
    if (!isHeading && !lowered.includes(item.text.toLowerCase())) return;
    const text = bare(item.text);
    const place = names.findIndex((name) => (isHeading ? overlap(name, text) : name === text));
    const score =
      (role === 'title' ? 3 : isHeading ? 0 : -1.5) +
      (place < 0 ? 0 : place === 0 && names.length > 1 ? 3 : 2) -
      (text === site || named[element] & NAMED.logo || leadsHome(elements, element) ? 5 : 0) -
      (named[element] & NAMED.overlay ? 5 : named[element] & (NAMED.menu | NAMED.margin) ? 3.5 : 0) -
      (inside[element] & IN.furniture || named[element] & NAMED.masthead ? 1.5 : 0) -
      (at / items.length > 0.8 && items.length - at < 40 ? 2.5 : 0) -
      at / items.length;
    if (score > most) [best, most] = [item, score];
  });
  return best;
}

function overlap(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return shorter.length >= 0.5 * longer.length && longer.includes(shorter);
}

function leadsHome(elements: PageElement[], element: number): boolean {
  return [element, elements[element].parent].some((at) =>
    /^((https?:)?\/\/[^/]+\/?|\/|(\.\.?\/)*index\.\w+)$/.test(elements[at]?.attributes.href ?? ''),
  );
}

/** Only its letters and digits, in lower case. */
export function bare(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
