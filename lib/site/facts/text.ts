// A page's passages, and the prices in them.
import { groupBy } from '@/lib/learn';
import type { Passage as Written } from '@/lib/segment/content/passages';
import type { Span } from '@/lib/segment/content/spans';
import { closest, contains, type PageNode } from '@/lib/segment/node';
import {
  amountOf,
  currencyFinder,
  currentPricesIn,
  declaredCurrency,
  isFormerPrice,
  PRICE,
  priceLines,
} from '@/lib/segment/prices';
import { boxAround } from '@/lib/segment/region';
import { HEADING } from '@/lib/segment/tags';
import { boxOf, excerptOf, hashOf, type Reading } from './reading';
import type { Passage, Price } from './types';
import { LABEL_WORDS, relativeTimes, wordsOf } from './words';

/** In a longer passage, "two years ago" is an author's. */
const BYLINE_WORDS = 25;
const LABEL_CHARS = 60;
const PRICES = new RegExp(PRICE, 'gu');

interface Line {
  holder: PageNode;
  spans: Span[];
  text: string;
  kept: boolean;
}

export function textOf(page: Reading, kept: Set<Written>): { passages: Passage[]; prices: Price[] } {
  const lines = linesOf(page, kept);
  const passages = lines.map(({ holder, spans, text, kept: isKept }): Passage => {
    const runs = spans.map(({ node }) => node).filter(({ chars }) => chars > 0);
    const seen = runs.filter((run) => run.seen);
    const first = seen[0] ?? runs[0] ?? holder;
    const words = wordsOf(text);
    const main = isKept || page.isMain(first);
    return {
      text,
      box: main && seen.length > 0 ? boxOf({ seen: true, box: boxAround(seen) }) : null,
      key: hashOf(words.join(' ')),
      words: words.length,
      visibility: page.visibilityOf(first),
      main,
      kept: isKept,
      linked: runs.every(({ inLink, text: own }) => inLink || !/\p{L}/u.test(own)) && runs.some(({ inLink }) => inLink),
      heading: HEADING.test(holder.tag),
      slot: page.slotOf(holder),
    };
  });
  return { passages, prices: pricesOf(page, lines, passages) };
}

/** The short cells of a row make one line, so that a figure stays with its label. Times that tick on by themselves are left out. */
function linesOf(page: Reading, kept: Set<Written>): Line[] {
  const ticking = relativeTimes(page.snapshot.language);
  const lines: Line[] = [];
  for (const passage of page.passages) {
    const spans = passage.spans.filter(({ node }) => node.chars === 0 || !isUnread(node, page));
    let text = passage.code && spans.length === passage.spans.length ? passage.text : spans.map(steadyText).join('');
    if (passage.words.length <= BYLINE_WORDS) text = text.replace(ticking, '');
    text = text.replace(/\s+/g, ' ').trim();
    if (!/[\p{L}\p{N}]/u.test(text)) continue;
    const row = passage.words.length <= LABEL_WORDS && closest(passage.holder, 3, ({ tag }) => tag === 'TR');
    const holder = row && row.chars < 400 ? row : passage.holder;
    const last = lines.at(-1);
    if (holder === row && last?.holder === row) {
      last.spans.push({ node: passage.holder, text: '\n' }, ...spans);
      Object.assign(last, { text: `${last.text} · ${text}`, kept: last.kept || kept.has(passage) });
    } else lines.push({ holder, spans, text, kept: kept.has(passage) });
  }
  return lines;
}

/** Text for screen readers is squeezed into a pixel or two. */
function isUnread(node: PageNode, { visibilityOf }: Reading): boolean {
  return visibilityOf(node) === 'hidden' || (node.seen && (node.box.width <= 2 || node.box.height <= 2));
}

/** A `time` that shows no year may be counting from now, so its own date stands for it. */
function steadyText({ node, text }: Span): string {
  const time = closest(node, 3, ({ tag, attributes }) => tag.includes('TIME') && attributes.datetime);
  return time && node.chars > 0 && !/\d{4}/.test(text) ? ` ${time.attributes.datetime} ` : text;
}

function pricesOf(page: Reading, lines: Line[], passages: Passage[]): Price[] {
  const { snapshot, look } = page;
  const currencyOf = currencyFinder(snapshot.url, declaredCurrency(snapshot));
  const cards = new Set(
    look.repeats.flatMap(({ holds, members }) =>
      holds.includes('price') ? members.map(({ element }) => element) : [],
    ),
  );
  const labels = lines.map(({ text }) =>
    (text.length > 2000 ? text : text.replace(PRICES, '')).replace(/^[\s·:–-]+|[\s·:–-]+$/g, ''),
  );
  const byHolder = groupBy(lines.keys(), (at) => lines[at].holder);
  /** The first heading or link within a node that has words, or else its first words. */
  const titles = new Map<PageNode, string | undefined>();
  const titleIn = (top: PageNode): string | undefined => {
    if (titles.has(top)) return titles.get(top);
    const inside = page.tree.nodes.slice(top.order, top.end).flatMap((node) => byHolder.get(node) ?? []);
    const worded = inside.filter((at) => /\p{L}{2}/u.test(labels[at]) && passages[at].visibility !== 'spare');
    const title = worded.find((at) => passages[at].heading) ?? worded.find((at) => passages[at].linked) ?? worded.at(0);
    return titles.set(top, title === undefined ? undefined : labels[title]).get(top);
  };
  const headline = page.passages[page.headline]?.holder;

  return lines.flatMap(({ holder, spans, text }, passage) => {
    if (!passages[passage].main || !/\d/.test(text) || closest(holder, 3, ({ tag }) => tag === 'PRE')) return [];
    const current = spans.filter(({ node }) => !isFormerPrice(node) && !closest(node, 3, ({ tag }) => tag === 'CODE'));
    const prices = priceLines(
      current.map((span) => (span.text === '\n' ? '\n' : span.text.replace(/\s+/g, ' '))),
    ).flatMap(currentPricesIn);
    if (prices.length === 0) return [];
    const card = closest(
      holder,
      12,
      (node) => (cards.has(node.element) || node.tag === 'A') && !(headline && contains(node, headline)),
    );
    const isWorded = /\p{L}{2}/u.test(labels[passage]);
    const around = card ?? (isWorded ? undefined : closest(holder, 12, titleIn));
    const label = excerptOf((around && titleIn(around)) ?? labels[passage], LABEL_CHARS);
    const inItem = card !== undefined || passages[passage].linked || passages[passage].words > LABEL_WORDS / 2;
    return prices.map((price) => {
      const run = current.find((span) => span.text.includes(/\d+/.exec(price)![0]))?.node;
      const currency = currencyOf(price) ?? price.replace(/[\d\s.,'’–-]/g, '');
      return {
        text: price,
        box: run ? boxOf(run) : passages[passage].box,
        amount: amountOf(price)!,
        currency,
        label,
        inItem,
        passage,
      };
    });
  });
}
