// Whether some repeats are a listing, and how much of one.
import { mean, sum } from '@/lib/learn/vectors';
import { area, isRendered } from '@/lib/snapshot';
import { share } from '../features';
import type { PageNode } from '../node';
import { likeness, shapeOf } from '../shapes';
import { HEADING } from '../tags';
import { unitOf } from '../units';
import type { Unit } from '../units';
import type { Reading } from './reading';

/** Each record is one element, or a run of siblings. */
export type Repeats = PageNode[][];

/** Longer records count for no more, so that a few sections do not outweigh the many records in them. */
const FULL_CHARS = 250;
/** Repeats that are longer than this are the sections of a text, unless they have prices, dates or linked titles. */
const SECTION_CHARS = 600;
/** Fewer repeats than this may be alike by chance. */
const MANY = 5;
/** Each record past this many adds less. */
const MOST_COUNTED = 50;
const MENU = { chars: 20, entries: 8 };
const FEW = { leastLikeness: 0.6, mostSpread: 6, leastChars: 45 };

/** Related stories and comments are outweighed by the prose above them. A shop's products count four times. */
export function isAfterArticle(repeats: Repeats, page: Reading): boolean {
  const weights = repeats.map(
    (nodes) => Math.min(sum(nodes.map(({ chars }) => chars)), FULL_CHARS) * (nodes.some(page.prices) ? 4 : 1),
  );
  return page.proseBefore(repeats[0][0]) > 2 * sum(weights);
}

/** Of the text outside the page's menus and footers, or of its area, which counts half. */
export function shareOfPage(repeats: Repeats, { tree, ownChars, snapshot }: Reading): number {
  const total = (measure: (node: PageNode) => number): number => sum(repeats.flat().map(measure));
  const ofArea = isRendered(snapshot) ? total(({ box }) => area(box)) / area(tree.root.box) : 0;
  return Math.max(
    share(
      total(({ chars }) => chars),
      ownChars,
    ),
    ofArea / 2,
  );
}

/** The share of the records that have each thing. */
type Traits = Record<'price' | 'date' | 'picture' | 'heading' | 'ownLink' | 'linkedTitle' | 'field' | 'parts', number>;

function traitsOf(records: Unit[], page: Reading): Traits {
  const shareWith = (holds: (record: Unit) => unknown): number => share(records.filter(holds).length, records.length);
  const addresses = records.map((record) => linksOf(record, page));
  const isLinkedHeading = ({ tag, links, inLink }: PageNode): boolean => HEADING.test(tag) && (links > 0 || inLink);
  return {
    price: shareWith(({ nodes }) => nodes.some(page.prices)),
    date: shareWith(({ nodes }) => nodes.some(page.dates)),
    picture: shareWith(({ images }) => images),
    heading: shareWith(({ headings }) => headings),
    ownLink: share(new Set(addresses.filter(Boolean)).size, records.length),
    linkedTitle: shareWith(
      (record) => record.lead.inLink || (record.headings > 0 && someInOpening(record, page, isLinkedHeading)),
    ),
    field: shareWith(({ nodes }) => nodes.some(({ fields }) => fields)),
    parts: shareWith(({ runs, images }) => runs + images > 1),
  };
}

/** Many records, each with several fields and a link of its own, are worth most. Prose, forms and menus are worth nothing. */
export function worthOf(repeats: Repeats, page: Reading): number {
  const records = repeats.map(unitOf);
  const has = traitsOf(records, page);
  const [[{ tag, parent }]] = repeats;
  const isTabular = /^(TR|DT)$/.test(tag) || parent!.children.some((child) => child.tag === 'HR');
  const isProse = /^(P|PRE|BLOCKQUOTE)$/.test(tag) || HEADING.test(tag);
  // Scripts may open the items, which then have no addresses of their own.
  const isRich = records.length >= MANY && !isProse && records.every(({ runs, links }) => runs >= 4 && links > 0);
  const evidence = Math.max(
    has.ownLink * (isProse ? has.linkedTitle : 1),
    has.price,
    has.date,
    isTabular || isRich ? 0.6 : 0,
  );
  if (evidence < 0.5 || (Math.max(has.price, has.date) <= 0.5 && isSomethingElse(records, has, page))) return 0;

  const sizes = records.map(({ chars, runs, images, links, headings, nodes }) => {
    const isEntry = runs + images < 2 && chars < 25;
    // Several headings, prices or dates mean that it is a row or a section of records.
    const parts = Math.max(
      headings - 1,
      sum(nodes.map(page.prices)) / 4,
      sum(nodes.map(page.dates)) / 3,
      links / 12,
      1,
    );
    return (Math.sqrt(Math.min(chars, FULL_CHARS)) * (isEntry ? 0.3 : 1) * (runs > 1 ? 1 : 0.6)) / parts;
  });
  // A calendar's days or a menu's entries must not win by their number.
  const areSlight = mean(records.map(({ chars }) => chars)) < 25 && mean(records.map(({ runs }) => runs)) < 2.5;
  const damping =
    areSlight && has.price < 0.5
      ? Math.min(MENU.entries / records.length, 1) ** 0.85
      : Math.min(MOST_COUNTED / records.length, 1) ** 0.5;
  return damping * sum(sizes) * evidence * (1 + has.price + 0.6 * has.date + 0.6 * has.picture + 0.5 * has.heading);
}

/** Whether repeats without prices or dates are sections, a form's rows, a short menu, or a few things alike by chance. */
function isSomethingElse(records: Unit[], has: Traits, { tree }: Reading): boolean {
  const lengths = records.map(({ chars }) => chars).sort((a, b) => a - b);
  const median = lengths[lengths.length >> 1];
  if (median > SECTION_CHARS && has.linkedTitle <= 0.5) return true;
  if (has.field >= 0.5 && has.linkedTitle <= 0.5 && median < FULL_CHARS) return true;
  if (median < MENU.chars && has.parts <= 0.5 && records.length <= MENU.entries) return true;
  if (records.length >= MANY) return false;
  const [first, ...others] = records.map(({ nodes }) => shapeOf(nodes, tree));
  const alike = mean(others.map((shape) => likeness(first, shape)));
  const isSlight = records.length === 2 && median < FEW.leastChars && has.heading < 1;
  return isSlight || alike < FEW.leastLikeness || lengths[lengths.length - 1] > FEW.mostSpread * lengths[0];
}

function someInOpening({ nodes }: Unit, { tree }: Reading, test: (node: PageNode) => boolean): boolean {
  return nodes.some(({ order, end }) => {
    for (let at = order; at < Math.min(end, order + 200); at++) if (test(tree.nodes[at])) return true;
    return false;
  });
}

/** Its first links' addresses as one text, by which it differs from the other records. */
function linksOf(record: Unit, page: Reading): string {
  const addresses: string[] = [];
  if (record.links > 0)
    someInOpening(
      record,
      page,
      ({ attributes: { href } }) => !!href && !href.startsWith('#') && addresses.push(href) >= 3,
    );
  return addresses.join(' ');
}
