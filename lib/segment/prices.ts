// Prices as pages write them.
import type { Snapshot } from '@/lib/snapshot';
import { isStruck } from './content/spans';
import { closest, type PageNode } from './node';

const CODES =
  'USD EUR GBP CHF AUD CAD NZD SEK NOK DKK PLN CZK HUF RON BGN RUB UAH TRY INR JPY CNY HKD SGD MXN BRL ZAR AED';
/** The currency of each sign that has only one. */
// prettier-ignore
const SIGNS: Record<string, string> = {
  '€': 'EUR', '£': 'GBP', '₹': 'INR', '₽': 'RUB', '₩': 'KRW', '₺': 'TRY', '₴': 'UAH', '₪': 'ILS', '₫': 'VND', '฿': 'THB',
  '₱': 'PHP', '₦': 'NGN', US$: 'USD', AU$: 'AUD', A$: 'AUD', CA$: 'CAD', C$: 'CAD', NZ$: 'NZD', HK$: 'HKD', S$: 'SGD',
  NT$: 'TWD', MX$: 'MXN', R$: 'BRL', Kč: 'CZK', zł: 'PLN', Ft: 'HUF', lei: 'RON', TL: 'TRY', RM: 'MYR', Rp: 'IDR',
  Fr: 'CHF', SFr: 'CHF', R: 'ZAR', 円: 'JPY', 원: 'KRW', руб: 'RUB', грн: 'UAH', тг: 'KZT', '₸': 'KZT', лв: 'BGN', đ: 'VND',
  ...Object.fromEntries(CODES.split(' ').map((code) => [code, code])),
};
/** For each sign that several currencies share: which it is, by the country's domain. */
const SHARED_SIGNS: Record<string, Record<string, string>> = {
  $: { us: 'USD', ca: 'CAD', au: 'AUD', nz: 'NZD', sg: 'SGD', mx: 'MXN', ar: 'ARS', cl: 'CLP', hk: 'HKD', tw: 'TWD' },
  kr: { se: 'SEK', no: 'NOK', dk: 'DKK', is: 'ISK' },
  '¥': { jp: 'JPY', cn: 'CNY' },
  '￥': { jp: 'JPY', cn: 'CNY' },
  元: { cn: 'CNY', tw: 'TWD' },
  Rs: { in: 'INR', pk: 'PKR', lk: 'LKR', np: 'NPR' },
};

const CURRENCY = String.raw`(?:\p{Sc}|(?<![A-Za-z])(?:${CODES.replaceAll(' ', '|')}|kr|Kč|zł|Ft|lei|Rs|TL|RM|Rp|S?Fr(?=\.))(?![A-Za-z])\.?|円|元|원|руб|грн|тг|лв|đ(?!\p{L}))`;
const AMOUNT = String.raw`(?:\d{1,3}(?:[,.'’\s]\d{3}(?!\d)){1,4}|\d{1,2}(?:,\d\d){1,3},\d{3}|\d{1,12})(?:[.,]\d\d?(?!\d)|[.,][-–])?`;
/** Without cents or thousands, `R66` is more often a road or a model. */
const RAND = String.raw`\bR\s?(?=\d{1,6}[.,]\d\d|\d{1,3}\s\d{3}(?!\d))`;

/** An amount with its currency before or after it, as in `US$1,299.00` or `1 299,- kr`. */
export const PRICE = new RegExp(
  String.raw`(?:(?:\b[A-Z]{1,2}(?=\$))?${CURRENCY}\s?|${RAND})${AMOUNT}|${AMOUNT}\s?${CURRENCY}(?!\d)`,
  'u',
);
const PRICES = new RegExp(PRICE, 'gu');

const NOT_CURRENT_NAME =
  /(?<![a-z])(old|was|original|compare|strike|previous|msrp|rrp|saving|shipping|unit-?price|badge|discount(?!ed))/i;
const NOT_CURRENT_BEFORE =
  /(\b(was|save|saving|reg(ular)?|original(ly)?|list|retail|rrp|msrp|uvp|statt|avant|antes|over|above|under|up to|spend|sparen|économisez|ahorra|shipping(?!\.)|delivery)\W{0,3}(price\W{0,3}(was\W{0,3})?)?|^\s*[-−–+])$/i;
const NOT_CURRENT_AFTER = /^\s*(off|cash ?back|discount|rabatt|shipping|delivery|versand|\/\s?(kg|l|oz|100))\b/i;
/** What may follow an amount, as in `$130K`. */
const MULTIPLE = /^([km]|\s?(bn|million|billion))\b/i;

/** The prices in a line, but for a former price, a saving and a cost of shipping. */
export function currentPricesIn(line: string): string[] {
  if (!/\d/.test(line)) return [];
  return [...line.matchAll(PRICES)].flatMap(({ 0: price, index }) => {
    const after = line.slice(index + price.length);
    const isOther =
      NOT_CURRENT_BEFORE.test(line.slice(Math.max(index - 40, 0), index)) || NOT_CURRENT_AFTER.test(after);
    return isOther ? [] : price + (MULTIPLE.exec(after)?.[0] ?? '');
  });
}

/** Whether the markup sets a run of text apart as a former price, a saving or the like. */
export function isFormerPrice(run: PageNode): boolean {
  return isStruck(run) || !!closest(run, 4, ({ chars, names }) => chars < 30 && NOT_CURRENT_NAME.test(names.text));
}

/**
 * Joins runs of text into the lines in which to look for prices. A price may be set in pieces, but a number in the
 * next element is no part of it: `$899` and `300 sold`.
 */
export function priceLines(runs: string[]): string[] {
  const apart = runs.map((run, at) => {
    const last = runs[at - 1]?.trim() ? runs[at - 1] : (runs[at - 2] ?? '') + (runs[at - 1] ?? '');
    return /\d\s+\d/.test(last.slice(-3) + run.slice(0, 3)) && /^\s*\d/.test(run) ? `\n${run}` : run;
  });
  return apart
    .join('')
    .replace(/(?<=\p{Sc})\n(?=\d)|(?<=\d)\n(?=[.,]\d|\p{Sc}(\n|$))/gu, '')
    .split('\n');
}

/** A last separator is the decimal one, unless three digits follow it. */
export function amountOf(price: string): number | null {
  const [, digits, rest] = /(\d(?:[\d,.'’\s]*\d)?)(.*)/s.exec(price) ?? [];
  if (!digits) return null;
  const [, whole, fraction = '0'] = /^(.*?)(?:[.,](\d\d?))?$/s.exec(digits)!;
  const power = { k: 3, m: 6, b: 9 }[MULTIPLE.exec(rest)?.[0].trim()[0].toLowerCase() ?? ''] ?? 0;
  return Number(`${whole.replace(/\D/g, '')}.${fraction}e${power}`);
}

/** The one currency that a page's meta tags and JSON-LD name. */
export function declaredCurrency({ meta, jsonLd }: Snapshot): string | undefined {
  const codes = new Set([
    ...meta.flatMap(({ name, content }) => (/price:?currency$/i.test(name) ? content.toUpperCase() : [])),
    ...[...jsonLd.join().matchAll(/"priceCurrency"\s*:\s*"([A-Z]{3})"/g)].map(([, code]) => code),
  ]);
  return codes.size === 1 ? [...codes][0] : undefined;
}

/** Gives the ISO 4217 code of a price, where its sign, the page's declared currency or the site's country settles it. */
export function currencyFinder(url: string, declared: string | undefined): (price: string) => string | null {
  const country = URL.parse(url)?.hostname.split('.').at(-1) ?? '';
  return (price) => {
    const sign =
      /[A-Z]{0,2}\p{Sc}|\p{L}+/u.exec(price.replace(/(?<=\d)([km]|\s?(bn|million|billion))$/i, ''))?.[0] ?? '';
    if (Object.hasOwn(SIGNS, sign)) return SIGNS[sign];
    const byCountry = new Map(Object.hasOwn(SHARED_SIGNS, sign) ? Object.entries(SHARED_SIGNS[sign]) : []);
    return declared && [...byCountry.values()].includes(declared) ? declared : (byCountry.get(country) ?? null);
  };
}
