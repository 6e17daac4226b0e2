// The one thing that a page offers for sale.
import type { Passage } from '../content/passages';
import { among, wordsIn } from '../content/words';
import { HINT } from '../hints';
import { branchOf, closest } from '../node';
import { amountOf, currencyFinder, currentPricesIn, declaredCurrency, isFormerPrice, priceLines } from '../prices';
import type { Availability, Product } from '../types';
import type { Declared, Thing } from './declared';
import type { FieldPage } from './page';

const PRODUCT = /^(Product(Group|Model)?|IndividualProduct|Book|Car|Vehicle)$/i;
/** Many sites declare a product on these too, for the stars that it earns in search results. */
const SELLS_NO_ONE_THING =
  /^(article|recipe|listing|collection|search_results|forum|home|documentation|cart|checkout)$/;
const PRICE_PASSAGES = { before: 25, after: 120 };
const ELSEWHERE = HINT.navigation | HINT.footer | HINT.related | HINT.overlay;
const SKU =
  /^(?:sku|item|product|article|art\.?|style|part|ref(?:erence)?|artikel|bestell|asin|артикул|код|kód|kod|réf|cod|cat(?:alog)?)[\s.-]*(?:no\.?|nr\.?|number|nummer|code|id|#|товара|produktu)?\s*[:#.\s]?\s*#?\s*([\w./-]*\d[\w./-]*)?$/i;
const BRAND =
  /^(?:brand|manufacturer|marke|hersteller|marque|marca|бренд|производитель|výrobca|producent)\s*(?::\s*(.{2,40})?)?$/i;
const SOLD_OUT =
  /^(currently )?(out of stock|sold out|unavailable|no longer available|ausverkauft|épuisé|agotado|нет в наличии)\W*$/i;
const ON_SALE =
  /^(in stock|add to (cart|basket|bag|trolley)|buy( it)? now|auf lager|in den warenkorb|en stock|ajouter au panier|añadir al carrito|в наличии|в корзину|купить|do koszyka|do košíka|comprar|加入購物車|加入购物车|カートに入れる)\W*$/i;
const STOCK_NAMES: [Availability, RegExp][] = [
  ['OutOfStock', /out.?of.?stock|sold.?out|discontinued|^oos$/i],
  ['PreOrder', /pre.?(order|sale)/i],
  ['BackOrder', /back.?order/i],
  ['InStock', /in.?stock|limited|only|^available/i],
];

interface ShownPrice {
  text: string;
  amount: number;
  score: number;
}

export function productOf(page: FieldPage): Product | null {
  const { declared, passages, headline, pageType, snapshot } = page;
  const title = passages[headline]?.text.replaceAll('\n', ' ');
  const thing = ownProduct(declared, `${title} ${snapshot.title}`);
  const offers = offersOf(thing, declared);
  const isProduct = pageType === 'product' || pageType === 'classified';
  if (!isProduct && (offers.length === 0 || SELLS_NO_ONE_THING.test(pageType))) return null;

  const from = Math.max(headline - PRICE_PASSAGES.before, 0);
  const near = headline < 0 ? passages : passages.slice(from, headline + PRICE_PASSAGES.after);
  const shown = near
    .flatMap((passage, at) => pricesIn(passage, headline < 0 ? 0 : from + at - headline, page))
    .sort((a, b) => b.score - a.score);
  const claims = [
    ...offers.flatMap((offer) => ['price', 'lowPrice'].flatMap((name) => declared.textsIn(offer, name))),
    ...declared.meta('product:sale_price:amount product:price:amount og:price:amount price'),
  ].flatMap((text) => declaredAmount(text) || []);
  const confirmed = shown.find(({ amount }) => claims.includes(amount));
  // A shop may declare the price before tax or before a reduction, and show another more plainly.
  const best =
    confirmed && confirmed.score > shown[0].score - 3
      ? confirmed
      : shown[0]?.score > (claims.length > 0 ? 3 : 0)
        ? shown[0]
        : confirmed;
  const price = best?.amount ?? claims[0] ?? null;

  const code = [...offers.flatMap((offer) => declared.textsIn(offer, 'priceCurrency')), declaredCurrency(snapshot)]
    .map((text) => text?.toUpperCase())
    .find((text) => /^[A-Z]{3}$/.test(text ?? ''));
  const offer = offers.find((one) => declared.textsIn(one, 'price').map(Number).includes(price!)) ?? offers[0];
  const first = (...texts: (string | undefined)[]): string | null => texts.find(Boolean) ?? null;
  const after = passages.slice(Math.max(headline - 5, 0), headline + 300);
  return {
    name: first(title, declared.textsIn(thing, 'name')[0], declared.meta('og:title')[0]),
    price,
    currency:
      price === null
        ? null
        : first(
            (best && currencyFinder(snapshot.url, code)(best.text)) ?? undefined,
            !best || best === confirmed ? code : undefined,
          ),
    sku:
      first(
        ...declared.textsIn(thing, 'sku'),
        ...declared.textsIn(offer, 'sku'),
        labelled(page.passages.slice(Math.max(headline - 5, 0)), SKU, /^[\w./-]*\d[\w./-]*$/),
        ...declared.textsIn(thing, 'productID'),
        ...declared.meta('product:retailer_item_id'),
      )?.replace(/^sku:\s*/i, '') ?? null,
    brand: first(
      ...declared.textsIn(thing, 'brand'),
      ...declared.meta('product:brand og:brand'),
      ...declared.textsIn(thing, 'manufacturer'),
      labelled(after, BRAND, /^.{2,40}$/),
    ),
    availability: availabilityOf(
      [
        ...offers.flatMap((one) => declared.textsIn(one, 'availability', '@id')),
        ...declared.meta('product:availability og:availability'),
      ],
      near,
    ),
  };
}

/** A shop that converts or adds tax may declare the unrounded result. Some currencies do have three decimals. */
function declaredAmount(text: string): number | null {
  const decimals = /^\d+\.(\d+)$/.exec(text)?.[1].length;
  return decimals ? Number(Number(text).toFixed(decimals > 3 ? 2 : decimals)) : amountOf(text);
}

/** Related products are declared too. The page's own is the only one, or is named as the page is. */
function ownProduct(declared: Declared, title: string): Thing | undefined {
  const things = declared.ofType(PRODUCT);
  const words = new Set(wordsIn(title));
  const named = things.filter((thing) => among(wordsIn(declared.textsIn(thing, 'name')[0] ?? ''), words) >= 0.6);
  if (named.length > 0) return Object.assign({}, ...named.slice(0, 3).reverse()) as Thing;
  return things.length === 1 ? things[0] : undefined;
}

function offersOf(thing: Thing | undefined, declared: Declared): Thing[] {
  const variants = [thing, ...declared.thingsIn(thing, 'hasVariant')];
  const offers = variants.flatMap((variant) => declared.thingsIn(variant, 'offers'));
  const inner = offers.flatMap((offer) =>
    ['offers', 'priceSpecification'].flatMap((name) => declared.thingsIn(offer, name)),
  );
  return [...offers, ...inner, ...(thing?.price ? [thing] : [])];
}

/** Scores each by how much it looks like the page's own. `distance` counts passages from the headline. */
function pricesIn(passage: Passage, distance: number, { passages, headline }: FieldPage): ShownPrice[] {
  const { spans, words, holder } = passage;
  if (words.length > 25 || !/\d/.test(passage.text)) return [];
  const runs = spans.filter(({ node }) => !isFormerPrice(node));
  const prices = priceLines(runs.map(({ text }) => text.replace(/\s+/g, ' '))).flatMap(currentPricesIn);
  const title = passages[headline]?.holder ?? holder;
  const branch = branchOf(holder, title);
  return prices.flatMap((text, at) => {
    const amount = amountOf(text);
    const run = runs.find((span) => span.text.includes(/\d+/.exec(text)![0]))?.node ?? spans[0].node;
    const names = (pattern: RegExp): number => Number(!!closest(run, 5, (node) => pattern.test(node.names.text)));
    const isElsewhere = (run.outerHints & ~title.outerHints & ELSEWHERE) > 0;
    const score =
      3 +
      2 * names(/price|preis|prix|precio|prezzo|amount/i) +
      names(/sale|special|final|current|now|actual|main/i) -
      3 * names(/basket|minicart|subtotal|financ|instal|month/i) -
      Math.log2(1 + (distance < 0 ? -3 * distance : distance)) * 0.6 -
      0.15 * (title.depth - branch.depth) -
      3 * Number(isElsewhere) -
      2 * Number(run.inLink) -
      2 * Number(!run.seen) -
      Math.max(words.length - 5, 0) / 3 -
      0.5 * at +
      Math.min(((run.style?.fontSize ?? 16) - 16) / 4, 2);
    return amount ? { text, amount, score } : [];
  });
}

/** The value that follows a label, in the same passage or the next. */
function labelled(passages: Passage[], label: RegExp, value: RegExp): string | undefined {
  for (const [at, { text }] of passages.entries()) {
    const match = text.length < 80 ? label.exec(text) : null;
    const found = match && (match[1] ?? value.exec(passages[at + 1]?.text ?? '')?.[0]);
    if (found) return found;
  }
  return undefined;
}

function availabilityOf(claims: string[], near: Passage[]): Availability | null {
  const claimed = claims.flatMap((text) => STOCK_NAMES.find(([, pattern]) => pattern.test(text))?.[0] ?? []);
  // One size in stock is enough.
  if (claimed.length > 0) return claimed.includes('InStock') ? 'InStock' : claimed[0];
  const shows = (pattern: RegExp): boolean => near.some(({ text, holder }) => holder.seen && pattern.test(text));
  // Markup often holds both signs, for a script to choose between.
  const [isSoldOut, isOnSale] = [shows(SOLD_OUT), shows(ON_SALE)];
  return isSoldOut === isOnSale ? null : isOnSale ? 'InStock' : 'OutOfStock';
}
