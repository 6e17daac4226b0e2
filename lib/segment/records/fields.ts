// Aligns the records, and reads each one's fields.
import { argmax, groupBy, mean } from '@/lib/learn/vectors';
import { area, isRendered } from '@/lib/snapshot';
import { linkAddress, pictureAddress } from '../content/addresses';
import { isButton } from '../content/ornaments';
import { isStruck } from '../content/spans';
import { among, wordsIn } from '../content/words';
import { fontSizeOf, isBold } from '../looks';
import { ancestorsOf, closest, contains } from '../node';
import type { PageNode } from '../node';
import {
  amountOf,
  currencyFinder,
  currentPricesIn,
  declaredCurrency,
  isFormerPrice,
  PRICE,
  priceLines,
} from '../prices';
import { boxAround } from '../region';
import { HEADING, TEXT } from '../tags';
import type { PageRecord } from '../types';
import { settleDates } from '../dates';
import { FIELD_CHARS } from './reading';
import type { Reading } from './reading';

/** One piece of a record's text: a heading, a link or a line. */
interface Slot {
  holder: PageNode;
  first: PageNode;
  /** The tags and classes that lead to it. Slots of different records that share a path are one column. */
  path: string;
  text: string;
}

interface Parts {
  tops: PageNode[];
  inside: PageNode[];
  slots: Slot[];
}

/** Reads a value from those of a record's lines that have at most `chars` characters. */
type ValueReader = (parts: Parts, title: Slot | undefined, page: Reading, chars: number) => string | undefined;

const PATH_STEPS = 4;
const FREE = /^(free|gratis|gratuit|kostenlos|бесплатно|無料|免费)!?$/i;
/** An email address, a URL or a catalogue number. */
const IDENTIFIER = /^(?=\S+$)(.+@.|https?:\/\/.|(?=[!-~]+$).*\d{4})/;
/** Where few records have a price or a date, one counts only on a line this short. Longer ones just mention it. */
const BARE_CHARS = 30;
const LEAST_PICTURE_SIDE = 40;

export function fieldsOf(records: PageNode[][], page: Reading): PageRecord[] {
  const all = records.map((tops) => partsOf(tops, page));
  const titles = titlesOf(all, page);
  const linkLists = all.map(({ inside }) => inside.flatMap((node) => addressOfLink(node, page) ?? []));
  const uses = groupBy(
    linkLists.flatMap((links) => [...new Set(links)]),
    String,
  );
  const columnOf = (read: ValueReader): (string | null)[] => {
    const within = (chars: number): (string | null)[] =>
      all.map((parts, at) => read(parts, titles[at], page, chars) ?? null);
    const column = within(FIELD_CHARS);
    return 3 * column.filter(Boolean).length >= all.length ? column : within(BARE_CHARS);
  };
  const [prices, dates] = [columnOf(currentPrice), settleDates(columnOf(dateOf))];
  const hasPrices = prices.some(Boolean);
  const currencyOf = currencyFinder(page.snapshot.url, declaredCurrency(page.snapshot));
  return all.map((parts, at) => {
    const [title, price] = [titles[at], prices[at]];
    const around = ancestorsOf(title?.first ?? parts.tops[0], 12).map((node) => addressOfLink(node, page));
    // A link that other records have too leads to an author or a category.
    const own = linkLists[at].find((link) => uses.get(link)!.length === 1);
    return {
      title: title?.text ?? null,
      url: around.find(Boolean) ?? own ?? null,
      image: pictureOf(parts, page) ?? null,
      price,
      amount: price ? amountOf(price) : parts.slots.some(({ text }) => FREE.test(text)) && hasPrices ? 0 : null,
      currency: price && currencyOf(price),
      date: dates[at],
      text: textOf(parts.inside, page).replace(/\s+/g, ' '),
      box: isRendered(page.snapshot) ? boxAround(parts.tops) : null,
    };
  });
}

function partsOf(tops: PageNode[], page: Reading): Parts {
  const inside = page.tree.nodes.slice(tops[0].order, tops[tops.length - 1].end);
  const holderOf = (run: PageNode): PageNode => {
    const around = ancestorsOf(run, Math.min(run.depth - tops[0].depth + 1, 12));
    const line = around.find(({ tag, inline }) => tag === 'A' || tag === 'TIME' || !inline);
    return around.find(({ tag }) => HEADING.test(tag)) ?? line ?? around[around.length - 1];
  };
  const slots = [
    ...groupBy(
      inside.filter(({ order }) => page.texts[order]),
      holderOf,
    ),
  ].flatMap(([holder, runs]) => {
    const steps = ancestorsOf(holder, Math.min(holder.depth - tops[0].depth + 1, PATH_STEPS));
    const first = runs.find(({ chars }) => chars > 0);
    return first
      ? { holder, first, path: steps.map(stepOf).join(' '), text: textOf(runs, page).replace(/\s+/g, ' ') }
      : [];
  });
  return { tops, inside, slots };
}

/** A cell is known by its column, and anything else by its first class. */
function stepOf(node: PageNode): string {
  const name =
    node.tag === 'TD'
      ? node.parent!.children.filter(({ tag }) => tag === 'TD').indexOf(node)
      : node.attributes.class?.split(' ', 1)[0].replace(/\d+/g, '');
  return `${node.tag}.${name ?? ''}`;
}

function textOf(nodes: PageNode[], { texts }: Reading): string {
  return nodes
    .map(({ order }) => texts[order] ?? '')
    .join('')
    .trim();
}

function addressOfLink(node: PageNode, { snapshot, resolve }: Reading): string | undefined {
  return node.tag === 'A' ? linkAddress(snapshot, node, resolve) : undefined;
}

/** The slot that looks most like a title, judged in its own record and down its column. */
function titlesOf(records: Parts[], page: Reading): (Slot | undefined)[] {
  const merits = new Map(
    records.flatMap(({ slots, inside }) => {
      // A title is often repeated in the link's address, or as the picture's `alt`.
      const echoes = new Set(
        wordsIn(inside.map(({ attributes: { href, alt } }) => `${href ?? ''} ${alt ?? ''}`).join(' ')),
      );
      return slots.map((slot, at) => [slot, titleMerit(slot, at, page) + echoOf(slot, echoes)]);
    }),
  );
  const columnMerits = new Map(
    [...groupBy(merits.keys(), ({ path }) => path)].map(([path, column]) => {
      const distinct = Math.min(new Set(column.map(({ text }) => text)).size / records.length, 1);
      return [path, mean(column.map((slot) => merits.get(slot)!)) + 5 * distinct];
    }),
  );
  return records.map(
    ({ slots }) => slots[argmax(slots.map((slot) => merits.get(slot)! / 2 + columnMerits.get(slot.path)!))],
  );
}

function echoOf({ text }: Slot, echoes: Set<number>): number {
  const words = wordsIn(text);
  return Math.min(words.length, 3) * among(words, echoes);
}

function titleMerit({ holder, first, text }: Slot, place: number, { findDate }: Reading): number {
  const names = ancestorsOf(first, 4)
    .map(({ names }) => names.text)
    .join(' ');
  const rest = text.replace(PRICE, '').replace(/\P{L}/gu, '');
  const isValue =
    rest.length < 3 || holder.tag === 'TIME' || (text.length < 32 && Boolean(findDate(text) ?? PRICE.test(text)));
  return (
    2.5 * Number(HEADING.test(holder.tag) || holder.tag === 'DT') +
    1.5 * Number(first.inLink) +
    (/title|headline|subject/i.test(names) ? 2 : Number(/name/i.test(names))) -
    Number(/author|byline/i.test(names)) +
    Number(isBold(first)) +
    Math.min(fontSizeOf(first), 28) / 6 +
    Math.min(text.length, 40) / 30 -
    2 * Number(text.length > 160) -
    Number(/\p{Ll}{4}\.$/u.test(text)) -
    3 * Number(PRICE.test(text)) -
    6 * Number(isValue || IDENTIFIER.test(text)) -
    2 * Number(ancestorsOf(first, 4).some(isButton)) -
    0.15 * Math.min(place, 10)
  );
}

/** The largest. A picture that did not load may have no size, so it is looked for in the snapshot. */
function pictureOf({ tops }: Parts, { snapshot, resolve }: Reading): string | undefined {
  const { elements } = snapshot;
  let best: { address?: string; size: number } = { size: -1 };
  for (const top of tops.filter(({ tag }) => tag !== TEXT)) {
    for (let element = top.element; element === top.element || elements[element]?.parent >= top.element; element++) {
      const { tag, attributes, layout, pictures } = elements[element];
      if (!layout || !(tag === 'IMG' || pictures)) continue;
      const { width, height } = layout.box;
      const isIcon = Math.max(width, height) < LEAST_PICTURE_SIDE && width === height && width > 16;
      const isTooSmall = tag === 'IMG' ? isIcon : Math.min(width, height) < 2 * LEAST_PICTURE_SIDE;
      if (isTooSmall || area(layout.box) <= 1.2 * best.size) continue;
      const address = pictureAddress(snapshot, { element, attributes }, resolve);
      if (address) best = { address, size: Math.max(area(layout.box), 1000) };
    }
  }
  return best.address;
}

/** What the markup names a price comes first. A title may name a sum, as in "The $5 dinner", so it is read last. */
function currentPrice({ inside }: Parts, title: Slot | undefined, page: Reading, chars: number): string | undefined {
  const standing = inside.filter((node) => page.texts[node.order] && !isStruck(node));
  const current = standing.filter((node) => !isFormerPrice(node));
  const beside = current.filter((node) => !title || !contains(title.holder, node));
  const named = beside.filter((node) => closest(node, 4, ({ names }) => /price/i.test(names.text)));
  for (const nodes of [named, beside, standing]) {
    const lines = priceLines(nodes.map(({ order }) => page.texts[order]!));
    const [price] = lines.filter(({ length }) => length <= chars).flatMap(currentPricesIn);
    if (price) return price;
  }
  return undefined;
}

function dateOf(
  { inside, slots }: Parts,
  title: Slot | undefined,
  { findDate }: Reading,
  chars: number,
): string | undefined {
  const declared = inside
    .map(({ attributes }) => /^\d{4}-\d\d-\d\d/.exec(attributes.datetime ?? '')?.[0])
    .find(Boolean);
  if (declared) return declared;
  // A tile sets the month and the day on lines of their own.
  const tiles = slots.flatMap(({ text }, at) => {
    const parts = slots.slice(at, at + 3).map((slot) => slot.text);
    return text.length <= 9 && parts[1]?.length <= 9 ? parts.slice(0, /^\d{4}$/.test(parts[2]) ? 3 : 2).join(' ') : [];
  });
  const lines = slots.flatMap((slot) => (slot !== title && slot.text.length <= chars ? slot.text : []));
  const isWhole = (tile: string): boolean =>
    /\p{L}/u.test(tile) && (findDate(tile)?.length ?? 0) >= Math.min(tile.length, 10);
  const date = [...tiles.filter(isWhole), ...lines].map(findDate).find(Boolean);
  // In a title, only a date with its year counts: "4 March Street" has none.
  const inTitle = date || !title ? undefined : findDate(title.text);
  return date ?? (/\d{4}/.test(inTitle ?? '') ? inTitle : undefined);
}
