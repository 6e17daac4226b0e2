import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesIn } from '@/lib/segment/fields/names';
import { timeIn } from '@/lib/segment/fields/times';
import { amountOf, currencyFinder, currentPricesIn } from '@/lib/segment/prices';

test('a price as any locale writes it is found whole, with its amount and currency', () => {
  const locales = {
    'en-GB': 'GBP',
    'de-DE': 'EUR',
    'fr-FR': 'EUR',
    'de-CH': 'CHF',
    'en-IN': 'INR',
    'pl-PL': 'PLN',
    'pt-BR': 'BRL',
    'cs-CZ': 'CZK',
    'en-ZA': 'ZAR',
  };
  const property = fc.property(
    fc.constantFrom(...Object.entries(locales)),
    fc.integer({ min: 1, max: 1e9 }),
    ([locale, currency], cents) => {
      const written = (cents / 100).toLocaleString(locale, { style: 'currency', currency });
      const [price] = currentPricesIn(`Now ${written} each`);
      expect([price, amountOf(price), currencyFinder('', undefined)(price)]).toEqual([written, cents / 100, currency]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['$5', 'https://a.com/', undefined, null],
  ['$5', 'https://a.com.au/', undefined, 'AUD'],
  ['$5', 'https://a.com.au/', 'USD', 'USD'],
  ['$5', 'https://a.com/', 'EUR', null],
  ['5 kr', 'https://a.no/', undefined, 'NOK'],
])('%s on %s, where %s is declared, is in %s', (price, url, declared, code) =>
  expect(currencyFinder(url, declared)(price)).toBe(code),
);

test.each([
  ['By First Person and Second Person | 3 May', ['First Person', 'Second Person']],
  ['First Writer, PhD, Senior Editor', ['First Writer']],
  ['Von Erste Autorin am 3. Mai', ['Erste Autorin']],
  ['admin', []],
  ['https://social.example/writer', []],
])('the byline “%s” names %j', (byline, names) => expect(namesIn(byline)).toEqual(names));

test.each([
  ['2025-05-03T09:30+0200', '2025-05-03T09:30:00+02:00'],
  ['2025-05-03 09:30:15 UTC', '2025-05-03T09:30:15Z'],
  ['20250503', '2025-05-03'],
  ['Sat, 03 May 2025 09:30:00 GMT', '2025-05-03'],
  ['0001-01-01T00:00:00', undefined],
  ['1970-01-01T00:00:00Z', undefined],
  ['03/05/2025', undefined],
])('the declared time %s is %s', (text, time) => expect(timeIn(text, 'en')).toBe(time));
